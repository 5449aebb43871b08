package dev.mincompute.server.rows;

import static dev.mincompute.server.rows.StoredCells.MOST_DIGITS_IN_LONG;

import com.google.common.math.LongMath;
import dev.mincompute.sql.types.DataType;

/** Turns a DECIMAL's text into the two halves of its 128 bits and back, several times faster than BigDecimal. */
public final class DecimalDigits {
    /** Five groups of digits, a point and a sign. */
    public static final int MOST_BYTES = 47;

    private static final int GROUP_DIGITS = 9;
    private static final long GROUP = 1_000_000_000;
    private static final long LOW_BITS = 0xFFFF_FFFFL;

    private DecimalDigits() {}

    /** Reads plain text of up to 18 digits that the type holds without rounding. For any other it gives false. */
    public static boolean parse(byte[] text, int start, int length, DataType type, long[] halves, int at) {
        int end = start + length;
        boolean negative = length > 0 && text[start] == '-';
        int first = negative ? start + 1 : start;
        int point = end;
        long digits = 0;
        for (int i = first; i < end; i++) {
            int digit = text[i] - '0';
            if (digit >= 0 && digit <= 9) {
                digits = digits * 10 + digit;
            } else if (text[i] == '.' && point == end) {
                point = i;
            } else {
                return false;
            }
        }
        int whole = point - first;
        int fraction = Math.max(0, end - point - 1);
        int zeros = type.scale() - fraction;
        if (whole == 0
                || whole > type.integerDigits()
                || whole + fraction > MOST_DIGITS_IN_LONG
                || zeros < 0
                || zeros > MOST_DIGITS_IN_LONG) {
            return false;
        }
        long signed = negative ? -digits : digits;
        long factor = LongMath.pow(10, zeros);
        halves[at] = signed * factor;
        halves[at + 1] = Math.multiplyHigh(signed, factor);
        return true;
    }

    /** Writes the number without trailing zeros, so that it ends with the array, and gives its start. */
    public static int format(long low, long high, int scale, byte[] text) {
        boolean negative = high < 0;
        long restLow = negative ? -low : low;
        long restHigh = negative ? ~high + (low == 0 ? 1 : 0) : high;
        int at = text.length;
        int written = 0;
        do {
            long middle = ((restHigh % GROUP) << Integer.SIZE) | (restLow >>> Integer.SIZE);
            long last = ((middle % GROUP) << Integer.SIZE) | (restLow & LOW_BITS);
            restHigh /= GROUP;
            restLow = ((middle / GROUP) << Integer.SIZE) | (last / GROUP);
            boolean isLastGroup = (restLow | restHigh) == 0;
            int group = (int) (last % GROUP);
            for (int i = 0; isLastGroup ? group != 0 || written <= scale : i < GROUP_DIGITS; i++) {
                if (written == scale && at < text.length) {
                    text[--at] = '.';
                }
                int digit = group % 10;
                if (digit != 0 || written >= scale || at < text.length) {
                    text[--at] = (byte) ('0' + digit);
                }
                group /= 10;
                written++;
            }
        } while ((restLow | restHigh) != 0);
        if (negative) {
            text[--at] = '-';
        }
        return at;
    }
}
