package dev.mincompute.server.codec;

import dev.mincompute.server.rows.ArrowCells;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Lays batches out as another peer wants them. A column goes over whole, sharing its buffers, if a pass over them shows
 * that no cell needs attention. Otherwise it goes cell by cell, so only the cells know how to escape and to refuse.
 */
abstract class BatchConversion implements AutoCloseable {
    private final ArrowCells from;
    private final List<DataType> types;
    private final BufferAllocator memory;
    private final VectorSchemaRoot filled;
    private final List<ArrowFieldNode> nodes = new ArrayList<>();
    private final List<ArrowBuf> buffers = new ArrayList<>();
    private final List<ArrowBuf> made = new ArrayList<>();

    BatchConversion(ArrowCells from, Schema target, List<DataType> types, BufferAllocator memory) {
        this.from = from;
        this.types = types;
        this.memory = memory;
        this.filled = VectorSchemaRoot.create(target, memory);
    }

    /** The caller closes the result. */
    final ArrowRecordBatch convert(VectorSchemaRoot batch, int rows) {
        try {
            for (int column = 0; column < types.size(); column++) {
                int nodesBefore = nodes.size();
                int buffersBefore = buffers.size();
                FieldVector target = filled.getVector(column);
                if (!addWhole(batch.getVector(column), target.getField(), types.get(column))) {
                    nodes.subList(nodesBefore, nodes.size()).clear();
                    buffers.subList(buffersBefore, buffers.size()).clear();
                    addCells(batch.getVector(column), target, types.get(column), rows);
                }
            }
            return new ArrowRecordBatch(rows, List.copyOf(nodes), List.copyOf(buffers));
        } finally {
            nodes.clear();
            buffers.clear();
            made.forEach(ArrowBuf::close);
            made.clear();
            filled.clear();
        }
    }

    @Override
    public final void close() {
        filled.close();
    }

    /** Adds a vector of a kind without parts, by {@link #share} or {@link #add}, or tells that its cells are needed. */
    protected abstract boolean addScalars(FieldVector vector, Field target, DataType type);

    protected abstract void fill(FieldVector target, DataType type, int rows, IntFunction<@Nullable Object> value);

    /** Whether the offsets and entries of an ARRAY, MAP or VECTOR can be taken as they are. */
    protected abstract boolean takesLists(ListVector vector, DataType type);

    /** Adds the vector's own buffers, without those of its parts, if the condition holds. */
    protected final boolean share(FieldVector vector, boolean condition) {
        if (condition) {
            nodes.add(new ArrowFieldNode(vector.getValueCount(), vector.getNullCount()));
            buffers.addAll(vector.getFieldBuffers());
        }
        return condition;
    }

    /** Adds a vector that is NULL where the given one is, with the buffers that follow its validity. */
    protected final void add(FieldVector nullsLike, ArrowBuf... values) {
        nodes.add(new ArrowFieldNode(nullsLike.getValueCount(), nullsLike.getNullCount()));
        buffers.add(nullsLike.getFieldBuffers().get(0));
        buffers.addAll(List.of(values));
    }

    /** A buffer that lasts until the batch is made. */
    protected final ArrowBuf newBuffer(Function<BufferAllocator, ArrowBuf> make) {
        ArrowBuf buffer = make.apply(memory);
        made.add(buffer);
        return buffer;
    }

    private boolean addWhole(FieldVector vector, Field target, DataType type) {
        // An empty vector may have no buffers at all.
        if (vector.getValueCount() == 0) {
            return false;
        }
        if (!type.isNested()) {
            return addScalars(vector, target, type);
        }
        List<DataType> parts = type.is(Kind.MAP) ? List.of(type.entry()) : type.children();
        boolean whole = share(vector, !(vector instanceof ListVector lists) || takesLists(lists, type));
        for (int i = 0; whole && i < parts.size(); i++) {
            whole = addWhole(
                    vector.getChildrenFromFields().get(i), target.getChildren().get(i), parts.get(i));
        }
        return whole;
    }

    private void addCells(FieldVector vector, FieldVector target, DataType type, int rows) {
        fill(target, type, rows, row -> from.valueAt(vector, row, type));
        shareWithParts(target);
    }

    private void shareWithParts(FieldVector vector) {
        share(vector, true);
        vector.getChildrenFromFields().forEach(this::shareWithParts);
    }
}
