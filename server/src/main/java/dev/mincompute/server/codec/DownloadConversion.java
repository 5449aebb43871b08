package dev.mincompute.server.codec;

import dev.mincompute.server.rows.HeapCopies;
import dev.mincompute.server.rows.StoredCells;
import dev.mincompute.sql.types.DataType;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** From the warehouse's vectors to a client's. */
final class DownloadConversion extends BatchConversion {

    private final ArrowWireCells cells = new ArrowWireCells(Long.MAX_VALUE);

    DownloadConversion(Schema wire, List<DataType> types, BufferAllocator memory) {
        super(StoredCells.CELLS, wire, types, memory);
    }

    @Override
    protected boolean addScalars(FieldVector vector, Field target, DataType type) {
        return switch (type.kind()) {
            case DATETIME, TIMESTAMP, TIMESTAMP_NTZ -> addTimes(vector, target);
            case CHAR -> false;
            default ->
                share(
                        vector,
                        vector.getField().getType().equals(target.getType())
                                && !(vector instanceof VarCharVector text && Buffers.mayHoldEscapes(text)));
        };
    }

    @Override
    protected void fill(FieldVector target, DataType type, int rows, IntFunction<@Nullable Object> value) {
        target.setInitialCapacity(rows);
        for (int row = 0; row < rows; row++) {
            cells.put(target, row, value.apply(row), type);
        }
        target.setValueCount(rows);
    }

    @Override
    protected boolean takesLists(ListVector vector, DataType type) {
        return true;
    }

    private boolean addTimes(FieldVector vector, Field target) {
        int count = vector.getValueCount();
        StoredTimes times = new StoredTimes(vector);
        if (target.getType() instanceof ArrowType.Struct) {
            add(vector);
            add(vector, newBuffer(memory -> HeapCopies.buffer(times.seconds(), count, memory)));
            add(vector, newBuffer(memory -> HeapCopies.buffer(times.nanos(), count, memory)));
            return true;
        }
        Optional<long[]> ticks = times.ticks(ArrowMapping.ticksPerSecond(target));
        ticks.ifPresent(values -> add(vector, newBuffer(memory -> HeapCopies.buffer(values, count, memory))));
        return ticks.isPresent();
    }
}
