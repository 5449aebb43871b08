package dev.mincompute.server.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.mincompute.server.rows.RowBatches;
import dev.mincompute.server.rows.RowSource;
import dev.mincompute.sql.catalog.Engine;
import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.error.SqlException;
import dev.mincompute.sql.types.DataType;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MemoryRivalsTest {
    @AutoClose
    private final Database database = new Database(null, 0);

    private final AtomicInteger attempts = new AtomicInteger();

    @BeforeEach
    void createTable() {
        execute("CREATE TABLE kept.numbers (n BIGINT)");
    }

    @Test
    void anUploadThatRunsOutBesideAnotherStatementStoresEachRowOnce() throws IOException {
        RowSource rows = RowSource.of(
                LongStream.range(0, 20_000).mapToObj(n -> new Object[] {n}).iterator());
        try (Session session = database.session();
                RowBatches batches = new RowBatches(rows, List.of(DataType.BIGINT), new RootAllocator())) {
            String value = runningOut(session, 1, true);

            BatchInsertion.run(
                    batches,
                    session,
                    view -> "INSERT INTO kept.numbers SELECT CASE WHEN c0 = 15000 THEN " + value + " ELSE 1 END FROM "
                            + view);

            assertThat(session.numbers("SELECT count(*) FROM kept.numbers").get(0))
                    .containsExactly(20_000);
        }
        assertThat(attempts).hasValue(2);
    }

    @Test
    void aTransactionStartsOver() {
        try (Session session = database.session()) {
            session.transaction(List.of(
                    "INSERT INTO kept.numbers VALUES (10)",
                    "INSERT INTO kept.numbers SELECT " + runningOut(session, 1, true)));

            assertThat(session.numbers("SELECT sum(n) FROM kept.numbers").get(0))
                    .containsExactly(11);
        }
    }

    @Test
    void aStatementThatRunsOutAloneFailsAtOnce() {
        assertFailsAfter(1, false);
    }

    @Test
    void aStatementThatRunsOutTwiceFails() {
        assertFailsAfter(2, true);
    }

    @Test
    void aRivalThatOutlastsTheWaitDoesNotCostTheSecondAttempt() throws SQLException {
        MemoryRivals rivals = new MemoryRivals(Duration.ofMillis(20));
        Session.Attempt<Integer> failsOnce = () -> {
            if (attempts.incrementAndGet() == 1) {
                throw new SQLException("Out of Memory Error");
            }
            return attempts.get();
        };

        int succeeded = rivals.runOnce(() -> rivals.run(failsOnce, Uninterruptibles::sleepUninterruptibly));

        assertThat(succeeded).isEqualTo(2);
    }

    @Test
    void aStatementThatDrawsFromASequenceDoesNotRunTwice() {
        try (Session session = database.session()) {
            Random seeded = new Random(1);
            String drawn = session.call(
                    new Engine.Callback(List.of(), Engine.Primitive.DOUBLE, false, arguments -> seeded.nextDouble()),
                    List.of());

            assertThatThrownBy(() -> session.execute("SELECT " + drawn + ", " + runningOut(session, 1, true)))
                    .hasMessageContaining("needs more memory");
        }
        assertThat(attempts).hasValue(1);
    }

    @Test
    void anErrorThatQuotesTheEnginesWordsIsNoShortage() {
        SqlException badValue = RuntimeErrors.overflow("value 'Out of Memory Error'");

        assertThatThrownBy(() -> execute("SELECT " + DuckLiterals.raise(badValue)))
                .hasMessage(badValue.getMessage());

        assertThat(database.checkpoints().shortage().isRecent()).isFalse();
    }

    private void assertFailsAfter(int expectedAttempts, boolean besideAnother) {
        try (Session session = database.session()) {
            String query = "SELECT " + runningOut(session, Integer.MAX_VALUE, besideAnother);

            assertThatThrownBy(() -> session.execute(query)).hasMessageContaining("needs more memory");
        }
        assertThat(attempts).hasValue(expectedAttempts);
    }

    /** An expression that gives DuckDB's error so many times, and then 1. */
    private String runningOut(Session session, int times, boolean besideAnother) {
        Engine.Body fails = arguments -> {
            if (besideAnother) {
                execute("SELECT 1");
            }
            return attempts.incrementAndGet() <= times ? 1L : 0L;
        };
        // The random argument keeps DuckDB from calling it while it plans.
        String call = session.call(
                new Engine.Callback(List.of(Engine.Primitive.DOUBLE), Engine.Primitive.BIGINT, true, fails),
                List.of("random()"));
        return "CASE WHEN " + call + " = 1 THEN error('Out of Memory Error') ELSE 1 END";
    }

    private void execute(String sql) {
        try (Session session = database.session()) {
            session.execute(sql);
        }
    }
}
