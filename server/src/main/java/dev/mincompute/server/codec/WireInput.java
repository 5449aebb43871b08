package dev.mincompute.server.codec;

import dev.mincompute.server.error.ApiException;
import dev.mincompute.server.error.TunnelErrors;
import java.io.IOException;
import java.io.InputStream;

/** Reads protobuf's primitives. Input that ends inside one is malformed. */
final class WireInput {
    private final InputStream source;
    private byte[] buffer = new byte[32 * 1024];
    private int position;
    private int limit;

    WireInput(InputStream source) {
        this.source = source;
    }

    boolean atEnd() throws IOException {
        if (position == limit) {
            refill(1);
        }
        return position == limit;
    }

    long readVarint() throws IOException {
        if (limit - position < WireOutput.MAX_VARINT_BYTES) {
            refill(WireOutput.MAX_VARINT_BYTES);
        }
        byte[] bytes = buffer;
        int at = position;
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            if (at == limit) {
                throw cutShort();
            }
            byte next = bytes[at++];
            value |= (long) (next & 0x7F) << shift;
            if (next >= 0) {
                position = at;
                return value;
            }
        }
        throw TunnelErrors.malformedData("A varint is longer than ten bytes.");
    }

    long readZigzag() throws IOException {
        long encoded = readVarint();
        return (encoded >>> 1) ^ -(encoded & 1);
    }

    long readLittleEndian(int count) throws IOException {
        int start = take(count);
        long value = 0;
        for (int i = count - 1; i >= 0; i--) {
            value = (value << Byte.SIZE) | (buffer[start + i] & 0xFF);
        }
        return value;
    }

    /** Passes so many bytes, and tells where they lie in the {@link #buffer} until the next read. */
    int take(int count) throws IOException {
        if (limit - position < count && !refill(count)) {
            throw cutShort();
        }
        position += count;
        return position - count;
    }

    byte[] buffer() {
        return buffer;
    }

    /** Reads until so many bytes are in the buffer, or tells that the input has ended. */
    private boolean refill(int wanted) throws IOException {
        byte[] earlier = buffer;
        buffer = wanted > earlier.length ? new byte[wanted] : earlier;
        System.arraycopy(earlier, position, buffer, 0, limit - position);
        limit -= position;
        position = 0;
        int count = 0;
        while (limit < wanted && count >= 0) {
            count = source.read(buffer, limit, buffer.length - limit);
            limit += Math.max(count, 0);
        }
        return limit >= wanted;
    }

    private static ApiException cutShort() {
        return TunnelErrors.malformedData("The stream ends before its footer.");
    }
}
