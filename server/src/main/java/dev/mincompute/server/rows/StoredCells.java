package dev.mincompute.server.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Values;
import java.math.BigDecimal;
import java.time.Duration;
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
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** Moves values in and out of Arrow vectors that have the layout of {@link DuckTypes}. */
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

    private static Field field(String name, DataType type) {
        return switch (type.kind()) {
            case VOID -> field(name, DataType.BOOLEAN);
            case INTERVAL_YEAR_MONTH -> field(name, DataType.INT);
            case INTERVAL_DAY_TIME -> field(name, SECONDS);
            case DATETIME -> nullable(name, new ArrowType.Timestamp(TimeUnit.MICROSECOND, null));
            case TIMESTAMP, TIMESTAMP_NTZ -> commonField(name, MICROS_AND_NANOS, StoredCells::field);
            case STRUCT -> {
                List<String> byPosition = IntStream.range(0, type.children().size())
                        .mapToObj(i -> "f" + i)
                        .toList();
                yield commonField(name, DataType.struct(byPosition, type.children()), StoredCells::field);
            }
            default -> commonField(name, type, StoredCells::field);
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

    @Override
    protected void putScalar(ValueVector vector, int index, Object value, DataType type) {
        switch (type.kind()) {
            case INTERVAL_YEAR_MONTH -> put(vector, index, value, DataType.INT);
            case DECIMAL -> putDecimal((DecimalVector) vector, index, (BigDecimal) value);
            case INTERVAL_DAY_TIME -> put(vector, index, Values.seconds((Duration) value), SECONDS);
            case BINARY -> ((VarBinaryVector) vector).setSafe(index, (byte[]) value);
            case DATETIME -> ((TimeStampVector) vector).setSafe(index, DuckLiterals.epochMicroseconds((Instant) value));
            case TIMESTAMP, TIMESTAMP_NTZ -> {
                Instant instant = Values.instant(value);
                ((StructVector) vector).setIndexDefined(index);
                putScalar(child(vector, 0), index, instant, DataType.DATETIME);
                ((SmallIntVector) child(vector, 1)).setSafe(index, (int) DuckLiterals.extraNanoseconds(instant));
            }
            default -> ((VarCharVector) vector).setSafe(index, ((String) value).getBytes(UTF_8));
        }
    }

    /** Arrow's own way goes through a BigInteger and its bytes. */
    private static void putDecimal(DecimalVector vector, int index, BigDecimal value) {
        if (value.scale() == vector.getScale() && value.precision() <= MOST_DIGITS_IN_LONG) {
            vector.setSafe(index, value.scaleByPowerOfTen(vector.getScale()).longValueExact());
        } else {
            vector.setSafe(index, value);
        }
    }

    private static Instant instant(ValueVector microseconds, int index, int extraNanos) {
        long value = ((TimeStampVector) microseconds).get(index);
        return Instant.ofEpochSecond(value / 1_000_000, value % 1_000_000 * 1000 + extraNanos);
    }
}
