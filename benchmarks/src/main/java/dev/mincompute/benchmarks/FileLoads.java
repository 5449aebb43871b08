package dev.mincompute.benchmarks;

import com.google.common.base.Preconditions;
import dev.mincompute.conformance.client.LocalServer;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;

/** A file of a million rows into a running server, against DuckDB's own reader filling a table from it. */
final class FileLoads implements Benchmark {
    private static final int WARM_UP = 1;
    private static final int ROUNDS = 5;
    private static final String TABLE = """
            CREATE TABLE sales (id BIGINT, buyer STRING, city STRING, price DECIMAL, score DOUBLE, paid BOOLEAN,
              sold DATE, seen DATETIME);
            """;
    private static final String ROWS = """
            CREATE TABLE sample AS SELECT i AS id, 'user_' || hash(i) % 100000 AS buyer,
              ['Hangzhou', '杭州', 'Berlin, DE'][1 + i % 3] AS city, (hash(i) % 1000000 / 100)::DECIMAL(10, 2) AS price,
              hash(i + 1) % 1000000 / 7 AS score, i % 2 = 0 AS paid, DATE '2026-01-01' + (i % 365)::INT AS sold,
              TIMESTAMP '2026-01-01' + to_seconds(i * 13) AS seen
            FROM range(1000000) t(i)
            """;

    @Override
    public void run(Path serverJar, Report report) throws Exception {
        try (TemporaryFolder folder = new TemporaryFolder();
                LocalServer server = Launcher.serve(serverJar);
                URLClassLoader jar =
                        new URLClassLoader(new URL[] {serverJar.toUri().toURL()});
                Connection duckDb = connect(jar);
                Statement floor = duckDb.createStatement()) {
            Jobs.run(server.target("loads").odps(), TABLE);
            floor.execute(ROWS);
            for (String format : List.of("csv", "jsonl", "parquet")) {
                Path file = folder.path().resolve("sales." + format);
                floor.execute("COPY sample TO '" + file + "'");
                Timing.compare(
                        report,
                        "Load 1,000,000 rows of 8 columns from " + format + " (floor: DuckDB's reader)",
                        WARM_UP,
                        ROUNDS,
                        round -> load(server, file, format),
                        round -> floor.execute("CREATE OR REPLACE TABLE loaded AS FROM '" + file + "'"));
            }
        }
    }

    private static Connection connect(ClassLoader jar) throws ReflectiveOperationException, SQLException {
        Driver driver = jar.loadClass("org.duckdb.DuckDBDriver")
                .asSubclass(Driver.class)
                .getConstructor()
                .newInstance();
        return driver.connect("jdbc:duckdb:", new Properties());
    }

    private static void load(LocalServer server, Path file, String format) throws IOException, InterruptedException {
        URI rows = URI.create(server.endpoint())
                .resolve("/_mincompute/projects/loads/tables/sales/rows?overwrite=true&format=" + format);
        String answer = HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(rows)
                                .POST(HttpRequest.BodyPublishers.ofFile(file))
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .body();
        Preconditions.checkState(answer.equals("{\"rows\":1000000}"), answer);
    }
}
