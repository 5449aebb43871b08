package dev.mincompute.server.warehouse;

import dev.mincompute.server.rows.HeapCopies;
import dev.mincompute.server.rows.Validity;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import dev.mincompute.sql.types.ValueWidths;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Takes the measures of {@link ColumnMeasures} from batches as they pass, which spares a query of the stored rows. */
final class BatchMeasures {
    private final List<DataType> types;
    private final long[] present;
    private final long[] bytes;
    private long rows;
    private long largestVector;

    /** The logical bytes of a vector's values from one position up to another. */
    private interface Weight {
        long of(int from, int to);
    }

    BatchMeasures(List<DataType> types) {
        this.types = types;
        this.present = new long[types.size()];
        this.bytes = new long[types.size()];
    }

    void add(VectorSchemaRoot batch) {
        int count = batch.getRowCount();
        rows += count;
        for (int column = 0; column < types.size(); column++) {
            FieldVector vector = batch.getVector(column);
            present[column] += count - vector.getNullCount();
            if (variesInWidth(column)) {
                long weight = weight(vector, types.get(column)).of(0, count);
                bytes[column] += weight;
                largestVector = Math.max(largestVector, weight);
            }
        }
    }

    long rows() {
        return rows;
    }

    /** No cell has more logical bytes. */
    long largestVector() {
        return largestVector;
    }

    /** The rows, and for each column its values that are not NULL and, if their width varies, their bytes. */
    LongStream numbers() {
        LongStream.Builder numbers = LongStream.builder().add(rows);
        for (int column = 0; column < types.size(); column++) {
            numbers.add(present[column]);
            if (variesInWidth(column)) {
                numbers.add(bytes[column]);
            }
        }
        return numbers.build();
    }

    private boolean variesInWidth(int column) {
        return ValueWidths.fixedBytes(types.get(column)).isEmpty();
    }

    /** What lies under a NULL is arbitrary, so the runs between NULLs are weighed. */
    private static Weight weight(FieldVector vector, DataType type) {
        Weight ofRun = weightOfRun(vector, type);
        if (vector.getNullCount() == 0) {
            return ofRun;
        }
        Validity validity = new Validity(vector);
        return (from, to) -> {
            long sum = 0;
            int start = from;
            for (int row = from; row <= to; row++) {
                if (row == to || !validity.isSet(row)) {
                    sum += start < row ? ofRun.of(start, row) : 0;
                    start = row + 1;
                }
            }
            return sum;
        };
    }

    private static Weight weightOfRun(FieldVector vector, DataType type) {
        OptionalInt fixed = ValueWidths.fixedBytes(type);
        if (fixed.isPresent()) {
            long width = fixed.getAsInt();
            return (from, to) -> (to - from) * width;
        }
        List<FieldVector> parts = vector.getChildrenFromFields();
        if (type.is(Kind.STRUCT)) {
            return IntStream.range(0, parts.size())
                    .mapToObj(i -> weight(parts.get(i), type.part(i)))
                    .collect(Collectors.collectingAndThen(Collectors.toList(), BatchMeasures::sum));
        }
        int[] offsets = HeapCopies.offsets(vector);
        if (!type.isNested()) {
            return (from, to) -> offsets[to] - offsets[from];
        }
        Weight elements = weight(parts.get(0), type.is(Kind.MAP) ? type.entry() : type.element());
        return (from, to) -> elements.of(offsets[from], offsets[to]);
    }

    private static Weight sum(List<Weight> fields) {
        return (from, to) ->
                fields.stream().mapToLong(field -> field.of(from, to)).sum();
    }
}
