package dev.mincompute.benchmarks;

import static java.util.stream.Collectors.joining;

import com.aliyun.odps.Odps;
import com.aliyun.odps.OdpsException;
import com.google.common.collect.Collections2;
import dev.mincompute.conformance.client.LocalServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Statements of many shapes, each about as large as the limits allow, against one of a tenth of its size. Times are the
 * server's processor time.
 */
final class StatementScale implements Benchmark {
    private static final int GROWTH = 10;
    private static final int ROUNDS = 3;
    private static final int LEAST_MILLIS = 200;

    /** All the shapes take minutes, so the variable SHAPES may choose some by their names. */
    private static final Pattern CHOSEN = Pattern.compile(System.getenv().getOrDefault("SHAPES", ""));

    private record Shape(String name, int size, IntFunction<String> sql) {}

    private static final List<Shape> SHAPES = List.of(
            new Shape(
                    "VALUES rows",
                    75_000,
                    n -> "SELECT count(*) FROM VALUES " + each(n, ", ", "(#, 's#', #.5)") + " v (a, b, c)"),
            new Shape("items of IN", 270_000, n -> "SELECT count(*) FROM t WHERE a IN (" + each(n, ", ", "#") + ")"),
            new Shape(
                    "CASE branches",
                    70_000,
                    n -> "SELECT CASE " + each(n, " ", "WHEN a = # THEN 'x#'") + " END FROM t"),
            new Shape("inputs of UNION ALL", 256, n -> each(n, " UNION ALL ", "SELECT a + #, s FROM t WHERE a > #")),
            new Shape(
                    "nested calls",
                    4990,
                    n -> "SELECT " + "replace(".repeat(n) + "s" + each(n, "", ", 'a#', 'b')") + " FROM t"),
            new Shape(
                    "nested IFs",
                    4990,
                    n -> "SELECT " + each(n, "", "if(a = #, 'x#', ") + "s" + ")".repeat(n) + " FROM t"),
            new Shape("terms of a sum", 4990, n -> "SELECT " + each(n, " + ", "a") + " FROM t"),
            new Shape("branches of OR", 4990, n -> "SELECT a FROM t WHERE " + each(n, " OR ", "a = #")),
            new Shape(
                    "conditions on a join",
                    4990,
                    n -> "SELECT t.a FROM t JOIN t u ON t.a = u.a WHERE " + each(n, " AND ", "t.a + u.a <> -#")),
            new Shape(
                    "chained CTEs that filter a computed column",
                    1990,
                    n -> chain(n, "SELECT a + 1 AS a, s FROM c# WHERE a > #")),
            new Shape(
                    "chained CTEs that filter a stored column",
                    1990,
                    n -> chain(n, "SELECT a, s FROM c# WHERE a <> -#")),
            new Shape("chained CTEs that group", 1330, n -> chain(n, "SELECT a, max(s) s FROM c# GROUP BY a")),
            new Shape(
                    "chained CTEs that join",
                    1990,
                    n -> chain(n, "SELECT c.a, t.s FROM c# c LEFT JOIN t ON c.a = t.a")),
            new Shape(
                    "joins, each with a key",
                    256,
                    n -> "SELECT count(*) FROM t t0 " + each(n, " ", "JOIN t t@ ON t@.a = t#.a")),
            new Shape(
                    "comma joins, linked only through the last table",
                    256,
                    n -> "SELECT count(*) FROM " + each(n, "", "t t#, ") + "t z WHERE "
                            + each(n, " AND ", "t#.a = z.a")),
            new Shape(
                    "LEFT JOINs that each add a column",
                    256,
                    n -> "SELECT " + each(n, ", ", "t@.s s@") + " FROM t t0 "
                            + each(n, " ", "LEFT JOIN t t@ ON t@.a = t0.a")),
            new Shape(
                    "bytes of INSERT … VALUES",
                    2_000_000,
                    n -> "INSERT OVERWRITE TABLE sink VALUES " + each(n / 50, ", ", "(#, '" + "x".repeat(37) + "')")),
            new Shape(
                    "distinct counts",
                    1200,
                    n -> "SELECT s, " + each(n, ", ", "count(DISTINCT if(a > #, a, NULL)) c#") + " FROM t GROUP BY s"),
            new Shape(
                    "scalar subqueries",
                    256,
                    n -> "SELECT " + each(n, ", ", "(SELECT max(a) + # FROM t) c#") + " FROM t"),
            new Shape(
                    "correlated subqueries",
                    256,
                    n -> "SELECT " + each(n, ", ", "(SELECT max(a) + # FROM t u WHERE u.s = t.s) c#") + " FROM t"),
            new Shape(
                    "conditions with EXISTS",
                    256,
                    n -> "SELECT a FROM t WHERE "
                            + each(n, " AND ", "EXISTS (SELECT 1 FROM t u WHERE u.s = t.s AND u.a <> -#)")),
            new Shape("conditions on one column", 4990, n -> "SELECT a FROM t WHERE " + each(n, " AND ", "s <> 'x#'")),
            new Shape(
                    "IN lists in a CASE",
                    1200,
                    n -> "SELECT CASE " + each(n, " ", "WHEN a IN (#1, #2, #3, #4, #5, #6, #7) THEN #")
                            + " END FROM t"),
            new Shape(
                    "sums",
                    1200,
                    n -> "SELECT s, " + each(n, ", ", "sum(if(a > #, a, NULL)) c#") + " FROM t GROUP BY s"),
            new Shape(
                    "functions over one window",
                    1200,
                    n -> "SELECT " + each(n, ", ", "lag(a, @) OVER (PARTITION BY s ORDER BY a) c#") + " FROM t"),
            new Shape(
                    "different windows",
                    300,
                    n -> "SELECT " + each(n, ", ", "row_number() OVER (PARTITION BY a % @ ORDER BY s) c#") + " FROM t"),
            new Shape(
                    "lateral views that each add a column",
                    256,
                    n -> "SELECT " + each(n, ", ", "x#") + " FROM t "
                            + each(n, " ", "LATERAL VIEW explode(array(a + #)) l# AS x#")),
            new Shape(
                    "branches of a multi-insert",
                    250,
                    n -> "FROM t "
                            + each(n, " ", "INSERT OVERWRITE TABLE parts PARTITION (pt = '#') SELECT a WHERE a <> #")),
            new Shape(
                    "paths of one JSON text",
                    1200,
                    n -> "SELECT " + each(n, ", ", "get_json_object(s, '$.k#') c#") + " FROM t"),
            new Shape(
                    "values of a PIVOT",
                    1000,
                    n -> "SELECT * FROM t PIVOT (sum(a) FOR s IN (" + each(n, ", ", "'x#' AS c#") + "))"),
            new Shape("columns created", 1200, n -> "CREATE TABLE made_?" + columns(n)),
            new Shape(
                    "columns written",
                    1200,
                    n -> "INSERT OVERWRITE TABLE wide" + n + " SELECT " + each(n, ", ", "a") + " FROM t"),
            new Shape("columns read", 1200, n -> "SELECT * FROM wide" + n));

    private int statements;

    @Override
    public void run(Path serverJar, Report report) throws Exception {
        // Without the optimising compiler, whose work would be counted too.
        try (LocalServer server = LocalServer.start(serverJar)) {
            Odps odps = server.target("statements").odps();
            Jobs.run(odps, "CREATE TABLE t AS SELECT * FROM VALUES (1L, 'a'), (2L, 'b') v (a, s);");
            Jobs.run(odps, "CREATE TABLE parts (a BIGINT) PARTITIONED BY (pt STRING);");
            Jobs.run(odps, "CREATE TABLE sink LIKE t;");
            Jobs.run(odps, "CREATE TABLE wide120" + columns(120) + ";");
            Jobs.run(odps, "CREATE TABLE wide1200" + columns(1200) + ";");
            for (Shape shape : Collections2.filter(
                    SHAPES, each -> CHOSEN.matcher(each.name()).find())) {
                List<Double> large = new ArrayList<>();
                List<Double> small = new ArrayList<>();
                for (int round = 0; round < ROUNDS; round++) {
                    small.add(cpuMillis(server, odps, shape.sql().apply(shape.size() / GROWTH), GROWTH));
                    large.add(cpuMillis(server, odps, shape.sql().apply(shape.size()), 1));
                }
                report.add(
                        String.format(
                                Locale.ROOT,
                                "%,d %s (floor: a tenth as many; processor time)",
                                shape.size(),
                                shape.name()),
                        Collections.min(large),
                        Collections.min(small));
            }
        }
    }

    /** The mean of several runs, since the clock ticks only every 10 ms. Each {@code ?} becomes a new number. */
    private double cpuMillis(LocalServer server, Odps odps, String sql, int fewestRuns) throws OdpsException {
        Duration before = server.cpuTime();
        int runs = 0;
        for (; runs < fewestRuns || server.cpuTime().minus(before).toMillis() < LEAST_MILLIS; runs++) {
            Jobs.run(odps, sql.replace("?", Integer.toString(statements++)) + ";");
        }
        return (double) server.cpuTime().minus(before).toMillis() / runs;
    }

    private static String chain(int links, String link) {
        return "WITH c0 AS (SELECT a, s FROM t), " + each(links, ", ", "c@ AS (" + link + ")") + " SELECT * FROM c"
                + links;
    }

    private static String columns(int count) {
        return " (" + each(count / 2, ", ", "n# BIGINT, s# STRING") + ")";
    }

    /** Copies of the part, with each one's number in place of {@code #}, and the next in place of {@code @}. */
    private static String each(int count, String separator, String part) {
        return IntStream.range(0, count)
                .mapToObj(i -> part.replace("#", Integer.toString(i)).replace("@", Integer.toString(i + 1)))
                .collect(joining(separator));
    }
}
