package dev.mincompute.server.warehouse;

import dev.mincompute.sql.catalog.Column;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The blocks of a {@link KeyedBatch}: some in a table, and some that wait as Arrow. */
final class StagedLog implements ChangeLog, AutoCloseable {
    private final List<Column> columns;
    private final int dataColumns;
    private final List<Segment> stored;
    private final @Nullable GatheredBatches waiting;
    private final Queue<OfferedBatches> offered = new ConcurrentLinkedQueue<>();

    /** The columns are those of the blocks, which start with so many data columns. */
    StagedLog(List<Column> columns, int dataColumns, List<Segment> stored, List<GatheredBatches> waiting) {
        this.columns = columns;
        this.dataColumns = dataColumns;
        this.stored = stored;
        this.waiting = waiting.isEmpty() ? null : GatheredBatches.concat(waiting);
    }

    @Override
    public String openIn(Session session) {
        StringJoiner changes = new StringJoiner(" UNION ALL ");
        if (!stored.isEmpty() || waiting == null) {
            changes.add(ScanSql.of(stored, columns));
        }
        if (waiting != null) {
            offered.add(session.offer(waiting));
            changes.add("FROM " + OfferedBatches.NAME);
        }
        int width = columns.size() - 3;
        return "(SELECT " + ScanSql.names(IntStream.range(0, width)) + ", coalesce(c" + width + ", false) AS deletes, c"
                + (width + 1) + " AS listed, c" + (width + 2) + " AS position FROM (" + changes + "))";
    }

    @Override
    public Optional<BatchMeasures> measures() {
        if (waiting == null || !stored.isEmpty()) {
            return Optional.empty();
        }
        BatchMeasures measures = new BatchMeasures(Column.typesOf(columns.subList(0, dataColumns)));
        try (GatheredBatches batches = waiting.share()) {
            while (batches.loadNextBatch()) {
                measures.add(batches.getVectorSchemaRoot());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Optional.of(measures);
    }

    @Override
    public void close() {
        offered.forEach(OfferedBatches::close);
        if (waiting != null) {
            waiting.close();
        }
    }
}
