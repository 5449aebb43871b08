package dev.mincompute.server.jobs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mincompute.server.emulator.Emulator;
import dev.mincompute.server.warehouse.Project;
import dev.mincompute.server.warehouse.RowSet;
import dev.mincompute.server.warehouse.Warehouse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A literal pattern or path runs in DuckDB where it can, and one from a column runs in Java. Both must agree. */
class TextFastPathPropertyTest {
    private static final int ROUNDS = Integer.getInteger("mincompute.rounds", 40);
    private static final int TEXTS = 60;

    private final Random random = new Random(Long.getLong("mincompute.seed", 20_261_004));
    private final Emulator emulator = new Emulator(Warehouse.Options.inMemory());
    private final Project project = emulator.warehouse().open("texts").orElseThrow();

    @AfterEach
    void close() {
        emulator.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void regularExpressions(boolean hive) throws IOException {
        fill(() -> several(
                7, () -> pick("a", "a", "b", "B", "1", ",", "-", " ", "\n", "\r", "\u000b", "云", "😀", "é", "]")));
        compare(
                () -> pick("", "", "", "(?i)", "(?s)") + regex(2),
                hive,
                "s rlike ?",
                "regexp_extract(s, ?, 0)",
                "regexp_extract(s, ?)",
                "regexp_substr(s, ?)",
                "regexp_extract_all(s, ?, 0)",
                "regexp_extract_all(s, ?)",
                "regexp_replace(s, ?, '<\\\\1$1\\\\\\\\>')",
                "regexp_replace(s, ?, '#', 1)",
                "split(s, ?)",
                "split(s, ?, false)");
    }

    @Test
    void likePatternsAndSeparators() throws IOException {
        fill(() -> several(6, () -> pick("a", "a", "b", "%", "_", "\\", "云", "\n")));
        compare(
                () -> several(5, () -> pick("a", "b", "%", "%", "_", "\\", "云")),
                false,
                "s like ?",
                "s like ? escape 'b'",
                "split_part(s, ?, 2)",
                "lpad(s, 5, ?)");
    }

    @Test
    void partsBetweenSeparators() throws IOException {
        fill(() -> several(9, () -> pick("a", "a", "云", ";", ";", ":", "::", "a:")));
        compare(
                () -> several(2, () -> pick("a", "云", ";", ":")),
                false,
                "substring_index(s, ?, 1)",
                "substring_index(s, ?, 2)",
                "substring_index(s, ?, -1)",
                "substring_index(s, ?, -3)",
                "keyvalue(s, ?)",
                "keyvalue(s, ?, ':', 'a')",
                "keyvalue(s, ';', ?, 'a')",
                "keyvalue(s, ';', '::', ?)");
    }

    /** A key is found without building the map, unless that comes from elsewhere. */
    @Test
    void valuesOfTextMaps() throws IOException {
        fill(() -> several(9, () -> pick("a", "b", "云", ",", ",", "=", "a=")));
        for (String key : List.of("'a'", "''", "'云'", "substr(s, 1, 1)", "CAST(NULL AS STRING)")) {
            assertThat(rows(run("SELECT s, str_to_map(s)[" + key + "] FROM t", false)))
                    .containsExactlyInAnyOrderElementsOf(rows(
                            run("SELECT s, map_from_entries(map_entries(str_to_map(s)))[" + key + "] FROM t", false)));
        }
    }

    /** A DOUBLE anywhere in a value has Java write all of it. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void jsonIsWrittenAlike(boolean bigQuery) throws IOException {
        fill(() ->
                several(5, () -> pick("a", "云", "😀", "\"", "\\", "/", "\n", "\b", "\u001f", "\u007f", "\u2028", "'")));
        Map<String, String> hints = Map.of("odps.sql.bigquery.compatible", String.valueOf(bigQuery));
        for (String value : List.of(
                "array(s, NULL)",
                "array(array(length(s), -1), NULL)",
                "map(nvl(s, ''), s, 'k', NULL)",
                "map(-length(nvl(s, '')), array(s > 'a'))",
                "named_struct('Name', s, 'n', length(s), 'tags', array(s), 'in', named_struct('s', s))",
                "if(s > 'a', named_struct('s', nullif(s, s)), NULL)")) {
            String query =
                    "SELECT s, concat('{\"v\":', to_json(%1$s), ',\"d\":0.5}'), to_json(named_struct('v', %1$s, 'd', 0.5D))"
                            + " FROM t WHERE %1$s IS NOT NULL;";
            RowSet result = emulator.run(project, TaskRequest.sql(query.formatted(value), hints))
                    .result()
                    .rows();
            assertThat(result.rowCount()).isPositive();
            result.read(
                    0,
                    result.rowCount(),
                    result.columns(),
                    row -> assertThat(row[1]).isEqualTo(row[2]));
        }
    }

    @Test
    void jsonNumbersInALargeTable() throws IOException {
        Supplier<String> digits = () -> several(random.nextBoolean() ? 5 : 10, () -> pick("0", "1", "5", "7", "9"));
        Supplier<String> number = () -> pick("", "-")
                + pick("0", "9" + digits.get(), "1" + digits.get())
                + pick("", ".0", ".3" + digits.get(), ".0" + digits.get() + "1", ".00000" + digits.get())
                + pick("", "", "", "", "", "", "e1", "E-2");
        run("CREATE TABLE t (s STRING, kept BOOLEAN)", false);
        insert(Stream.generate(() -> pick("#", "[#]", "{\"a\": #}", "[1,\n#]").replace("#", number.get()))
                .limit(2997));
        insert(Stream.of("NaN", " -inf", "[1.5,]"));
        enlarge();
        for (String path : List.of("'$'", "'$[0]'", "'$.a'")) {
            String query = "SELECT s, get_json_object(s, %s) FROM t WHERE kept AND s IS NOT NULL ORDER BY s";
            assertThat(rows(run(query.formatted(path), false)))
                    .hasSize(3000)
                    .isEqualTo(rows(run(query.formatted("concat(" + path + ", substr(s, 1, 0))"), false)));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void jsonPaths(boolean large) throws IOException {
        fill(() -> json(1 + random.nextInt(3)));
        if (large) {
            enlarge();
        }
        compare(
                () -> "$" + several(2, () -> pick(".a", ".b", ".云", "['a']", ".0", "[0]", "[1]")),
                false,
                "get_json_object(s, ?)");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void jsonTuples(boolean large) throws IOException {
        fill(() -> json(1 + random.nextInt(2)));
        if (large) {
            enlarge();
        }
        compare(
                "SELECT s, x, y FROM t LATERAL VIEW json_tuple(s, ?, 'b') v AS x, y WHERE kept",
                () -> pick("a", "云", "0", "[0]") + several(1, () -> pick(".a", ".b", "[1]")),
                false);
    }

    /** These are past the default limits of Java's parser, which DuckDB's does not have. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void deepAndLongJson(boolean large) throws IOException {
        run("""
                CREATE TABLE t AS SELECT s, true AS kept FROM (SELECT explode(array(
                concat(repeat('[', 50000), repeat(']', 50000)),
                concat(repeat('{"x":1,"y":', 20000), '[]', repeat('}', 20000)),
                concat('[', repeat('1', 2000), ']'),
                concat('0.', repeat('1', 2000)),
                concat('{"', repeat('k', 60000), '":1}'))) AS s) v""", false);
        if (large) {
            enlarge();
        }
        String query = """
                SELECT get_json_object(j, '$.a') = s, get_json_object(j, concat('$.a', substr(s, 1, 0))) = s,
                a = s, from_json(j, 'a string').a = s, b, get_json_object(j, concat('$.b', substr(s, 1, 0)))
                FROM (SELECT s, concat('{"a":', s, ',"b":2}') AS j FROM t WHERE kept) texts
                LATERAL VIEW json_tuple(j, 'a', 'b') v AS a, b""";
        assertThat(rows(run(query, false))).hasSize(5).containsOnly("[true,true,true,true,\"2\",\"2\"]");
    }

    private String regex(int depth) {
        return several(2, () -> term(depth)) + term(depth) + (random.nextInt(6) == 0 ? "|" + term(depth) : "");
    }

    private String term(int depth) {
        if (random.nextInt(8) == 0) {
            return pick("^", "$");
        }
        String atom = depth > 0 && random.nextInt(4) == 0
                ? pick("(", "(", "(?:") + regex(depth - 1) + ")"
                : pick(
                        "a",
                        "b",
                        ",",
                        ".",
                        "云",
                        "\\d",
                        "\\s",
                        "\\S",
                        "\\W",
                        "\\-",
                        "[a-b]",
                        "[^a]",
                        "[]a]",
                        "[\\w-,]",
                        "[\\s,]",
                        "[[:alpha:]]",
                        "[[:^punct:]]",
                        "[\\x{4e00}-\\x{9fa5}]");
        return atom + pick("", "", "", "", "*", "+", "?", "+?", "*?", "{2}", "{1,2}");
    }

    private String json(int depth) {
        return switch (depth == 0 ? 4 : random.nextInt(5)) {
            case 0, 1, 2 ->
                "{" + several(3, () -> pick("\"a\"", "\"b\"", "\"云\"", "\"0\"") + ": " + json(depth - 1) + ",")
                        + (random.nextInt(20) == 0 ? "" : "\"\\u0061\":" + json(depth - 1)) + "}";
            case 3 -> "[" + json(depth - 1) + ", " + json(depth - 1) + "]";
            default ->
                random.nextInt(40) == 0
                        ? pick("NaN", "-inf", "01", "'x'", "\"\t\"", "\"\\ud83d\"", "", "1e999")
                        : pick(
                                "1",
                                "-0",
                                "0",
                                "\"0\"",
                                "\"1.50\"",
                                "\"[1, 2]\"",
                                "\"nan\"",
                                "1.50",
                                "-2.5",
                                "\"\\u001f\\b\\u007f\"",
                                "\"{\\\"a\\\":1,\\\"a\"",
                                "2e3",
                                "123456789012345678901234",
                                "true",
                                "null",
                                "\"\"",
                                "\"null\"",
                                "\"x\\\"\"",
                                "\"\\u4e91\\n\\/\"",
                                "\"😀, ]\"");
        };
    }

    private void fill(Supplier<String> text) {
        run("CREATE TABLE t AS SELECT CAST(NULL AS STRING) AS s, true AS kept", false);
        insert(Stream.generate(text).limit(TEXTS));
    }

    private void insert(Stream<String> texts) {
        run(
                texts.map(value -> "(" + literal(value) + ", true)")
                        .collect(joining(", ", "INSERT INTO t VALUES ", "")),
                false);
    }

    /** Rows that no query keeps, and that bring in the forms for large tables. */
    private void enlarge() {
        run("INSERT INTO t SELECT '', false FROM (SELECT explode(split(repeat('a,', 30000), ',')) AS a) v", false);
    }

    private void compare(Supplier<String> arguments, boolean hive, String... calls) throws IOException {
        compare("SELECT s, " + String.join(", ", calls) + " FROM t WHERE kept", arguments, hive);
    }

    private void compare(String query, Supplier<String> arguments, boolean hive) throws IOException {
        for (int i = 0; i < ROUNDS; i++) {
            String argument = literal(arguments.get());
            List<String> inJava = rows(run(query.replace("?", "concat(" + argument + ", substr(s, 1, 0))"), hive));
            assertThat(rows(run(query.replace("?", argument), hive)))
                    .as(argument)
                    .hasSize(TEXTS + 1)
                    .containsExactlyInAnyOrderElementsOf(inJava);
        }
    }

    private Outcome run(String sql, boolean hive) {
        Outcome outcome = emulator.run(
                project, TaskRequest.sql(sql + ";", Map.of("odps.sql.hive.compatible", String.valueOf(hive))));
        assertThat(outcome.status()).as("%s: %s", sql, outcome.text()).isEqualTo(Outcome.Status.SUCCESS);
        return outcome;
    }

    private static List<String> rows(Outcome outcome) throws IOException {
        RowSet result = outcome.result().rows();
        List<String> rows = new ArrayList<>();
        result.read(
                0,
                result.rowCount(),
                result.columns(),
                row -> rows.add(new ObjectMapper().valueToTree(row).toString()));
        return rows;
    }

    private static String literal(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    private String several(int most, Supplier<String> part) {
        return Stream.generate(part).limit(random.nextInt(most + 1)).collect(joining());
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
