package dev.mincompute.server.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.primitives.ImmutableIntArray;
import dev.mincompute.server.rows.Utf8Bytes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Whole lines of UTF-8 text. A line ends in LF, CRLF or CR. */
final class LineBlock {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final long EACH_BYTE = 0x0101010101010101L;

    private final byte[] bytes;
    private final ImmutableIntArray bounds;

    /** Unless the bytes are the last of their file, what follows the last certain line end is left out. */
    LineBlock(byte[] bytes, int length, boolean last) {
        ImmutableIntArray.Builder found = ImmutableIntArray.builder().add(0);
        for (int i = nextBreak(bytes, 0, length); i < length - 1; i = nextBreak(bytes, i + 1, length)) {
            if (bytes[i] == '\n' || bytes[i + 1] != '\n') {
                found.add(i + 1);
            }
        }
        if (last && length > 0) {
            found.add(length);
        }
        this.bytes = bytes;
        this.bounds = found.build();
    }

    /** The position of the next LF or CR, or the end. Eight bytes are passed at once if all are above CR. */
    static int nextBreak(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end) {
            if (at + Long.BYTES <= end && isAboveReturn((long) WORDS.get(bytes, at))) {
                at += Long.BYTES;
                continue;
            }
            for (int wordEnd = Math.min(at + Long.BYTES, end); at < wordEnd; at++) {
                if (bytes[at] == '\n' || bytes[at] == '\r') {
                    return at;
                }
            }
        }
        return end;
    }

    private static boolean isAboveReturn(long word) {
        return ((word - EACH_BYTE * ('\r' + 1)) & ~word & (EACH_BYTE << 7)) == 0;
    }

    int lineCount() {
        return bounds.length() - 1;
    }

    int byteCount() {
        return bounds.get(lineCount());
    }

    /** All of the lines. They are not to be changed, and may be followed by other bytes. */
    byte[] bytes() {
        return bytes;
    }

    /** If so, it is well-formed UTF-8. */
    boolean isPlainText() {
        return Utf8Bytes.arePlain(bytes, 0, byteCount());
    }

    int start(int line) {
        return bounds.get(line);
    }

    /** The position of the line's ending. */
    int endOfText(int line) {
        int end = end(line);
        while (end > start(line) && (bytes[end - 1] == '\n' || bytes[end - 1] == '\r')) {
            end--;
        }
        return end;
    }

    /** The position after the line's ending. */
    int end(int line) {
        return bounds.get(line + 1);
    }

    /** Whether the line holds these bytes, and nothing else but blanks. */
    boolean holdsOnly(int line, int start, int end) {
        return end <= end(line) && isBlank(bounds.get(line), start) && isBlank(end, end(line));
    }

    private boolean isBlank(int start, int end) {
        int at = start;
        while (at < end && " \t\r\n".indexOf(bytes[at]) >= 0) {
            at++;
        }
        return at == end;
    }

    /** The line with its ending. */
    String text(int line) {
        int start = bounds.get(line);
        int length = bounds.get(line + 1) - start;
        if (!Utf8.isWellFormed(bytes, start, length)) {
            throw LoadException.notText(UTF_8);
        }
        return new String(bytes, start, length, UTF_8);
    }
}
