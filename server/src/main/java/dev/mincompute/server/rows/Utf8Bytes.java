package dev.mincompute.server.rows;

import com.google.common.base.Utf8;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Checks text, most of which is ASCII. */
public final class Utf8Bytes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    public static final long HIGH_BITS = 0x8080808080808080L;

    /** The first byte of each escape of {@link Utf8Text}. */
    private static final byte ESCAPE_START = (byte) 0xF4;

    private Utf8Bytes() {}

    /**
     * Whether the bytes are UTF-8 and surely need no escape. Each run of bytes beyond ASCII is checked by itself, and the rest
     * is passed eight bytes at once.
     */
    public static boolean arePlain(byte[] bytes, int first, int end) {
        int at = first;
        while (at < end) {
            if (at + Long.BYTES <= end && ((long) WORDS.get(bytes, at) & HIGH_BITS) == 0) {
                at += Long.BYTES;
                continue;
            }
            while (at < end && bytes[at] >= 0) {
                at++;
            }
            int start = at;
            while (at < end && bytes[at] < 0) {
                if (bytes[at++] == ESCAPE_START) {
                    return false;
                }
            }
            if (at > start && !Utf8.isWellFormed(bytes, start, at - start)) {
                return false;
            }
        }
        return true;
    }
}
