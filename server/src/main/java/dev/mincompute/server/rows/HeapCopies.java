package dev.mincompute.server.rows;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;

/**
 * Copies Arrow's buffers to arrays and back. A loop over an array is fast in a young JVM too, where each access to a
 * vector or buffer is a chain of calls.
 */
public final class HeapCopies {
    private HeapCopies() {}

    public static byte[] bytes(ArrowBuf buffer, int count) {
        byte[] values = new byte[count];
        buffer.getBytes(0, values);
        return values;
    }

    public static short[] shorts(ArrowBuf buffer, int count) {
        short[] values = new short[count];
        view(buffer, (long) count * Short.BYTES).asShortBuffer().get(values);
        return values;
    }

    public static int[] ints(ArrowBuf buffer, int count) {
        int[] values = new int[count];
        view(buffer, (long) count * Integer.BYTES).asIntBuffer().get(values);
        return values;
    }

    public static long[] longs(ArrowBuf buffer, int count) {
        long[] values = new long[count];
        view(buffer, (long) count * Long.BYTES).asLongBuffer().get(values);
        return values;
    }

    /** Where each text or list of a vector starts, and where the last ends. */
    public static int[] offsets(FieldVector vector) {
        // An empty vector may have no buffers at all.
        return vector.getValueCount() == 0 ? new int[1] : ints(vector.getOffsetBuffer(), vector.getValueCount() + 1);
    }

    /** Moves the offsets in place. */
    public static int[] plus(int[] offsets, int distance) {
        for (int i = 0; i < offsets.length; i++) {
            offsets[i] += distance;
        }
        return offsets;
    }

    /** The caller closes the buffer, here and below. */
    public static ArrowBuf buffer(byte[] values, int count, BufferAllocator memory) {
        ArrowBuf buffer = full(count, memory);
        buffer.setBytes(0, values, 0, count);
        return buffer;
    }

    public static ArrowBuf buffer(short[] values, int count, BufferAllocator memory) {
        ArrowBuf buffer = full((long) count * Short.BYTES, memory);
        view(buffer, buffer.writerIndex()).asShortBuffer().put(values, 0, count);
        return buffer;
    }

    public static ArrowBuf buffer(int[] values, int count, BufferAllocator memory) {
        ArrowBuf buffer = full((long) count * Integer.BYTES, memory);
        view(buffer, buffer.writerIndex()).asIntBuffer().put(values, 0, count);
        return buffer;
    }

    public static ArrowBuf buffer(long[] values, int count, BufferAllocator memory) {
        ArrowBuf buffer = full((long) count * Long.BYTES, memory);
        view(buffer, buffer.writerIndex()).asLongBuffer().put(values, 0, count);
        return buffer;
    }

    /** The first bytes of a buffer, not copied. */
    public static ByteBuffer view(ArrowBuf buffer, long length) {
        return buffer.nioBuffer(0, Math.toIntExact(length)).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static ArrowBuf full(long length, BufferAllocator memory) {
        return memory.buffer(length).writerIndex(length);
    }
}
