package dev.mincompute.server.transfer;

import dev.mincompute.server.error.TunnelErrors;
import dev.mincompute.server.rows.BatchSource;
import dev.mincompute.server.rows.RowSource;
import dev.mincompute.server.rows.StoredCells;
import dev.mincompute.server.warehouse.KeyedBatch;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.catalog.TableDefinition;
import dev.mincompute.sql.settings.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/** Refuses rows that their table cannot take, so that the request that sent them fails and not a later commit. */
public final class RowChecks {
    private final TableDefinition table;
    private final PartitionKey staticValues;
    private final PartitionRules rules;
    private final Limits limits;
    private final int[] required;
    private final int width;
    private final Set<PartitionKey> partitions = new LinkedHashSet<>();
    /** For the levels of each row so far, as they were sent, their values in the types of their columns. */
    private final Map<List<@Nullable Object>, @Nullable Object[]> placed = new HashMap<>();

    private long dropped;

    RowChecks(TableDefinition table, PartitionKey staticValues, PartitionRules rules, Limits limits) {
        this.table = table;
        this.staticValues = staticValues;
        this.rules = rules;
        this.limits = limits;
        this.width = table.writtenColumns(staticValues).size();
        this.required = IntStream.range(0, table.columns().size())
                .filter(i -> !table.columns().get(i).nullable()
                        || isKey(table.columns().get(i)))
                .toArray();
    }

    /** Those of the rows so far, if they name their own. */
    Set<PartitionKey> partitions() {
        return partitions;
    }

    /** Gives the row's partition values the types of their columns, or tells that the row is dropped. */
    public boolean admit(@Nullable Object[] row) {
        if (namesPartitions() && !place(row)) {
            return false;
        }
        checkRequired(row);
        return true;
    }

    /** The rows that are admitted. Those that name their partitions are not to be had in bulk. */
    public RowSource over(RowSource rows) {
        return new RowSource() {
            @Override
            public @Nullable Object @Nullable [] next() throws IOException {
                @Nullable Object[] row;
                do {
                    row = rows.next();
                } while (row != null && !admit(row));
                return row;
            }

            @Override
            public Optional<BatchSource> batches() {
                return namesPartitions()
                        ? Optional.empty()
                        : rows.batches().map(batches -> batches.peek(RowChecks.this::checkRequired));
            }
        };
    }

    private boolean namesPartitions() {
        return width > table.columns().size();
    }

    private void checkRequired(VectorSchemaRoot batch) {
        for (int position : required) {
            FieldVector vector = batch.getVector(position);
            for (int row = vector.getNullCount() > 0 ? 0 : batch.getRowCount(); row < batch.getRowCount(); row++) {
                if (vector.isNull(row)) {
                    int index = row;
                    checkMayLack(
                            position,
                            at -> StoredCells.CELLS.valueAt(
                                    batch.getVector(at), index, KeyedBatch.APPENDED.get(at - width)));
                }
            }
        }
    }

    private void checkRequired(@Nullable Object[] row) {
        for (int position : required) {
            if (row[position] == null) {
                checkMayLack(position, at -> row[at]);
            }
        }
    }

    /** A row of a table with a key ends as {@link KeyedBatch#stage} says, and may set only some columns. */
    private void checkMayLack(int position, IntFunction<@Nullable Object> row) {
        Column column = table.columns().get(position);
        if (!table.isKeyed() || isKey(column) || sets(row.apply(width), (List<?>) row.apply(width + 1), column)) {
            throw TunnelErrors.malformedData("Column " + column.name() + " is NOT NULL, but a value is NULL.");
        }
    }

    private static boolean sets(@Nullable Object deletes, @Nullable List<?> listed, Column column) {
        return !Objects.equals(deletes, true)
                && (listed == null || listed.isEmpty() || listed.contains((long) column.id()));
    }

    private boolean isKey(Column column) {
        return table.primaryKey().contains(column.name());
    }

    private boolean place(@Nullable Object[] row) {
        int first = table.columns().size();
        List<@Nullable Object> sent = Arrays.asList(Arrays.copyOfRange(row, first, width));
        @Nullable Object[] typed = placed.get(sent);
        if (typed != null) {
            System.arraycopy(typed, 0, row, first, typed.length);
            return true;
        }
        if (!placeAnew(row)) {
            return false;
        }
        placed.put(sent, Arrays.copyOfRange(row, first, width));
        return true;
    }

    private boolean placeAnew(@Nullable Object[] row) {
        List<String> values = new ArrayList<>(staticValues.values());
        for (int i = table.columns().size(); i < width; i++) {
            Column level = table.partitionColumns().get(values.size());
            Object sent = row[i];
            Optional<String> value = Optional.ofNullable(sent)
                    .flatMap(present -> PartitionKey.checkedValue(present.toString(), level, limits));
            if (value.isEmpty()) {
                if (++dropped > rules.droppedRows()) {
                    throw TunnelErrors.malformedData(
                            "A value of the partition column " + level.name() + " is not valid.");
                }
                return false;
            }
            values.add(value.get());
            row[i] = new PartitionKey(values).typedValue(values.size() - 1, level.type());
        }
        if (partitions.add(new PartitionKey(values)) && partitions.size() > rules.partitions()) {
            throw TunnelErrors.invalidArgument(
                    "the rows name more than " + rules.partitions() + " partitions (DynamicPartitionLimit)");
        }
        return true;
    }
}
