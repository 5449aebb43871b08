package dev.mincompute.server.jobs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mincompute.server.emulator.Emulator;
import dev.mincompute.server.warehouse.Project;
import dev.mincompute.server.warehouse.RowSet;
import dev.mincompute.server.warehouse.Warehouse;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Random statements give the rows that plain DuckDB gives, which neither prunes nor knows of partitions. */
class PruningPropertyTest {
    private static final long SEED = Long.getLong("mincompute.seed", 20_261_003);
    private static final int QUERIES = Integer.getInteger("mincompute.rounds", 250);
    private static final List<String> TABLES = List.of("a", "b");
    private static final Map<String, String> UNGUARDED = Map.of("odps.sql.allow.fullscan", "true");

    private final Random random = new Random(SEED);
    private final Emulator emulator = new Emulator(Warehouse.Options.inMemory());
    private final Project project = emulator.warehouse().open("pruning").orElseThrow();
    private Connection oracle;

    @BeforeEach
    void fillBoth() throws SQLException {
        oracle = DriverManager.getConnection("jdbc:duckdb:");
        for (String table : TABLES) {
            run(
                    "CREATE TABLE " + table
                            + " (k BIGINT, v BIGINT) PARTITIONED BY (ds STRING, h BIGINT) TBLPROPERTIES ('transactional'='true')");
            onOracle("CREATE TABLE " + table + " (k BIGINT, v BIGINT, ds VARCHAR, h BIGINT)");
            String rows = IntStream.range(0, 24)
                    .mapToObj(i -> "(" + pick("1", "2", "3", "NULL") + ", " + i + ", " + day() + ", "
                            + random.nextInt(3) + ")")
                    .collect(joining(", "));
            run("INSERT INTO " + table + " PARTITION (ds, h) VALUES " + rows);
            onOracle("INSERT INTO " + table + " VALUES " + rows);
        }
        String view = "CREATE VIEW both_tables AS SELECT * FROM a UNION ALL SELECT * FROM b WHERE h > 0";
        run(view);
        onOracle(view);
    }

    @AfterEach
    void close() throws SQLException {
        oracle.close();
        emulator.close();
    }

    @Test
    void pruningNeverChangesTheRowsOfAQuery() throws Exception {
        int pruned = 0;
        for (int i = 0; i < QUERIES; i++) {
            String query = "WITH c AS (" + query(1, false) + ") " + query(2, true);
            Outcome outcome = run(query);
            assertThat(rows(outcome)).as(query).containsExactlyInAnyOrderElementsOf(onOracle(query));
            pruned += outcome.cost().scans().stream()
                            .anyMatch(scan -> scan.partitions().size() < scan.partitionsInTable())
                    ? 1
                    : 0;
        }
        assertThat(pruned).as("queries that skipped a partition").isGreaterThan(QUERIES / 2);
    }

    @Test
    void pruningNeverChangesWhatAWriteLeaves() throws Exception {
        for (int i = 0; i < QUERIES / 10; i++) {
            String statement = switch (i % 4) {
                case 0 -> "DELETE FROM a WHERE v % 5 = " + random.nextInt(5) + " AND " + condition("a");
                case 1 ->
                    "MERGE INTO a USING (SELECT * FROM b WHERE " + condition("b") + ") s ON a.v = s.v AND "
                            + simpleCondition("a") + " WHEN MATCHED THEN UPDATE SET k = s.k";
                default -> "UPDATE a SET k = " + random.nextInt(4) + " WHERE " + condition("a");
            };
            run(statement);
            onOracle(statement);
            assertThat(rows(run("SELECT * FROM a")))
                    .as(statement)
                    .containsExactlyInAnyOrderElementsOf(onOracle("SELECT * FROM a"));
        }
    }

    /** Every query has the columns k, v, ds and h. */
    private String query(int depth, boolean seesCte) {
        String from = " FROM " + source(depth, seesCte) + " x";
        String where = " WHERE " + condition("x");
        return switch (random.nextInt(8)) {
            case 0 -> "SELECT x.*" + from + where;
            case 1 -> "SELECT count(*) k, max(v) v, ds, h" + from + " GROUP BY " + pick("ds, h", "ROLLUP (ds, h)");
            case 2 -> "SELECT count(*) OVER (PARTITION BY " + pick("ds", "k", "ds, h") + ") k, v, ds, h" + from;
            case 3 -> "SELECT x.*" + from + " UNION ALL SELECT * FROM " + source(depth, seesCte) + " x" + where;
            case 4 ->
                "SELECT x.*" + from + " LEFT " + pick("SEMI", "ANTI") + " JOIN " + source(depth, seesCte) + " y ON "
                        + joinCondition() + where;
            case 5 -> "SELECT x.k, e.v, x.ds, x.h" + from + " LATERAL VIEW explode(array(x.v, 7)) e AS v";
            default ->
                "SELECT x.k, y.v, " + pick("x.ds", "y.ds") + ", " + pick("x.h", "y.h") + from + " "
                        + pick("INNER", "LEFT", "RIGHT", "FULL") + " JOIN " + source(depth, seesCte) + " y ON "
                        + joinCondition() + " WHERE " + condition(pick("x", "y"));
        };
    }

    private String source(int depth, boolean seesCte) {
        if (depth > 0 && random.nextBoolean()) {
            return "(" + query(depth - 1, seesCte) + ")";
        }
        return pick("a", "b", "both_tables", seesCte ? "c" : "a");
    }

    private String joinCondition() {
        return pick("x.v = y.v", "x.v = y.v AND x.ds = y.ds", "x.k = y.k AND x.ds = y.ds AND x.h = y.h") + " AND "
                + simpleCondition(pick("x", "y"));
    }

    private String condition(String table) {
        return switch (random.nextInt(7)) {
            case 0 -> table + ".ds IN (SELECT ds FROM b i WHERE " + simpleCondition("i") + ")";
            case 1 -> table + ".ds = max_pt('b')";
            case 2 -> "(" + simpleCondition(table) + " OR " + simpleCondition(table) + ")";
            case 3 -> simpleCondition(table) + " AND " + simpleCondition(table);
            case 4 -> "EXISTS (SELECT 1 FROM b i WHERE i.v = " + table + ".v AND " + simpleCondition("i") + ")";
            default -> simpleCondition(table);
        };
    }

    private String simpleCondition(String table) {
        String ds = table + ".ds";
        return pick(
                ds + " = " + day(),
                ds + " >= " + day(),
                day() + " > " + ds,
                ds + " > " + day() + " AND " + ds + " <= " + day(),
                ds + " BETWEEN " + day() + " AND " + day(),
                ds + " <> " + day(),
                ds + " IN (" + day() + ", " + day() + ")",
                ds + " IS NULL",
                "coalesce(" + ds + ", 'd1') = " + day(),
                "NOT " + table + ".h = 1",
                table + ".h < 2",
                table + ".k = 2");
    }

    private String day() {
        return "'d" + random.nextInt(4) + "'";
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private Outcome run(String sql) {
        Outcome outcome = emulator.run(project, TaskRequest.sql(sql + ";", UNGUARDED));
        assertThat(outcome.status()).as("%s: %s", sql, outcome.text()).isEqualTo(Outcome.Status.SUCCESS);
        return outcome;
    }

    private static List<String> rows(Outcome outcome) throws IOException {
        RowSet result = outcome.result().rows();
        List<String> rows = new ArrayList<>();
        result.read(0, result.rowCount(), result.columns(), row -> rows.add(Arrays.toString(row)));
        return rows;
    }

    private List<String> onOracle(String sql) throws SQLException {
        String duck = sql.replaceAll("LEFT (SEMI|ANTI)", "$1")
                .replace("max_pt('b')", "(SELECT max(ds) FROM b)")
                .replace(" LATERAL VIEW explode(array(x.v, 7)) e AS v", ", unnest([x.v, 7]) e(v)");
        List<String> rows = new ArrayList<>();
        try (Statement statement = oracle.createStatement()) {
            ResultSet result = statement.execute(duck) ? statement.getResultSet() : null;
            while (result != null && result.next()) {
                rows.add(Arrays.asList(
                                result.getObject(1), result.getObject(2), result.getObject(3), result.getObject(4))
                        .toString());
            }
        }
        return rows;
    }
}
