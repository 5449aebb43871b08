package dev.mincompute.sql.types;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Limits that no value of an expression passes, NULL aside. A DATETIME counts as its microseconds since 1970. */
public record Bounds(BigDecimal least, BigDecimal greatest) {
    private static final Set<Kind> KINDS =
            Set.of(Kind.TINYINT, Kind.SMALLINT, Kind.INT, Kind.BIGINT, Kind.DECIMAL, Kind.DOUBLE, Kind.DATETIME);

    public static boolean existFor(DataType type) {
        return KINDS.contains(type.kind());
    }

    /** Null unless both values are finite. */
    public static @Nullable Bounds between(@Nullable Object least, @Nullable Object greatest) {
        BigDecimal low = number(least);
        BigDecimal high = number(greatest);
        return low == null || high == null ? null : new Bounds(low, high);
    }

    public static Bounds within(BigDecimal magnitude) {
        return new Bounds(magnitude.negate(), magnitude);
    }

    public Bounds union(Bounds other) {
        return new Bounds(least.min(other.least), greatest.max(other.greatest));
    }

    public Bounds plus(Bounds other) {
        return new Bounds(least.add(other.least), greatest.add(other.greatest));
    }

    public Bounds minus(Bounds other) {
        return new Bounds(least.subtract(other.greatest), greatest.subtract(other.least));
    }

    public Bounds times(Bounds other) {
        return times(other.least).union(times(other.greatest));
    }

    public BigDecimal magnitude() {
        return least.abs().max(greatest.abs());
    }

    public boolean contains(Bounds other) {
        return least.compareTo(other.least) <= 0 && greatest.compareTo(other.greatest) >= 0;
    }

    /** The precision that a DECIMAL of this scale needs for the values. */
    public int digits(int scale) {
        return magnitude().setScale(scale, RoundingMode.UP).precision();
    }

    /** Whether an integer or DECIMAL type has room for the values. */
    public boolean fit(DataType type) {
        return type.is(Kind.DECIMAL)
                ? digits(type.scale()) <= type.storedPrecision()
                : magnitude().compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) <= 0
                        && Values.fits(magnitude().setScale(0, RoundingMode.UP).longValueExact(), type);
    }

    private Bounds times(BigDecimal factor) {
        BigDecimal one = least.multiply(factor);
        BigDecimal other = greatest.multiply(factor);
        return new Bounds(one.min(other), one.max(other));
    }

    private static @Nullable BigDecimal number(@Nullable Object value) {
        if (value instanceof Long integer) {
            return BigDecimal.valueOf(integer);
        }
        if (value instanceof Double real) {
            return Double.isFinite(real) ? new BigDecimal(real) : null;
        }
        if (value instanceof Instant instant) {
            return Values.seconds(Duration.between(Instant.EPOCH, instant)).movePointRight(6);
        }
        return value instanceof BigDecimal decimal ? decimal : null;
    }
}
