package dev.mincompute.server.codec;

import java.io.IOException;
import java.io.OutputStream;

/** Writes protobuf's primitives. */
final class WireOutput {
    static final int MAX_VARINT_BYTES = 10;

    private final OutputStream target;
    private final byte[] buffer = new byte[32 * 1024];
    private int position;

    WireOutput(OutputStream target) {
        this.target = target;
    }

    void writeVarint(long value) throws IOException {
        reserve(MAX_VARINT_BYTES);
        byte[] bytes = buffer;
        int at = position;
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            bytes[at++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[at] = (byte) rest;
        position = at + 1;
    }

    void writeZigzag(long value) throws IOException {
        writeVarint((value << 1) ^ (value >> 63));
    }

    void writeLittleEndian(long value, int bytes) throws IOException {
        reserve(bytes);
        for (int i = 0; i < bytes; i++) {
            buffer[position++] = (byte) (value >>> (i * Byte.SIZE));
        }
    }

    void writeBytes(byte[] bytes, int start, int length) throws IOException {
        reserve(length);
        if (length > buffer.length) {
            target.write(bytes, start, length);
        } else {
            System.arraycopy(bytes, start, buffer, position, length);
            position += length;
        }
    }

    /** Hands what is buffered to the target, without flushing the target. */
    void drain() throws IOException {
        target.write(buffer, 0, position);
        position = 0;
    }

    private void reserve(int bytes) throws IOException {
        if (buffer.length - position < bytes) {
            drain();
        }
    }
}
