package dev.mincompute.server.rows;

import java.nio.ByteOrder;
import com.google.common.base.Utf8;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Checks long runs of text, most of which is ASCII. */
public final class Utf8Bytes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    public static final long HIGH_BITS = 0x8080808080808080L;

    private Utf8Bytes() {}

    /** Each run of bytes beyond ASCII must be well-formed by itself, and the rest is passed eight bytes at once. */
    public static boolean areWellFormed(byte[] bytes, int end) {
        int at = 0;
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
                at++;
            }
            if (!Utf8.isWellFormed(bytes, start, at - start)) {
                return false;
            }
        }
        return true;
    }
}
