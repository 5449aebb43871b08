package dev.mincompute.server.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mincompute.server.rows.HeapCopies;
import dev.mincompute.server.rows.Validity;
import java.util.BitSet;
import org.apache.arrow.vector.VarCharVector;
import org.jspecify.annotations.Nullable;

/** A copy of a vector of text. Rows that wait as a few arrays cost the collector far less than as strings. */
final class TextColumn {
    private final byte[] bytes;
    private final int[] offsets;
    private final Validity present;

    TextColumn(VarCharVector vector) {
        int count = vector.getValueCount();
        offsets = HeapCopies.offsets(vector);
        bytes = HeapCopies.bytes(vector.getDataBuffer(), offsets[count]);
        present = new Validity(vector);
    }

    @Nullable
    String get(int row) {
        return present.isSet(row) ? new String(bytes, offsets[row], offsets[row + 1] - offsets[row], UTF_8) : null;
    }

    /** Adds the rows whose text holds a line break. */
    void findLineBreaks(BitSet rows) {
        int row = 0;
        for (int at = LineBlock.nextBreak(bytes, 0, bytes.length);
                at < bytes.length;
                at = LineBlock.nextBreak(bytes, at + 1, bytes.length)) {
            while (offsets[row + 1] <= at) {
                row++;
            }
            rows.set(row);
        }
    }
}
