package dev.mincompute.server.jobs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mincompute.server.emulator.SampleValues;
import dev.mincompute.server.warehouse.View;
import dev.mincompute.sql.settings.Limits;
import dev.mincompute.sql.types.DataType;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Statements of a few rows take shorter ways, which must give what the general ones give. */
class FewRowsTest {
    /** Repeats no row, but leaves the planner without a bound on their number. */
    private static final String UNBOUNDED = " LATERAL VIEW explode(array(1)) once AS one;";

    private final ScriptSession session = new ScriptSession(null, Limits.SERVICE);

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void aResultOnTheHeapReadsAsOneInATable() {
        for (SampleValues.Samples samples : SampleValues.ALL) {
            long tables = resultTables();
            List<String> onHeap = session.rows(select(samples) + ";");
            assertThat(resultTables()).isEqualTo(tables);

            assertThat(onHeap).isEqualTo(session.rows(select(samples) + UNBOUNDED));
            assertThat(resultTables()).isEqualTo(tables + 1);
        }
    }

    @Test
    void rowsWeighedAsTheyAreInsertedWeighAsThoseWeighedAfterwards() {
        for (SampleValues.Samples samples : SampleValues.ALL) {
            if (!samples.type().isEmpty()) {
                session.run("CREATE TABLE t (v " + samples.type() + ");");
                Cost few = session.run("INSERT INTO t " + select(samples) + ";").cost();
                Cost many = session.run("INSERT INTO t " + select(samples) + UNBOUNDED)
                        .cost();
                assertThat(few.outputs()).as(samples.type()).hasSize(1).isEqualTo(many.outputs());
                session.run("DROP TABLE t;");
            }
        }
    }

    /** Up to 32 literals are stored by SQL, and more as a batch. */
    @Test
    void rowsOfLiteralsAreStoredAsAQueryStoresThem() {
        for (SampleValues.Samples samples : SampleValues.ALL) {
            if (samples.type().isEmpty()) {
                continue;
            }
            session.run("CREATE TABLE t (v " + samples.type() + ", d INT DEFAULT 7) PARTITIONED BY (p INT);");
            for (int count : List.of(16, 17)) {
                String rows = IntStream.range(0, count - 1)
                        .mapToObj(i ->
                                samples.literals().get(i % samples.literals().size()))
                        .collect(joining("), (", "VALUES (NULL), (", ")"));
                String insert = "INSERT INTO t PARTITION (p = " + count + ") (v) ";
                Cost literal = session.run(insert + rows + ";").cost();
                Cost queried = session.run(insert + "SELECT v FROM (" + rows + ") samples (v)" + UNBOUNDED)
                        .cost();
                List<String> stored = session.rows("SELECT * FROM t WHERE p = " + count + ";");

                assertThat(literal.outputs()).as(samples.type()).hasSize(1).isEqualTo(queried.outputs());
                assertThat(stored.subList(0, count)).isEqualTo(stored.subList(count, stored.size()));
            }
            session.run("DROP TABLE t;");
        }
    }

    @Test
    void aFewLongValuesStayOffTheHeap() {
        session.run("CREATE TABLE t AS SELECT 1000000 AS n;");

        assertThat(session.rows("SELECT repeat('x', n) FROM t;"))
                .singleElement()
                .asString()
                .contains("x".repeat(1000000));
        assertThat(resultTables()).isEqualTo(1);
    }

    @Test
    void manyNestedValuesStayOffTheHeap() {
        session.run("CREATE TABLE t AS SELECT 40 AS n FROM (SELECT explode(sequence(1, 1000)) AS k) s;");

        session.run("SELECT transform(sequence(1, n), x -> struct(struct(x = 2))) FROM t;");
        assertThat(resultTables()).isEqualTo(1);
    }

    @Test
    void moreRowsThanDuckDbHoldsAtOnceGoToATableThatCanSpill() {
        session.run("CREATE TABLE t AS SELECT explode(sequence(1, 2049)) AS n;");

        assertThat(session.rows("SELECT n FROM t ORDER BY n LIMIT 2048;"))
                .isEqualTo(IntStream.rangeClosed(1, 2048)
                        .mapToObj(Integer::toString)
                        .toList());
        assertThat(resultTables()).isZero();
        session.run("SELECT n FROM t;");
        assertThat(resultTables()).isEqualTo(1);
    }

    @Test
    void resultsLeaveTheHeapOnceTheyHaveUsedUpItsBudgetAndReturnWhenTheyAreForgotten() {
        String query = "SELECT repeat('x', 100000);";
        for (int i = 0; i < 30; i++) {
            session.run(query);
        }
        assertThat(resultTables()).isBetween(1L, 20L);

        session.emulator.instances().forget(session.project);
        long left = resultTables();
        session.run(query);
        assertThat(resultTables()).isLessThanOrEqualTo(left);
    }

    private static String select(SampleValues.Samples samples) {
        return samples.literals().stream()
                .map(literal -> "(" + literal + ")")
                .collect(joining(", ", "SELECT v FROM (VALUES ", ", (NULL)) samples (v)"));
    }

    private long resultTables() {
        try (View view = session.emulator.warehouse().view()) {
            return view.session()
                    .rows(
                            "SELECT table_name FROM duckdb_tables() WHERE database_name = 'scratch'",
                            List.of(DataType.STRING))
                    .size();
        }
    }
}
