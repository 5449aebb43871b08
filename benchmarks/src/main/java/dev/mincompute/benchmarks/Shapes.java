package dev.mincompute.benchmarks;

import dev.mincompute.conformance.client.LocalServer;
import dev.mincompute.conformance.client.Target;
import java.nio.file.Path;
import java.util.List;

/** Kinds of statement that warehouses run, and the dearest functions, over a million rows against DuckDB's nearest. */
final class Shapes implements Benchmark {
    /** The median of three leaves out a slow first round. */
    private static final int WARM_UP = 0;

    private static final int ROUNDS = 3;

    /** So that the first shapes meet a server and a client as warm as the last do. */
    private static final int SMALL_QUERIES = 60;

    private static final String COLUMNS = "n BIGINT, m BIGINT, x DOUBLE, price DECIMAL(18, 2), s STRING";
    private static final String VALUES = "SELECT n, m, x, price, s";
    private static final String ITEMS = """
            CREATE TABLE items AS SELECT CAST(price / 7 AS DECIMAL(38, 18)) a, CAST(x / 13 AS DECIMAL(38, 18)) b,
              CAST(price AS DECIMAL(38, 18)) plain, 'a=' || n || ',b=' || s || ',c=' || day pairs,
              '{"id":' || n || ',"item":{"sku":"' || digits || '","count":2},"price":' || digits || '.25}' doc
            FROM million""";

    /** A {@code #} stands for the round, so that each changes other rows. */
    private record Shape(String name, String sql, String nearest) {
        Shape(String name, String sql) {
            this(name, sql, sql);
        }

        static Shape of(String name, String table, String aggregate, String nearest) {
            return new Shape(name, "SELECT " + aggregate + " FROM " + table, "SELECT " + nearest + " FROM " + table);
        }
    }

    private static final List<Shape> SHAPES = List.of(
            new Shape(
                    "The latest row of each key, by `row_number`",
                    "SELECT max(s) FROM (SELECT s, row_number() OVER (PARTITION BY m ORDER BY t DESC) r FROM million) v WHERE r = 1"),
            new Shape(
                    "A running sum",
                    "SELECT max(r) FROM (SELECT sum(price) OVER (PARTITION BY m ORDER BY t) r FROM million) v"),
            new Shape(
                    "`explode`",
                    "SELECT max(e) FROM million LATERAL VIEW explode(split(csv, ',')) v AS e",
                    "SELECT max(e) FROM (SELECT unnest(string_split(csv, ',')) e FROM million)"),
            new Shape(
                    "`collect_list`",
                    "SELECT max(size(l)) FROM (SELECT collect_list(s) l FROM million GROUP BY m) v",
                    "SELECT max(len(l)) FROM (SELECT list(s) l FROM million GROUP BY m)"),
            new Shape(
                    "`json_tuple`",
                    "SELECT max(a), max(b) FROM million LATERAL VIEW json_tuple(doc, 'id', 'user.name') v AS a, b",
                    "SELECT max(j[1]), max(j[2]) FROM (SELECT json_extract_string(doc, ['$.id', '$.user.name']) j FROM million)"),
            Shape.of(
                    "`get_json_object` of an object",
                    "items",
                    "max(get_json_object(doc, '$.item'))",
                    "max(json_extract_string(doc, '$.item'))"),
            Shape.of(
                    "`get_json_object` of a fraction",
                    "items",
                    "max(get_json_object(doc, '$.price'))",
                    "max(json_extract_string(doc, '$.price'))"),
            Shape.of("`months_between`", "million", "max(months_between(u, t))", "max(date_diff('month', t, u))"),
            Shape.of(
                    "One key of `str_to_map`",
                    "items",
                    "max(str_to_map(pairs)['b'])",
                    "max(list_transform(string_split(pairs, ','), lambda p: string_split(p, '='))[2][2])"),
            Shape.of("`percentile_approx`", "million", "percentile_approx(x, 0.5)", "approx_quantile(x, 0.5)"),
            Shape.of("`round` of DECIMAL(38, 18)", "items", "max(round(a, 2))", "max(round(a, 2))"),
            Shape.of(
                    "Products of DECIMAL(38, 18), short fractions",
                    "items",
                    "max(plain * plain)",
                    "max(plain::DOUBLE * plain::DOUBLE)"),
            Shape.of(
                    "Products of DECIMAL(38, 18), long fractions", "items", "max(a * b)", "max(a::DOUBLE * b::DOUBLE)"),
            overwrite("An overwrite", "copied", VALUES + " FROM million"),
            overwrite(
                    "An overwrite from a join",
                    "copied",
                    "SELECT a.n, b.m, a.x, a.price, b.s FROM million a LEFT JOIN million b ON a.digits = b.digits"),
            overwrite("An overwrite with ORDER BY", "copied", VALUES + " FROM million ORDER BY x LIMIT 1000000"),
            overwrite(
                    "An overwrite of one dynamic partition",
                    "parted PARTITION (pt)",
                    VALUES + ", substr(day, 1, 2) FROM million"),
            overwrite(
                    "An overwrite of 50 dynamic partitions",
                    "parted PARTITION (pt)",
                    VALUES + ", coalesce(code, 'none') FROM million"),
            new Shape("UPDATE of half the rows", "UPDATE changed SET x = x + 1 WHERE m < 500"),
            new Shape(
                    "MERGE of a tenth",
                    "MERGE INTO changed USING (" + VALUES + " FROM million WHERE m % 10 = #) v ON changed.n = v.n"
                            + " WHEN MATCHED THEN UPDATE SET x = v.x WHEN NOT MATCHED THEN INSERT VALUES (v.n, v.m, v.x, v.price, v.s)"),
            new Shape("DELETE of a tenth", "DELETE FROM changed WHERE m % 10 = #"),
            new Shape("A sum after those changes", "SELECT sum(x) FROM changed"));

    @Override
    public void run(Path serverJar, Report report) throws Exception {
        try (LocalServer server = Launcher.serve(serverJar);
                Reference duckDb = new Reference()) {
            Target target = server.target("shapes");
            fill(duckDb, target);
            for (int i = 0; i < SMALL_QUERIES; i++) {
                Jobs.query(target.odps(), "SELECT max(s) FROM million WHERE n < " + i + ";");
            }
            for (Shape shape : SHAPES) {
                boolean isQuery = shape.sql().startsWith("SELECT");
                Timing.compare(
                        report,
                        shape.name() + " (floor: DuckDB)",
                        WARM_UP,
                        ROUNDS,
                        round -> {
                            String sql = shape.sql().replace("#", Integer.toString(round)) + ";";
                            if (isQuery) {
                                Jobs.query(target.odps(), sql);
                            } else {
                                Jobs.run(target.odps(), sql);
                            }
                        },
                        round -> duckDb.execute(shape.nearest().replace("#", Integer.toString(round))));
            }
        }
    }

    private static Shape overwrite(String name, String target, String query) {
        return new Shape(
                name, "INSERT OVERWRITE TABLE " + target + " " + query, "CREATE OR REPLACE TABLE written AS " + query);
    }

    private static void fill(Reference duckDb, Target target) throws Exception {
        Functions.fill("million", 1_000_000, duckDb, target);
        duckDb.execute(ITEMS + "; CREATE TABLE changed AS " + VALUES + " FROM million");
        for (String sql : List.of(
                "CREATE TABLE items (a DECIMAL(38, 18), b DECIMAL(38, 18), plain DECIMAL(38, 18), pairs STRING, doc STRING)",
                "CREATE TABLE copied (" + COLUMNS + ")",
                "CREATE TABLE parted (" + COLUMNS + ") PARTITIONED BY (pt STRING)",
                "CREATE TABLE changed (" + COLUMNS + ") TBLPROPERTIES ('transactional' = 'true')",
                "INSERT INTO changed " + VALUES + " FROM million")) {
            Jobs.run(target.odps(), sql + ";");
        }
        duckDb.copy("items", target);
    }
}
