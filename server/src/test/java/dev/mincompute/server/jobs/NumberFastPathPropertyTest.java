package dev.mincompute.server.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import dev.mincompute.sql.settings.Limits;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Casts and quotients that DuckDB runs on columns give what Java's exact arithmetic gives. */
class NumberFastPathPropertyTest {
    private static final int VALUES = 1500;

    private final Random random = new Random(Long.getLong("mincompute.seed", 20_270_102));
    private final ScriptSession session = new ScriptSession(null, Limits.SERVICE);

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 7, 11})
    void aDoubleRoundsAsItsShortestTextDoes(int scale) {
        List<Double> numbers =
                Stream.generate(() -> nearATie(scale)).limit(VALUES).toList();
        assertThat(cast(numbers, "CAST(CAST(s AS DOUBLE) AS DECIMAL(30, " + scale + "))"))
                .map(text -> new BigDecimal(text.replace("\"", "")).setScale(scale))
                .isEqualTo(numbers.stream()
                        .map(number -> BigDecimal.valueOf(number).setScale(scale, RoundingMode.HALF_UP))
                        .toList());
    }

    @Test
    void digitsGiveTheirInteger() {
        List<String> texts = Stream.generate(() -> (random.nextBoolean() ? "-" : "")
                        + "0".repeat(random.nextInt(3))
                        + (random.nextLong() >>> (1 + random.nextInt(63))))
                .limit(VALUES)
                .toList();
        assertThat(cast(texts, "CAST(s AS BIGINT)"))
                .map(Long::valueOf)
                .isEqualTo(texts.stream().map(Long::valueOf).toList());
    }

    @ParameterizedTest
    @CsvSource({
        "18, 2, 18, 2",
        "18, 2, 19, 0",
        "5, 2, 3, 0",
        "9, 0, 4, 4",
        "12, 11, 16, 1",
        "38, 18, 38, 18",
        "38, 4, 10, 3"
    })
    void aQuotientIsRoundedHalfUp(int precision, int scale, int divisorPrecision, int divisorScale) {
        List<List<BigDecimal>> pairs = Stream.generate(
                        () -> List.of(nonZero(precision, scale), nonZero(divisorPrecision, divisorScale)))
                .limit(VALUES)
                .toList();
        String quotient =
                "CAST(split_part(s, ':', 1) AS DECIMAL(%d, %d)) / CAST(split_part(s, ':', 2) AS DECIMAL(%d, %d))"
                        .formatted(precision, scale, divisorPrecision, divisorScale);
        int quotientScale = Math.min(18, Math.max(6, scale + divisorPrecision + 1));
        List<String> texts = pairs.stream()
                .map(pair -> pair.get(0).toPlainString() + ":" + pair.get(1).toPlainString())
                .toList();
        assertThat(cast(texts, quotient))
                .map(text -> new BigDecimal(text.replace("\"", "")).setScale(quotientScale))
                .isEqualTo(pairs.stream()
                        .map(pair -> pair.get(0).divide(pair.get(1), quotientScale, RoundingMode.HALF_UP))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({"18, 2, 19, 0", "5, 2, 3, 0", "9, 0, 4, 4", "38, 18, 38, 18", "38, 4, 10, 9"})
    void aRemainderHasTheDividendsSign(int precision, int scale, int divisorPrecision, int divisorScale) {
        List<BigDecimal> numbers =
                Stream.generate(() -> nonZero(precision, scale)).limit(VALUES).toList();
        BigDecimal divisor = BigDecimal.valueOf(-7, divisorScale);
        String remainder = "CAST(s AS DECIMAL(%d, %d)) %% CAST('%s' AS DECIMAL(%d, %d))"
                .formatted(precision, scale, divisor.toPlainString(), divisorPrecision, divisorScale);

        assertThat(cast(Lists.transform(numbers, BigDecimal::toPlainString), remainder))
                .map(text -> new BigDecimal(text.replace("\"", "")).stripTrailingZeros())
                .isEqualTo(Lists.transform(
                        numbers, number -> number.remainder(divisor).stripTrailingZeros()));
    }

    @ParameterizedTest
    @CsvSource({"18, 0", "18, 2", "18, 14", "38, 6", "38, 18"})
    void aDecimalGivesItsNearestDoubleAndItsShortestText(int precision, int scale) {
        List<BigDecimal> numbers = Stream.generate(
                        () -> BigDecimal.valueOf(random.nextLong() >> (4 + random.nextInt(20)), scale))
                .limit(VALUES)
                .toList();
        List<String> texts = Lists.transform(numbers, BigDecimal::toPlainString);
        String decimal = "CAST(s AS DECIMAL(%d, %d))".formatted(precision, scale);

        assertThat(cast(texts, "CAST(" + decimal + " AS DOUBLE)"))
                .map(Double::valueOf)
                .isEqualTo(Lists.transform(texts, Double::valueOf));
        assertThat(cast(texts, "CAST(" + decimal + " AS STRING)"))
                .isEqualTo(Lists.transform(
                        numbers, number -> '"' + number.stripTrailingZeros().toPlainString() + '"'));
    }

    /** Whole numbers give repeats, and gaps of equal width. */
    @ParameterizedTest
    @CsvSource({"1, 5, 1", "300, 100000, 1", "300, 100000, 40", "300, 200, 25", "30, 20, 100"})
    void aHistogramMergesTheLowestOfItsClosestBins(int count, int range, int most) {
        List<Integer> numbers = random.ints(count, -range, range).boxed().toList();
        NavigableMap<Double, Double> bins = new TreeMap<>();
        numbers.forEach(number -> bins.merge((double) number, 1.0, Double::sum));
        while (bins.size() > most) {
            double left = Collections.min(
                    bins.headMap(bins.lastKey()).keySet(),
                    Comparator.comparingDouble(centre -> bins.higherKey(centre) - centre));
            double right = bins.higherKey(left);
            double height = bins.remove(left) + bins.get(right);
            double share = bins.remove(right) / height;
            bins.put(left * (1 - share) + right * share, height);
        }

        assertThat(session.rows(
                        "SELECT explode(h) FROM (SELECT numeric_histogram(%d, n) AS h FROM VALUES (%s) v (n)) t;"
                                .formatted(most, Joiner.on("), (").join(numbers))))
                .map(row -> Map.entry(
                        Double.valueOf(row.substring(0, row.indexOf(','))),
                        Double.valueOf(row.substring(row.indexOf(',') + 1))))
                .containsExactlyInAnyOrderElementsOf(bins.entrySet());
    }

    /** Java reads text with one digit for the hour, and DuckDB the same time with two. */
    @Test
    void monthsBetweenCountsAMonthAs31Days() {
        List<String> days = Stream.generate(() -> LocalDate.of(1940 + random.nextInt(90), 1 + random.nextInt(12), 1)
                        .minusDays(random.nextInt(1 + random.nextInt(30)))
                        .toString())
                .limit(VALUES)
                .toList();
        for (String other : List.of("2024-02-29 23:59:59", "2001-07-30 00:00:00")) {
            String months = "months_between(concat(s, ' %s:05:09'), '" + other + "')";
            assertThat(cast(days, months.formatted("07")))
                    .doesNotContain("\\N")
                    .isEqualTo(cast(days, months.formatted("7")));
        }
    }

    /** DuckDB compares a few rows rightly in any form, and so this needs many. */
    @ParameterizedTest
    @CsvSource({"38, 18, 38, 18", "20, 2, 20, 2", "38, 2, 38, 4"})
    void longDecimalsCompareAsIntegersDo(int precision, int scale, int otherPrecision, int otherScale) {
        session.run(
                ("CREATE TABLE pairs AS SELECT i, x, y, CAST(x AS DECIMAL(%d, %d)) AS a, CAST(y AS DECIMAL(%d, %d)) AS b"
                                + " FROM (SELECT i, if(i = 777, NULL, i * 31 %% 7 - 3) AS x, i * i %% 5 - 2 AS y"
                                + " FROM (SELECT explode(sequence(1, 800)) AS i) n) t;")
                        .formatted(precision, scale, otherPrecision, otherScale));
        List<String> queries = List.of(
                "SELECT A < B, A <= B, A = B, A <> B, A >= B, A > B, A <=> B, A IN (B, -B), A NOT IN (B, 1),"
                        + " A BETWEEN -B AND B, if(A > B, 1, 0), if(A > B, i, 0), nullif(A, B) IS NULL,"
                        + " size(array_remove(array(A, -A), B)), size(array_distinct(array(A, B))), array_contains(array(A), B),"
                        + " size(filter(array(A, -A), e -> e > B)), size(array_except(array(A, -A), array(B))),"
                        + " size(array_intersect(array(A, -A), array(B))), array_position(array(A, -A), B) FROM pairs ORDER BY i;",
                "SELECT count_if(A > B), sum(if(A > B, 1, 0)), count(if(A > B, i, NULL)) FROM pairs;",
                "SELECT i FROM pairs WHERE A NOT IN (B, -B) AND nvl(A > B, true) AND A <> B ORDER BY i;",
                "SELECT i, (p.A, p.i % 2) IN (SELECT q.B, q.i % 2 FROM pairs q WHERE q.i % 400 = p.i % 400) FROM pairs p ORDER BY i;",
                "SELECT p.i, q.i FROM pairs p LEFT JOIN pairs q ON p.i = q.i + 1 AND p.A < q.B ORDER BY 1;");

        for (String query : queries) {
            assertThat(session.rows(query.replaceAll("\\bA\\b", "a").replaceAll("\\bB\\b", "b")))
                    .as(query)
                    .isEqualTo(session.rows(query.replaceAll("\\bA\\b", "x").replaceAll("\\bB\\b", "y")));
        }
    }

    @Test
    void aClusterSampleTakesItsShareOfManyRows() {
        assertThat(session.rows(
                        "SELECT count_if(taken) FROM (SELECT cluster_sample(4, 1) OVER (PARTITION BY i % 2) AS taken"
                                + " FROM (SELECT explode(sequence(1, 800)) AS i) n) t;"))
                .containsExactly("200");
    }

    @Test
    void secondsSince1970RoundDown() {
        List<Long> milliseconds = Stream.generate(() -> random.nextLong() >> (19 + random.nextInt(45)))
                .limit(VALUES)
                .toList();
        String time = "dateadd(CAST(from_unixtime(0) AS TIMESTAMP), CAST(s AS BIGINT), 'ff3')";

        assertThat(cast(milliseconds, "unix_timestamp(" + time + ")"))
                .map(Long::valueOf)
                .isEqualTo(Lists.transform(milliseconds, count -> Math.floorDiv(count, 1000L)));
        assertThat(cast(milliseconds, "to_millis(dateadd(" + time + ", 999, 'ff6'))"))
                .map(Long::valueOf)
                .isEqualTo(milliseconds);
    }

    /** Often a power of two, which as a divisor leaves a tie. */
    private BigDecimal nonZero(int precision, int scale) {
        int usedScale = Math.min(scale, random.nextInt(12));
        int bits = 1 + random.nextInt(Math.max(1, 3 * Math.min(precision - scale, 9) + 3 * usedScale));
        BigInteger digits = random.nextInt(4) == 0 ? BigInteger.TWO.pow(bits) : new BigInteger(bits, random).setBit(0);
        BigDecimal number = new BigDecimal(digits, precision == scale ? scale : usedScale);
        return random.nextBoolean() ? number : number.negate();
    }

    private double nearATie(int scale) {
        long units = random.nextLong() >> (18 + random.nextInt(46));
        double tie = BigDecimal.valueOf(units * 10 + 5, scale + 1).doubleValue();
        return switch (random.nextInt(4)) {
            case 0 -> tie;
            case 1 -> Math.nextUp(tie);
            case 2 -> Math.nextDown(tie);
            default -> tie + random.nextGaussian() * Math.pow(10, -scale - random.nextInt(3));
        };
    }

    private List<String> cast(List<?> values, String expression) {
        String joined = values.stream().map(String::valueOf).collect(Collectors.joining(","));
        return session.rows("SELECT " + expression + " FROM (SELECT posexplode(split('" + joined
                + "', ',')) AS (i, s)) t ORDER BY i;");
    }
}
