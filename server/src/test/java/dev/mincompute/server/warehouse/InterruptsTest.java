package dev.mincompute.server.warehouse;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mincompute.sql.catalog.Engine;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class InterruptsTest {
    /** DuckDB folds a constant call while it plans, so the call holds the planning up for as long as the test likes. */
    @Test
    void aCancelNeitherWaitsForThePlanningNorIsLostInIt() {
        CompletableFuture<Void> planning = new CompletableFuture<>();
        CompletableFuture<Void> cancelled = new CompletableFuture<>();
        try (Database database = new Database(null, 0);
                Session session = database.session()) {
            Engine.Body waiting = arguments -> {
                planning.complete(null);
                cancelled.orTimeout(1, TimeUnit.MINUTES).join();
                return 1L;
            };
            String call =
                    session.call(new Engine.Callback(List.of(), Engine.Primitive.BIGINT, true, waiting), List.of());
            CompletableFuture<?> query = CompletableFuture.runAsync(
                    () -> session.execute("EXPLAIN SELECT " + call), work -> new Thread(work).start());
            planning.join();

            session.cancel();
            cancelled.complete(null);

            assertThatThrownBy(query::join).hasMessageContaining("the statement was interrupted");
        }
    }
}
