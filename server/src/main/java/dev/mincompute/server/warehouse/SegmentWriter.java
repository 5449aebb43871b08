package dev.mincompute.server.warehouse;

import dev.mincompute.server.rows.BatchSource;
import dev.mincompute.server.rows.NumberedBatches;
import dev.mincompute.server.rows.RowBatches;
import dev.mincompute.server.rows.RowSource;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.catalog.TableDefinition;
import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.plan.Plan;
import dev.mincompute.sql.settings.Limit;
import dev.mincompute.sql.settings.Limits;
import dev.mincompute.sql.settings.Settings;
import dev.mincompute.sql.types.DataType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/** Writes rows of one table as new segments, which stay hidden until {@link ProjectEdit#write} publishes them. */
public final class SegmentWriter {

    private static final String ORDINAL = "row_number() OVER () - 1";
    private static final int FEW_CELLS = 8192;

    /** More values go faster as a batch than as SQL. */
    private static final int MOST_LITERALS = 32;

    private final Storage storage;
    private final Session session;
    private final Limits limits;
    private final TableDefinition table;
    private final Store store;
    private final ColumnMeasures measures;

    /** The table's store must be leased or pinned while the writer is in use. */
    SegmentWriter(Storage storage, Session session, Limits limits, Table table, Settings settings) {
        this.storage = storage;
        this.session = session;
        this.limits = limits;
        this.table = table.definition();
        this.store = table.store();
        this.measures = new ColumnMeasures(this.table, settings.maxCellBytes());
    }

    /** As {@link #write(String, PartitionKey)}, but in one statement where the rows are few and of one partition. */
    public Staged write(Plan query, Optional<List<@Nullable Object[]>> knownRows, PartitionKey staticValues) {
        if (knownRows.isPresent() && namesOnePartition(staticValues)) {
            return writeKnown(knownRows.get(), staticValues);
        }
        if (!namesOnePartition(staticValues)
                || query.mostRows() > FEW_CELLS / store.columns().size()) {
            // Numbering the rows as they come keeps the query's last stage on one thread.
            boolean takesThreads = query.scans().stream().anyMatch(scan -> scan.rows() > GatheredBatches.GROUP_ROWS);
            return takesThreads ? writeThroughTable(query.sql(), staticValues) : write(query.sql(), staticValues);
        }
        String ordinal = query.hasAtMostOneRow() ? "0" : ORDINAL;
        return stageMeasured(
                List.of(staticValues),
                id -> measures.insertAndMeasure(
                        insertSql(id + ", " + ordinal, staticValues, "(" + query.sql() + ")"), store, id, session));
    }

    /** DuckDB takes much longer to parse and plan values than to store them. */
    private Staged writeKnown(List<@Nullable Object[]> rows, PartitionKey partition) {
        List<DataType> types = Column.typesOf(table.columns());
        RowSource source = RowSource.of(rows.iterator());
        try {
            if ((long) rows.size() * types.size() > MOST_LITERALS) {
                return write(source, partition);
            }
            BatchMeasures measured = new BatchMeasures(types);
            RowBatches.use(source, types, batches -> {
                for (VectorSchemaRoot batch; (batch = batches.next()) != null; ) {
                    measured.add(batch);
                }
                return measured;
            });
            return stageMeasured(List.of(partition), id -> {
                StringJoiner tuples = new StringJoiner("), (", "INSERT INTO " + store.tableName() + " VALUES (", ")");
                for (int ordinal = 0; ordinal < rows.size(); ordinal++) {
                    @Nullable Object[] row = rows.get(ordinal);
                    tuples.add(cells(id + ", " + ordinal, partition, i -> DuckLiterals.of(row[i], types.get(i))));
                }
                session.execute(tuples.toString());
                return measures.measure(store, id, measured, session);
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean namesOnePartition(PartitionKey staticValues) {
        return staticValues.values().size() == table.partitionColumns().size();
    }

    /** Writes a query's rows: the data columns, then the partition levels that have no static value. */
    public Staged write(String query, PartitionKey staticValues) {
        return write(query, staticValues, Optional.empty());
    }

    /** The same for a query that picks some of the rows that were measured, if any were. */
    Staged write(String query, PartitionKey staticValues, Optional<BatchMeasures> offered) {
        if (namesOnePartition(staticValues)) {
            return stageMeasured(List.of(staticValues), id -> {
                long rows = session.execute(insertSql(id + ", " + ORDINAL, staticValues, "(" + query + ")"));
                return offered.filter(all -> all.rows() == rows)
                        .map(all -> measures.measure(store, id, all, session))
                        .orElseGet(() -> measures.measure(store, id, id, session));
            });
        }
        return writeThroughTable(query, staticValues);
    }

    private Staged writeThroughTable(String query, PartitionKey staticValues) {
        String rows = session.database().newScratchTable();
        try {
            session.execute("CREATE TABLE " + rows + " AS " + query);
            List<PartitionKey> keys = partitionsOf(() -> rows, staticValues);
            if (keys.size() == 1) {
                return stage(keys, id -> session.execute(insertSql(id + ", rowid", staticValues, rows)));
            }
            String address =
                    " - 1 + dense_rank() OVER (ORDER BY %1$s), row_number() OVER (PARTITION BY %1$s ORDER BY rowid) - 1"
                            .formatted(dynamicLevels(staticValues));
            return stage(keys, id -> session.execute(insertSql(id + address, staticValues, rows) + " ORDER BY 1, 2"));
        } finally {
            storage.dropTable(rows);
        }
    }

    /** Writes rows of the data columns to one partition. */
    public Staged write(RowSource rows, PartitionKey partition) throws IOException {
        return RowBatches.use(rows, Column.typesOf(table.columns()), batches -> writeBatches(batches, partition));
    }

    Staged writeBatches(BatchSource batches, PartitionKey partition) throws IOException {
        // With row_number() DuckDB would insert on one thread, while another spins.
        String ordinal = "c" + table.columns().size();
        BatchMeasures measured = new BatchMeasures(Column.typesOf(table.columns()));
        try (NumberedBatches numbered = new NumberedBatches(batches.peek(measured::add), 0)) {
            return stageMeasured(List.of(partition), id -> {
                // A list of a wide table's columns would take long to parse.
                StringJoiner cells = new StringJoiner(", ").add(id + ", " + ordinal + ", * EXCLUDE (" + ordinal + ")");
                for (int level = 0; level < partition.values().size(); level++) {
                    cells.add(literal(partition, level));
                }
                BatchInsertion.run(
                        numbered,
                        session,
                        view -> "INSERT INTO " + store.tableName() + " SELECT " + cells + " FROM " + view);
                return measures.measure(store, id, measured, session);
            });
        }
    }

    interface Writing {
        Staged with(SegmentWriter writer) throws IOException;
    }

    /** The partitions that the rows of a table in the form of {@link #write(String, PartitionKey)} go to, in order. */
    List<PartitionKey> partitionsOf(Supplier<String> rows, PartitionKey staticValues) {
        List<Column> levels = table.partitionColumns()
                .subList(staticValues.values().size(), table.partitionColumns().size());
        if (levels.isEmpty()) {
            return List.of(staticValues);
        }
        long mostRead = Math.min(limits.valueOf(Limit.PARTITIONS_PER_TABLE), Integer.MAX_VALUE) + 1;
        List<PartitionKey> keys = session
                .rows(
                        "SELECT DISTINCT " + dynamicLevels(staticValues) + " FROM " + rows.get()
                                + " ORDER BY ALL LIMIT " + mostRead,
                        Column.typesOf(levels))
                .stream()
                .map(values -> dynamicKey(staticValues, levels, values))
                .toList();
        ProjectEdit.checkPartitionCount(keys.size(), limits);
        limits.check(
                Limit.PARTITIONS_PER_WORKER,
                keys.size(),
                allowed -> RuntimeErrors.partition(
                        "a single worker cannot output data to more than " + allowed + " partitions"));
        return keys;
    }

    private String dynamicLevels(PartitionKey staticValues) {
        return ScanSql.names(IntStream.range(
                table.columns().size(), table.writtenColumns(staticValues).size()));
    }

    private PartitionKey dynamicKey(PartitionKey staticValues, List<Column> levels, @Nullable Object[] row) {
        List<String> values = new ArrayList<>(staticValues.values());
        for (int i = 0; i < levels.size(); i++) {
            Column level = levels.get(i);
            Object value = row[i];
            values.add(PartitionKey.requireValue(
                    Objects.toString(value, ""),
                    level,
                    limits,
                    () -> RuntimeErrors.partition("invalid dynamic partition value: " + level.name() + "="
                            + Objects.toString(value, "NULL"))));
        }
        return new PartitionKey(values);
    }

    /** The source has columns {@code c0}, {@code c1}… for all but the static levels. */
    private String insertSql(String segmentAndOrdinal, PartitionKey staticValues, String source) {
        return "INSERT INTO " + store.tableName() + " SELECT " + cells(segmentAndOrdinal, staticValues, i -> "c" + i)
                + " FROM " + source;
    }

    private String cells(String segmentAndOrdinal, PartitionKey staticValues, IntFunction<String> sourceColumn) {
        StringJoiner values = new StringJoiner(", ").add(segmentAndOrdinal);
        int dataColumns = table.columns().size();
        int statics = staticValues.values().size();
        for (int i = 0; i < store.columns().size(); i++) {
            int level = i - dataColumns;
            values.add(
                    level >= 0 && level < statics
                            ? literal(staticValues, level)
                            : sourceColumn.apply(level < 0 ? i : i - statics));
        }
        return values.toString();
    }

    private String literal(PartitionKey partition, int level) {
        DataType type = table.partitionColumns().get(level).type();
        return DuckLiterals.of(partition.typedValue(level, type), type);
    }

    private interface Insertion<E extends Exception> {
        void run(long firstSegmentId) throws E;
    }

    private interface MeasuredInsertion<E extends Exception> {
        /** Gives the segments that got rows. */
        List<Segment> run(long firstSegmentId) throws E;
    }

    private <E extends Exception> Staged stage(List<PartitionKey> keys, Insertion<E> insertion) throws E {
        return stageMeasured(keys, first -> {
            insertion.run(first);
            return measures.measure(store, first, first + keys.size() - 1, session);
        });
    }

    /** Gives each partition a segment id, in order, and has the insertion fill them. */
    private <E extends Exception> Staged stageMeasured(List<PartitionKey> keys, MeasuredInsertion<E> insertion)
            throws E {
        if (keys.isEmpty()) {
            return Staged.nothing();
        }
        long first;
        Hold hold;
        try (Hold writable = storage.pin(store)) {
            first = storage.allocate(store, keys.size(), session);
            hold = storage.pin(LongStream.range(first, first + keys.size())
                    .mapToObj(id -> new Segment(store, id, 0, Map.of()))
                    .toList());
        }
        boolean staged = false;
        try {
            Map<PartitionKey, List<Segment>> segments = new LinkedHashMap<>();
            keys.forEach(key -> segments.put(key, List.of()));
            for (Segment segment : insertion.run(first)) {
                segments.put(keys.get((int) (segment.id() - first)), List.of(segment));
            }
            staged = true;
            return new Staged(segments, hold);
        } finally {
            if (!staged) {
                hold.close();
            }
        }
    }
}
