package dev.mincompute.server.rows;

import org.apache.arrow.vector.FieldVector;

/** Which values of a vector are not NULL, without the vector's checks on each access. */
public final class Validity {
    private final byte[] bits;

    public Validity(FieldVector vector) {
        bits = HeapCopies.bytes(vector.getValidityBuffer(), bytesFor(vector.getValueCount()));
    }

    public static int bytesFor(int count) {
        return (count + Byte.SIZE - 1) / Byte.SIZE;
    }

    public static boolean isSet(byte[] bits, int row) {
        return ((bits[row >> 3] >> (row & 7)) & 1) != 0;
    }

    public boolean isSet(int row) {
        return isSet(bits, row);
    }
}
