package dev.mincompute.server.emulator;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mincompute.server.jobs.Outcome;
import dev.mincompute.server.jobs.TaskRequest;
import dev.mincompute.server.warehouse.Warehouse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries that are large enough to be reordered, cut or taken in parts give the answers that small ones would. */
class LargeQueriesTest {
    private static final Emulator EMULATOR = new Emulator(Warehouse.Options.inMemory());
    private static final TestProject PROJECT = new TestProject(EMULATOR, "large");

    @BeforeAll
    static void createTables() throws IOException {
        PROJECT.sql(
                "CREATE TABLE t AS SELECT a, concat('s', a) s FROM (SELECT explode(sequence(0L, 199L)) AS a) v",
                "CREATE TABLE p (n BIGINT) PARTITIONED BY (pt STRING)",
                "INSERT INTO p PARTITION (pt) VALUES (1, 'a'), (2, 'b'), (3, 'b')");
    }

    @AfterAll
    static void stop() {
        EMULATOR.close();
    }

    /** Table {@code i} is linked to a random earlier one so that its row is {@code i} after that of table 0. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void tablesInAnyOrderAreJoinedByTheirKeys(int seed) throws IOException {
        Random random = new Random(seed);
        int count = 30 * seed;
        List<String> tables = new ArrayList<>(List.of("t t0", "(SELECT max(a) a FROM t) one"));
        List<String> conditions = new ArrayList<>(List.of("t0.a < 3", "t7.a + t9.a <> 18", "t5.a < one.a"));
        for (int i = 1; i < count; i++) {
            int earlier = random.nextInt(i);
            tables.add("t t" + i);
            conditions.add("t%d.a = t%d.a + %d".formatted(i, earlier, i - earlier));
        }
        Collections.shuffle(tables, random);
        Collections.shuffle(conditions, random);

        assertThat(PROJECT.sql("SELECT one.a, " + each(count, ", ", "t#.s s#") + " FROM " + String.join(", ", tables)
                        + " WHERE " + String.join(" AND ", conditions)))
                .containsExactlyInAnyOrder("199|" + names(0, count), "199|" + names(2, count));
    }

    @Test
    void aKeyOverTwoTablesAndAnOuterJoinSurviveTheOrdering() throws IOException {
        assertThat(PROJECT.sql("SELECT /*+ mapjoin(x, y) */ z.a, x.a, y.a, o.s FROM t z JOIN t x JOIN t y "
                        + each(30, " ", "JOIN t t# ON t#.a = z.a")
                        + " LEFT JOIN t o ON o.a = z.a + 188 WHERE z.a = x.a + y.a AND x.a = 10 AND y.a IN (1, 2)"))
                .containsExactlyInAnyOrder("11|10|1|s199", "12|10|2|NULL");
    }

    @Test
    void everyConditionOfALongJoinCounts() throws IOException {
        String conditions = each(198, " AND ", "t.a + u.a <> 2 * #");

        assertThat(PROJECT.sql("SELECT t.a FROM t JOIN t u ON t.a = u.a WHERE u.a < 199 AND " + conditions))
                .containsExactly("198");
        assertThat(PROJECT.sql("SELECT count(*), count(u.a) FROM t LEFT JOIN t u ON t.a = u.a AND " + conditions))
                .containsExactly("200|2");
    }

    @Test
    void aGuardLateInALongJoinConditionStillSparesTheCast() throws IOException {
        String text = "if(t.a = 5, t.s, cast(u.a AS STRING))";
        String sql =
                "SELECT count(*) n FROM t JOIN t u ON t.a = u.a WHERE " + each(40, " AND ", "t.a + u.a <> 1000 + #")
                        + " AND " + text + " <> 's5' AND cast(" + text + " AS BIGINT) >= 0";

        assertThat(strictly(sql)).containsExactly("199");
    }

    @Test
    void deeplyNestedChoicesKeepTheirGuards() {
        String guarded = "if(a > 0, 600 DIV a, 0)";
        assertThat(strictly("SELECT " + each(60, "", "decode(a + #, -1, 1, -2, 2, ") + guarded + ")".repeat(60)
                        + " n FROM t WHERE a < 3 ORDER BY n LIMIT 3"))
                .containsExactly("0", "300", "600");
        assertThat(strictly("SELECT " + each(40, "", "(a > 0 AND 600 DIV a > # AND (a DIV 1 = -1 OR ") + "true"
                        + "))".repeat(40) + " n FROM t WHERE a IN (0, 15, 16) ORDER BY a LIMIT 3"))
                .containsExactly("false", "true", "false");
    }

    @Test
    void aJoinOrAFilterSparesALaterDivisionInALongSeries() {
        String joins = each(30, " ", "JOIN t t# ON t#.a = t.a");
        assertThat(strictly("SELECT count(*) n FROM t JOIN t u ON t.a = u.a + 1 " + joins
                        + " JOIN t z ON z.a = 199 DIV t.a"))
                .containsExactly("199");
        assertThat(strictly(chain("SELECT sign(a) kept, 1 DIV a n FROM t", 120, "SELECT kept, n + 1 n FROM c#")
                        + "SELECT max(n) n FROM c120 WHERE kept > 0"))
                .containsExactly("121");
    }

    @Test
    void aPartitionFilterOnTheLastTablePrunesAllBeforeIt() {
        String sql = "SELECT sum(p0.n) total FROM p p0 " + each(40, " ", "JOIN p p@ ON p@.n = p#.n AND p@.pt = p#.pt")
                + " WHERE p40.pt = 'b';";

        Outcome guarded = EMULATOR.run(PROJECT.project(), TaskRequest.sql(sql, Map.of()));

        assertThat(guarded.status()).as(guarded.text()).isEqualTo(Outcome.Status.SUCCESS);
        assertThat(guarded.result().csv()).contains("5");
    }

    @Test
    void conditionsFollowTheirColumnsDownAChain() throws IOException {
        String swapping =
                chain("SELECT a, 199 - a b, 0 c FROM t", 99, "SELECT b a, a b, c + 1 c FROM c# WHERE a <> # AND c = #");

        // Even links remove their own number, and odd ones its mirror image.
        assertThat(PROJECT.sql(swapping + "SELECT b FROM c99"))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 200)
                        .filter(a -> a % 2 == 1 || (a > 98 && a < 102))
                        .mapToObj(Integer::toString)
                        .toList());
    }

    @Test
    void noConditionPassesAWindowOrALimitInAChain() throws IOException {
        String link = "SELECT a, n FROM c# WHERE a > 4";

        assertThat(PROJECT.sql(
                        chain("SELECT a, count(*) OVER () n FROM t", 70, link) + "SELECT min(n), count(*) FROM c70"))
                .containsExactly("200|195");
        assertThat(PROJECT.sql(chain("SELECT a, 0 n FROM t ORDER BY a LIMIT 6", 70, link) + "SELECT a FROM c70"))
                .containsExactly("5");
    }

    @Test
    void aPartitionFilterPrunesThroughAChain() {
        String sql = chain("SELECT n, pt FROM p", 150, "SELECT n + 1 n, pt FROM c# WHERE n > 0")
                + "SELECT sum(n) total FROM c150 WHERE pt = 'b';";

        Outcome guarded = EMULATOR.run(PROJECT.project(), TaskRequest.sql(sql, Map.of()));

        assertThat(guarded.status()).as(guarded.text()).isEqualTo(Outcome.Status.SUCCESS);
        assertThat(guarded.result().csv()).contains("305");
    }

    @Test
    void aDeepQueryKeepsItsOrderAndCanBeWrittenOrCorrelated() throws IOException {
        String deep = chain("SELECT a FROM t", 130, "SELECT a + 1 a FROM c# WHERE a >= 0");
        assertThat(PROJECT.sql(deep + "SELECT a FROM c130 ORDER BY a DESC LIMIT 2"))
                .containsExactly("329", "328");

        String nested = "SELECT a + 1 a FROM (".repeat(130) + "SELECT a FROM t u%s" + ") x".repeat(130);
        assertThat(PROJECT.sql(
                        "SELECT a FROM t WHERE a > 198 AND EXISTS (" + nested.formatted(" WHERE u.a = t.a") + ")"))
                .containsExactly("199");
        assertThat(PROJECT.sql(
                        "CREATE TABLE k (a BIGINT) TBLPROPERTIES ('transactional' = 'true')",
                        deep + "INSERT INTO k SELECT a - 1 FROM c130",
                        "MERGE INTO k USING (" + nested.formatted("") + ") d ON k.a = d.a WHEN MATCHED THEN DELETE",
                        "SELECT a FROM k"))
                .containsExactly("129");
    }

    @Test
    void aLongSeriesOfIfsTakesItsFirstTrueBranch() throws IOException {
        String choice = each(600, "", "if(a * 4 <= #, #, ") + "-1" + ")".repeat(600);

        assertThat(PROJECT.sql("SELECT count(*) FROM t WHERE " + choice + " = if(a < 150, a * 4, -1)"))
                .containsExactly("200");
    }

    @Test
    void hundredsOfDistinctCountsAreOneAggregation() throws IOException {
        String counts = each(300, " + ", "count(DISTINCT if(a < #, s, NULL))");

        assertThat(PROJECT.sql("SELECT " + counts + " FROM t WHERE a < 2 GROUP BY a"))
                .containsExactlyInAnyOrder("299", "298");
    }

    @Test
    void distinctCountsOfFewRowsSkipNullsAndKeepTheirFilters() throws IOException {
        String counts =
                each(10, ", ", "count(DISTINCT if(a < #, a % 3, NULL)) n#, count(DISTINCT s) FILTER (WHERE a < #) s#");
        assertThat(PROJECT.sql("SELECT " + counts + ", count(*) FROM t"))
                .containsExactly("0|0|1|1|2|2|3|3|3|4|3|5|3|6|3|7|3|8|3|9|200");
        assertThat(PROJECT.sql("SELECT " + counts + " FROM t WHERE a < 0")).containsExactly(each(20, "|", "0"));
    }

    @Test
    void manyFilteredAggregatesAndManyColumnsKeepTheirPlaces() throws IOException {
        String aggregates =
                "count(*) FILTER (WHERE a < #) n#, max(s) FILTER (WHERE a = #) s#, min(a) FILTER (WHERE a < -#) m#";
        assertThat(PROJECT.sql("SELECT " + each(20, ", ", aggregates) + " FROM t"))
                .containsExactly(each(20, "|", "#|s#|NULL"));
        String deep = "abs(".repeat(20) + "a" + ")".repeat(20);
        assertThat(PROJECT.sql("SELECT "
                        + each(
                                150,
                                ", ",
                                "get_json_object(concat('[', a + #, ']'), '$[0]') n#, s s#, " + deep + " * # m#")
                        + " FROM t WHERE a = 1"))
                .containsExactly(each(150, "|", "@|s1|#"));
    }

    @Test
    void manySubqueriesEachKeepTheirOwnResult() throws IOException {
        assertThat(PROJECT.sql("SELECT " + each(40, ", ", "(SELECT max(u.s) FROM t u WHERE u.a = t.a + #) s#")
                        + " FROM t WHERE a < 2 ORDER BY a DESC LIMIT 2"))
                .containsExactly(names(1, 40), names(0, 40));
        assertThat(
                        PROJECT.sql(
                                "SELECT a FROM t WHERE a < 45 AND "
                                        + each(
                                                20,
                                                " AND ",
                                                "a NOT IN (SELECT 2 * # FROM t) AND EXISTS (SELECT 1 FROM t u WHERE u.a = t.a - 2 * #)")))
                .containsExactlyInAnyOrder("39", "40", "41", "42", "43", "44");
    }

    @Test
    void manyListsAndManyConditionsAllCount() throws IOException {
        assertThat(PROJECT.sql("SELECT sum(CASE " + each(30, " ", "WHEN a IN (#, -1, -2, -3, -4, NULL) THEN #")
                        + " END), count(" + each(30, " OR ", "a IN (#, -1, -2, -3, -4, NULL)") + ") FROM t"))
                .containsExactly("435|30");
        assertThat(PROJECT.sql("SELECT a FROM t WHERE " + each(199, " AND ", "s <> 's#'")))
                .containsExactly("199");
    }

    private static List<String> strictly(String query) {
        Outcome outcome = EMULATOR.run(
                PROJECT.project(), TaskRequest.sql(query + ";", Map.of("odps.function.strictmode", "true")));
        assertThat(outcome.status()).as(outcome.text()).isEqualTo(Outcome.Status.SUCCESS);
        return outcome.result().csv().lines().skip(1).toList();
    }

    private static String names(int first, int count) {
        return IntStream.range(first, first + count).mapToObj(i -> "s" + i).collect(joining("|"));
    }

    private static String chain(String first, int links, String link) {
        return "WITH c0 AS (" + first + "), " + each(links, ", ", "c@ AS (" + link + ")") + " ";
    }

    private static String each(int count, String separator, String part) {
        return IntStream.range(0, count)
                .mapToObj(i -> part.replace("#", "" + i).replace("@", "" + (i + 1)))
                .collect(joining(separator));
    }
}
