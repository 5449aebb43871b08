package dev.mincompute.server.codec;

import static dev.mincompute.server.rows.Utf8Bytes.HIGH_BITS;

import com.google.common.collect.Comparators;
import dev.mincompute.server.rows.HeapCopies;
import dev.mincompute.server.rows.Utf8Bytes;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.FieldVector;

/** Passes over the buffers of whole vectors. */
public final class Buffers {
    private static final int RUN_BYTES = 16 << 10;

    /** What the bytes of all of a vector's texts may be. */
    enum Text {
        ASCII,
        WITHOUT_ESCAPES,
        ANY
    }

    private Buffers() {}

    /** The next bytes, at most this many, which the source moves past. */
    static ByteBuffer take(ByteBuffer source, int most) {
        ByteBuffer part = source.slice(source.position(), Math.min(most, source.remaining()));
        source.position(source.position() + part.remaining());
        return part;
    }

    /** Whether the offsets are not negative and never fall, and no value is longer than this. */
    static boolean hasLengthsUpTo(FieldVector vector, long most) {
        int[] offsets = HeapCopies.offsets(vector);
        for (int i = 1; i < offsets.length; i++) {
            long length = (long) offsets[i] - offsets[i - 1];
            if (length < 0 || length > most) {
                return false;
            }
        }
        return offsets[0] >= 0;
    }

    /** Those of a slice may not. */
    static boolean startsAtZero(FieldVector vector) {
        return vector.getOffsetBuffer().getInt(0) == 0;
    }

    /** Whether each value is UTF-8 without escapes: it starts where a character does, and runs of values are well-formed together. */
    static boolean isUtf8(BaseVariableWidthVector vector) {
        int[] offsets = HeapCopies.offsets(vector);
        int first = 0;
        while (first < offsets.length - 1) {
            int found = Arrays.binarySearch(offsets, first + 1, offsets.length - 1, offsets[first] + RUN_BYTES);
            int end = found < 0 ? -found - 1 : found;
            byte[] run = new byte[offsets[end] - offsets[first]];
            vector.getDataBuffer().getBytes(offsets[first], run);
            if (!startCharacters(run, offsets, first, end) || !Utf8Bytes.arePlain(run, 0, run.length)) {
                return false;
            }
            first = end;
        }
        return true;
    }

    public static boolean mayHoldEscapes(BaseVariableWidthVector vector) {
        return textOf(vector) == Text.ANY;
    }

    static Text textOf(BaseVariableWidthVector vector) {
        int length = vector.getValueCount() == 0 ? 0 : vector.getStartOffset(vector.getValueCount());
        ByteBuffer bytes = HeapCopies.view(vector.getDataBuffer(), length);
        LongBuffer words = bytes.asLongBuffer();
        long[] run = new long[Math.min(RUN_BYTES / Long.BYTES, words.remaining() + 1)];
        for (int at = words.remaining() * Long.BYTES; at < length; at++) {
            run[0] = (run[0] << Byte.SIZE) | Byte.toUnsignedLong(bytes.get(at));
        }
        Text text = textOf(run, 1);
        while (words.hasRemaining()) {
            int count = Math.min(run.length, words.remaining());
            words.get(run, 0, count);
            text = Comparators.max(text, textOf(run, count));
        }
        return text;
    }

    /** In UTF-8 each escape of {@link Utf8Text} starts with F4, and nothing else starts with its bits 1111x1xx. */
    private static Text textOf(long[] words, int count) {
        long all = 0;
        long escapes = 0;
        for (int i = 0; i < count; i++) {
            long word = words[i];
            all |= word;
            escapes |= word & (word << 1) & (word << 2) & (word << 3) & (word << 5);
        }
        return (escapes & HIGH_BITS) != 0 ? Text.ANY : (all & HIGH_BITS) != 0 ? Text.WITHOUT_ESCAPES : Text.ASCII;
    }

    private static boolean startCharacters(byte[] run, int[] offsets, int first, int end) {
        for (int i = first; i < end; i++) {
            int at = offsets[i] - offsets[first];
            if (at < run.length && (run[at] & 0xC0) == 0x80) {
                return false;
            }
        }
        return true;
    }
}
