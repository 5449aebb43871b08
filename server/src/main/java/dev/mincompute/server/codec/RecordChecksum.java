package dev.mincompute.server.codec;

import java.util.zip.CRC32C;

/** The CRC-32C of little-endian values. They are gathered first, since the JDK is fast only on runs of bytes. */
final class RecordChecksum {
    private static final int PENDING_BYTES = 4096;

    private final CRC32C crc = new CRC32C();
    private final byte[] pending = new byte[PENDING_BYTES];
    private int length;

    void addByte(int value) {
        int at = reserve(1);
        pending[at] = (byte) value;
    }

    void addInt(int value) {
        int at = reserve(Integer.BYTES);
        byte[] bytes = pending;
        bytes[at] = (byte) value;
        bytes[at + 1] = (byte) (value >> 8);
        bytes[at + 2] = (byte) (value >> 16);
        bytes[at + 3] = (byte) (value >> 24);
    }

    void addLong(long value) {
        addInt((int) value);
        addInt((int) (value >> Integer.SIZE));
    }

    void addBytes(byte[] bytes, int start, int count) {
        if (count <= PENDING_BYTES) {
            System.arraycopy(bytes, start, pending, reserve(count), count);
        } else {
            flush();
            crc.update(bytes, start, count);
        }
    }

    /** The checksum of what was added since the last call. */
    int take() {
        flush();
        int value = (int) crc.getValue();
        crc.reset();
        return value;
    }

    /** Gives the place for so many bytes. */
    private int reserve(int count) {
        if (length + count > PENDING_BYTES) {
            flush();
        }
        length += count;
        return length - count;
    }

    private void flush() {
        crc.update(pending, 0, length);
        length = 0;
    }
}
