package dev.mincompute.server.jobs;

import dev.mincompute.server.warehouse.View;
import dev.mincompute.server.warehouse.Warehouse;
import dev.mincompute.sql.binder.Translator;
import dev.mincompute.sql.catalog.Environment;
import dev.mincompute.sql.settings.Settings;
import dev.mincompute.sql.syntax.SqlParser;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Sets up the parser, Calcite and the functions on another core, while the rest of the server starts. */
final class WarmUp {
    private static final String QUERY = "SELECT count(*) FROM VALUES (1) t (n) WHERE n > 0;";

    private final CompletableFuture<Void> done;

    WarmUp(Warehouse warehouse, Executor jobThreads) {
        // What is wrong here, such as a limit set too low, the first job will meet and report.
        done = CompletableFuture.runAsync(() -> translate(warehouse), jobThreads)
                .exceptionally(failure -> null);
    }

    /** Two threads that initialise Calcite's classes at once could each wait for the other. */
    void await() {
        done.join();
    }

    private static void translate(Warehouse warehouse) {
        try (View view = warehouse.view()) {
            Environment environment = new Environment(
                    "", new Settings(Map.of()), warehouse.limits(), Instant.EPOCH, view, view.session());
            SqlParser.script(QUERY).forEach(new Translator(environment)::translate);
        }
    }
}
