package dev.mincompute.server.rows;

import com.google.common.base.Utf8;
import java.nio.IntBuffer;
import java.sql.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BitVectorHelper;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** Copies batches end to end into one, a buffer at a time. Their offsets must start at 0. */
public final class BatchJoin {
    private final List<ArrowRecordBatch> batches;
    private final BufferAllocator memory;
    private final List<ArrowFieldNode> nodes = new ArrayList<>();
    private final List<ArrowBuf> buffers = new ArrayList<>();

    private BatchJoin(List<ArrowRecordBatch> batches, BufferAllocator memory) {
        this.batches = batches;
        this.memory = memory;
    }

    /** The caller closes the result, and the batches too. */
    public static ArrowRecordBatch of(List<ArrowRecordBatch> batches, Schema schema, BufferAllocator memory) {
        BatchJoin join = new BatchJoin(batches, memory);
        int[] rows = batches.stream().mapToInt(ArrowRecordBatch::getLength).toArray();
        try {
            schema.getFields().forEach(field -> join.add(field, rows));
            return new ArrowRecordBatch(sum(rows), join.nodes, join.buffers);
        } finally {
            join.buffers.forEach(ArrowBuf::close);
        }
    }

    /** Another batch of the same buffers, which is closed on its own. */
    public static ArrowRecordBatch share(ArrowRecordBatch batch) {
        return new ArrowRecordBatch(batch.getLength(), batch.getNodes(), batch.getBuffers());
    }

    /** Takes so many values of each batch. A batch lists the nodes and buffers of each vector before its parts'. */
    private void add(Field field, int[] counts) {
        int total = sum(counts);
        nodes.add(new ArrowFieldNode(total, BitVectorHelper.getNullCount(addBits(counts), total)));
        int[] parts = counts;
        switch (field.getType().getTypeID()) {
            case Struct -> {}
            case Bool -> addBits(counts);
            case List, Map -> parts = addOffsets(counts);
            case Utf8, Binary -> addValues(addOffsets(counts), 1);
            default -> addValues(counts, ArrowCells.bytesPerValue(field));
        }
        for (Field part : field.getChildren()) {
            add(part, parts);
        }
    }

    private ArrowBuf addBits(int[] counts) {
        int length = Validity.bytesFor(sum(counts));
        byte[] joined = new byte[length + 1];
        int position = 0;
        for (int batch = 0; batch < counts.length; batch++) {
            byte[] bits = HeapCopies.bytes(next(batch), Validity.bytesFor(counts[batch]));
            int wholeBytes = position % Byte.SIZE == 0 ? counts[batch] / Byte.SIZE : 0;
            System.arraycopy(bits, 0, joined, position / Byte.SIZE, wholeBytes);
            position += wholeBytes * Byte.SIZE;
            for (int i = wholeBytes; i < bits.length; i++) {
                int taken = Math.min(Byte.SIZE, counts[batch] - i * Byte.SIZE);
                int shifted = (bits[i] & ((1 << taken) - 1)) << (position & 7);
                joined[position >> 3] |= (byte) shifted;
                joined[(position >> 3) + 1] = (byte) (shifted >> Byte.SIZE);
                position += taken;
            }
        }
        ArrowBuf buffer = HeapCopies.buffer(joined, length, memory);
        buffers.add(buffer);
        return buffer;
    }

    /** Gives the number of elements, or of bytes, that each batch's values have. */
    private int[] addOffsets(int[] counts) {
        int[] sizes = new int[counts.length];
        ArrowBuf joined = memory.buffer((sum(counts) + 1L) * Integer.BYTES);
        try {
            joined.writerIndex((sum(counts) + 1L) * Integer.BYTES);
            IntBuffer target =
                    HeapCopies.view(joined, joined.writerIndex()).asIntBuffer().put(0);
            int start = 0;
            for (int batch = 0; batch < counts.length; batch++) {
                if (counts[batch] > 0) {
                    int[] offsets = HeapCopies.ints(next(batch), counts[batch] + 1);
                    sizes[batch] = offsets[counts[batch]];
                    target.put(HeapCopies.plus(offsets, start), 1, counts[batch]);
                    start += sizes[batch];
                }
            }
            return sizes;
        } finally {
            buffers.add(joined);
        }
    }

    private void addValues(int[] counts, int width) {
        ArrowBuf joined = memory.buffer((long) sum(counts) * width);
        try {
            for (int batch = 0; batch < counts.length; batch++) {
                long length = (long) counts[batch] * width;
                joined.setBytes(joined.writerIndex(), next(batch), 0, length);
                joined.writerIndex(joined.writerIndex() + length);
            }
        } finally {
            buffers.add(joined);
        }
    }

    /** The batch's part of the buffer that is being made. */
    private ArrowBuf next(int batch) {
        return batches.get(batch).getBuffers().get(buffers.size());
    }

    private static int sum(int[] counts) {
        return Arrays.stream(counts).sum();
    }
}
