package dev.mincompute.server.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.SmallIntVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** Reads Arrow vectors that have the layout of {@link DuckTypes}. {@link StoredColumn} fills them. */
public final class StoredCells extends ArrowCells {
    public static final StoredCells CELLS = new StoredCells();
    public static final int MOST_DIGITS_IN_LONG = 18;
    private static final DataType SECONDS = DataType.decimal(DataType.MAX_PRECISION, 9);
    private static final DataType MICROS_AND_NANOS =
            DataType.struct(List.of("t", "n"), List.of(DataType.DATETIME, DataType.SMALLINT));

    private StoredCells() {}

    /** The columns are named {@code c0}, {@code c1}…. */
    public static Schema schema(List<DataType> types) {
        return new Schema(IntStream.range(0, types.size())
                .mapToObj(i -> field("c" + i, types.get(i)))
                .toList());
    }

    /** The type whose layout this one has. */
    static DataType storedAs(DataType type) {
        return switch (type.kind()) {
            case VOID -> DataType.BOOLEAN;
            case INTERVAL_YEAR_MONTH -> DataType.INT;
            case INTERVAL_DAY_TIME -> SECONDS;
            case TIMESTAMP, TIMESTAMP_NTZ -> MICROS_AND_NANOS;
            default -> type;
        };
    }

    private static Field field(String name, DataType type) {
        return switch (type.kind()) {
            case DATETIME -> nullable(name, new ArrowType.Timestamp(TimeUnit.MICROSECOND, null));
            case STRUCT -> {
                List<String> byPosition = IntStream.range(0, type.children().size())
                        .mapToObj(i -> "f" + i)
                        .toList();
                yield commonField(name, DataType.struct(byPosition, type.children()), StoredCells::field);
            }
            default -> commonField(name, storedAs(type), StoredCells::field);
        };
    }

    @Override
    protected Object scalarAt(ValueVector vector, int index, DataType type) {
        return switch (type.kind()) {
            case TINYINT, SMALLINT, INT, BIGINT, INTERVAL_YEAR_MONTH -> ((BaseIntVector) vector).getValueAsLong(index);
            case INTERVAL_DAY_TIME -> Values.ofSeconds(((DecimalVector) vector).getObject(index));
            case STRING, VARCHAR, CHAR, JSON -> new String(((VarCharVector) vector).get(index), UTF_8);
            case DATE -> LocalDate.ofEpochDay(((DateDayVector) vector).get(index));
            case DATETIME -> instant(vector, index, 0);
            case TIMESTAMP, TIMESTAMP_NTZ ->
                Values.ofInstant(
                        instant(child(vector, 0), index, ((SmallIntVector) child(vector, 1)).get(index)), type);
            default -> vector.getObject(index);
        };
    }

    private static Instant instant(ValueVector microseconds, int index, int extraNanos) {
        long value = ((TimeStampVector) microseconds).get(index);
        return Instant.ofEpochSecond(value / 1_000_000, value % 1_000_000 * 1000 + extraNanos);
    }
}
