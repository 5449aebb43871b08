package dev.mincompute.server.warehouse;

import dev.mincompute.server.rows.ArrowBatch;
import dev.mincompute.server.rows.RowSink;
import java.util.BitSet;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.vector.BigIntVector;
import org.jspecify.annotations.Nullable;

/** Marks the rows whose file and ordinal it is given as deleted. */
final class Marking implements RowSink {
    private final Map<Long, BitSet> byFile;
    private boolean allNew = true;
    private long file = -1;
    private BitSet marks = new BitSet();

    Marking(Map<Long, BitSet> byFile) {
        this.byFile = byFile;
    }

    /** Whether no row had been marked already. */
    boolean allNew() {
        return allNew;
    }

    @Override
    public void accept(@Nullable Object[] row) {
        mark((Long) Objects.requireNonNull(row[0]), (Long) Objects.requireNonNull(row[1]));
    }

    @Override
    public void acceptAll(ArrowBatch batch) {
        BigIntVector files = (BigIntVector) batch.vectors().getVector(0);
        BigIntVector ordinals = (BigIntVector) batch.vectors().getVector(1);
        for (int row = 0; row < batch.vectors().getRowCount(); row++) {
            mark(BigIntVector.get(files.getDataBuffer(), row), BigIntVector.get(ordinals.getDataBuffer(), row));
        }
    }

    private void mark(long rowFile, long ordinal) {
        if (rowFile != file) {
            file = rowFile;
            marks = byFile.computeIfAbsent(rowFile, unmarked -> new BitSet());
        }
        allNew &= !marks.get((int) ordinal);
        marks.set((int) ordinal);
    }
}
