package dev.mincompute.server.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.mincompute.sql.settings.Limits;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * A large table gets cheaper forms of arithmetic where its values' bounds allow them. It must give what a small table of
 * the same rows gives, which gets the general forms.
 */
class BoundedValuesPropertyTest {
    private static final int ROWS = 60;
    private static final int COPIES = 520;
    private static final List<String> TYPES = List.of(
            "DECIMAL(18,2)",
            "DECIMAL(9,4)",
            "DECIMAL(38,18)",
            "DECIMAL(24,6)",
            "DECIMAL(4,4)",
            "DECIMAL(18,0)",
            "BIGINT",
            "INT",
            "TINYINT");
    private static final List<String> MODES =
            List.of("", "SET odps.sql.hive.compatible=true;", "SET odps.sql.udf.strict.mode=true;");

    private final Random random = new Random(Long.getLong("mincompute.seed", 20_270_102));
    private final ScriptSession session = new ScriptSession(null, Limits.SERVICE);

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void arithmeticAndItsAggregatesAgree() {
        for (int table = 0; table < Integer.getInteger("mincompute.rounds", 3); table++) {
            fill(TYPES, TYPES.stream().map(this::numbers).toList());
            for (int query = 0; query < 12; query++) {
                String mode = MODES.get(query % MODES.size());
                String value = expression(1 + random.nextInt(2));
                String other = expression(1);
                agree(mode + "SELECT id, %s, %s, %1$s > %2$s FROM @ ORDER BY id;".formatted(value, other));
                agree(mode
                        + "SELECT id %% 7 AS k, sum(v), avg(w), max(v), count(w), sum(v) / sum(w) FROM (SELECT id, %s AS v, %s AS w FROM @) t WHERE id >= 0 GROUP BY id %% 7 ORDER BY k;"
                                .formatted(value, "c" + random.nextInt(6)));
            }
        }
    }

    @Test
    void everyPairOfTypesDividesAndMultipliesAlike() {
        fill(TYPES, TYPES.stream().map(this::numbers).toList());
        for (int left = 0; left < 6; left++) {
            for (String operator : List.of("/", "*", "-")) {
                String first = "c" + left + operator;
                agree(IntStream.range(0, TYPES.size())
                        .mapToObj(right -> first + "c" + right)
                        .collect(Collectors.joining(", ", "SELECT id, ", " FROM @ ORDER BY id;")));
            }
        }
    }

    @Test
    void aQuotientIsRoundedHalfUpAtTheEdgesOf64Bits() {
        List<String> dividends = List.of("99999999.99", "-99999999.99", "0.01", "-0.01", "0.03", "0", "1", "2");
        List<String> divisors = List.of("1", "-1", "131072", "-131072", "3", "9999999999", "-9999999999", "7");
        List<List<String>> pairs = Lists.cartesianProduct(dividends, divisors);
        fill(
                List.of("DECIMAL(18,2)", "BIGINT"),
                List.of(Lists.transform(pairs, pair -> pair.get(0)), Lists.transform(pairs, pair -> pair.get(1))));

        assertThat(agree("SELECT c0 / c1 FROM @ ORDER BY id;").lines().skip(1))
                .map(text -> new BigDecimal(text.replace("\"", "")).setScale(18))
                .isEqualTo(Lists.transform(
                        pairs,
                        pair -> new BigDecimal(pair.get(0))
                                .divide(new BigDecimal(pair.get(1)), 18, RoundingMode.HALF_UP)));
    }

    /** Ties, their neighbours, and values at the limits of an estimate and of the result's type. */
    @Test
    void longFractionsAreRoundedAlike() {
        List<String> values = Stream.generate(() -> {
                    BigDecimal round =
                            BigDecimal.valueOf(random.nextLong() >> random.nextInt(10, 63), random.nextInt(8));
                    BigDecimal edge = BigDecimal.TEN.pow(random.nextInt(19));
                    return (random.nextInt(4) == 0 ? edge : round)
                            .subtract(BigDecimal.valueOf(5L * random.nextInt(2), random.nextInt(1, 9)))
                            .add(BigDecimal.valueOf(random.nextInt(-1, 2), 18))
                            .toPlainString();
                })
                .limit(1500)
                .toList();
        fill(
                List.of("DECIMAL(38,18)", "DECIMAL(38,18)", "DECIMAL(20,16)"),
                List.of(values, Lists.reverse(values), values));
        for (String column : List.of("c0", "c2")) {
            assertThat(agree(("SELECT round(#), round(#, 2), round(#, 6), round(#, 13), CAST(# AS DECIMAL(18,2)),"
                                    + " CAST(# AS DECIMAL(8,4)), CAST(# AS DECIMAL(38,0)), # * 3.5BD FROM @ ORDER BY id;")
                            .replace("#", column)))
                    .doesNotContain("ODPS-");
        }
        assertThat(
                        agree(
                                "SELECT c0 * c1, c0 / c1 FROM @ WHERE abs(c0) < 100000000000 AND abs(c1) BETWEEN 1 AND 100000000 ORDER BY id;"))
                .doesNotContain("ODPS-");
    }

    @Test
    void doublesAndTimesAgree() {
        fill(
                List.of("DOUBLE", "DOUBLE", "DOUBLE", "DATETIME", "DATETIME", "DATETIME"),
                List.of(
                        List.of("-0.5", "2.5", "-3", "1e15", "-2147483648.5", "0"),
                        List.of("9.223372036854775807e18", "-9.223372036854775808e18", "1.5", "0", "1e300", "7"),
                        List.of("127.9", "-128.9", "126.5", "0.1", "-0.1", "1"),
                        List.of(
                                "2024-02-29 23:59:59",
                                "2024-03-01 00:00:00",
                                "1992-01-05 07:59:59",
                                "9999-12-31 23:59:59",
                                "2023-12-31 08:00:00",
                                "2024-01-01 00:00:00"),
                        List.of(
                                "2024-03-01 00:00:00",
                                "2024-02-29 16:00:00",
                                "2031-10-01 00:00:01",
                                "1999-01-01 00:00:00",
                                "2024-01-01 07:00:00",
                                "2023-12-31 23:59:59"),
                        List.of(
                                "1988-07-01 00:30:00",
                                "1900-01-01 00:00:00",
                                "1970-01-01 07:59:59",
                                "0001-01-01 00:00:00",
                                "1991-09-15 01:30:00",
                                "2024-01-01 00:00:00")));
        for (String mode : MODES) {
            for (int column = 0; column < 3; column++) {
                agree(mode
                        + "SELECT floor(#), ceil(#), CAST(# AS BIGINT), floor(#) * 3 FROM @ ORDER BY id;"
                                .replace("#", "c" + column));
                agree(mode
                        + "SELECT CAST(# AS INT), CAST(# AS TINYINT) FROM @ ORDER BY id;".replace("#", "c" + column));
            }
        }
        for (String zone : List.of("Asia/Shanghai", "UTC", "America/New_York", "Pacific/Honolulu")) {
            agree(Stream.of("yyyy", "q", "mm", "week", "dd", "hh", "ss", "ff3")
                    .map(unit -> "datediff(c3, c4, '#'), datediff(c4, c5, '#')".replace("#", unit))
                    .collect(Collectors.joining(
                            ", ",
                            "SET odps.sql.timezone=" + zone
                                    + "; SELECT datediff(c4, c3), year(c3), weekday(c4), hour(c5), datepart(c3, 'dd'), ",
                            " FROM @ ORDER BY id;")));
        }
    }

    @Test
    void boundsPassThroughEveryOperator() {
        fill(
                List.of("DECIMAL(18,2)", "DECIMAL(18,2)"),
                List.of(List.of("1.25", "-7", "300.10"), List.of("2", "9999999999999999.99", "-0.01")));
        Stream.of(
                        "SELECT sum(v * v) FROM (SELECT c0 AS v FROM @ UNION ALL SELECT c1 FROM @) t;",
                        "SELECT a.c0 * b.c1, a.c0 * b.c0 FROM @ a FULL JOIN @ b ON a.id = b.id + 1 ORDER BY 1, 2;",
                        "SELECT c0 * c0 AS k, sum(c0 * c0), max(c0 * c0), collect_set(c0 * c0) FROM @ GROUP BY ROLLUP(c0 * c0) HAVING k IS NOT NULL ORDER BY k;",
                        "SELECT id, c0 * (SELECT max(c1) FROM @), sum(c0 * c0) OVER (ORDER BY id) FROM @ ORDER BY id;",
                        "SELECT sum(c0 * c0) FILTER (WHERE id > 0), sum(DISTINCT c0 * c0), avg(c0 * c0), sum(c1 * c1) FROM @;",
                        "SELECT id, avg(c0) OVER w, avg(c1) OVER w, avg(c0) OVER (), c0 / sum(c0) OVER w, max(c1) OVER w * c1, sum(id) OVER w * count(*) OVER w FROM @ WINDOW w AS (ORDER BY id ROWS 1 PRECEDING) ORDER BY id;",
                        "SELECT id, avg(c0) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND 1 PRECEDING) FROM @ ORDER BY id;",
                        "SELECT sum(c0 * c0), avg(c0), count(*) FROM @ WHERE id < 0;",
                        "SELECT v * e FROM (SELECT c0 * c0 AS v FROM @ ORDER BY v LIMIT 2) t LATERAL VIEW explode(array(9999999999999999BD, 1BD)) x AS e ORDER BY 1;",
                        "SELECT a.id FROM @ a JOIN @ b ON a.id = b.id WHERE a.c0 * a.c0 IN (SELECT c0 * c0 FROM @ WHERE id > 0) AND b.c0 + a.c0 > (SELECT avg(c.c0) FROM @ c WHERE c.id = a.id) ORDER BY 1;",
                        "WITH s AS (SELECT /*+ MATERIALIZE */ id, c0 * c0 AS v, c1 FROM @) SELECT a.v * b.v, a.v * b.c1 FROM s a JOIN s b ON a.id = b.id ORDER BY 1;")
                .forEach(query -> assertThat(agree(query)).doesNotContain("ODPS-"));
    }

    @Test
    void aLaterWriteWidensTheBounds() {
        fill(List.of("BIGINT"), List.of(List.of("1", "2")));
        assertThat(session.rows("SELECT max(c0 * c0) FROM large;")).containsExactly("4");

        session.run("INSERT INTO large VALUES (2, 0, 4000000000);");
        assertThat(session.rows("SELECT max(c0 * c0), count(*) - count(c0 * c0) FROM large;"))
                .containsExactly("4,1");

        session.run("ALTER TABLE large ADD COLUMNS (extra DECIMAL(18,2));");
        session.run("INSERT INTO large VALUES (3, 0, -5000000000, 9999999999999999.99BD);");
        assertThat(session.rows("SELECT count(*) - count(c0 * c0), sum(extra * c0) FROM large;"))
                .containsExactly("2,\"-49999999999999999950000000\"");
    }

    @Test
    void aColumnThatWasWidenedComputesInItsNewType() {
        fill(List.of("INT"), List.of(List.of("2000000000", "2")));
        session.run("SET odps.sql.allow.schema.evolution=true; ALTER TABLE large CHANGE COLUMN c0 c0 BIGINT;");

        assertThat(session.rows("SELECT max(c0 * c0) FROM large;")).containsExactly("4000000000000000000");
    }

    /** The result, or the error. */
    private String agree(String query) {
        String small = answer(query.replace("@", "(SELECT * FROM small WHERE copy = 0)"));
        assertThat(answer(query.replace("@", "(SELECT * FROM large WHERE copy = 0)")))
                .as(query)
                .isEqualTo(small);
        if (!query.contains("strict")) {
            assertThat(small).as(query).doesNotStartWith("ODPS-0130");
        }
        return small;
    }

    private String answer(String query) {
        Outcome outcome = session.attempt(query);
        // Where several rows fail, either may be the one that is named.
        return outcome.status() == Outcome.Status.SUCCESS
                ? outcome.result().csv()
                : outcome.text().substring(0, "ODPS-0123456".length());
    }

    private void fill(List<String> types, List<List<String>> columns) {
        String rows = IntStream.range(0, columns.get(0).size())
                .mapToObj(row -> columns.stream()
                        .map(column -> column.get(row) == null ? "NULL" : "'" + column.get(row) + "'")
                        .collect(Collectors.joining(", ", "(" + row + ", ", ")")))
                .collect(Collectors.joining(", "));
        List<String> names =
                IntStream.range(0, types.size()).mapToObj(i -> "c" + i).toList();
        String casts = IntStream.range(0, types.size())
                .mapToObj(i -> "CAST(c%d AS %s) AS c%1$d".formatted(i, types.get(i)))
                .collect(Collectors.joining(", "));
        session.run("DROP TABLE IF EXISTS small;");
        session.run("DROP TABLE IF EXISTS large;");
        session.run("CREATE TABLE small AS SELECT id, 0 AS copy, %s FROM VALUES %s t (id, %s);"
                .formatted(casts, rows, String.join(", ", names)));
        session.run(
                "SET odps.sql.max.sequence.length=40000; CREATE TABLE large AS SELECT id, n AS copy, %s FROM small LATERAL VIEW explode(sequence(0, %d)) e AS n;"
                        .formatted(
                                String.join(", ", names),
                                COPIES * ROWS / columns.get(0).size()));
    }

    /** Each column has a length of its own, and holds the greatest number of that length. */
    private List<String> numbers(String type) {
        Matcher decimal = Pattern.compile("(\\d+),(\\d+)").matcher(type);
        boolean isDecimal = decimal.find();
        int precision = isDecimal
                ? Integer.parseInt(decimal.group(1))
                : type.equals("BIGINT") ? 18 : type.equals("INT") ? 9 : 2;
        int scale = isDecimal ? Integer.parseInt(decimal.group(2)) : 0;
        BigInteger limit =
                BigInteger.TEN.pow(1 + random.nextInt(random.nextInt(4) == 0 ? precision : Math.min(precision, 11)));
        boolean signed = random.nextBoolean();
        List<String> numbers = new ArrayList<>();
        for (int row = 0; row < ROWS; row++) {
            BigInteger digits = switch (random.nextInt(8)) {
                case 0 -> limit.subtract(BigInteger.ONE);
                case 1 -> BigInteger.TWO.pow(random.nextInt(limit.bitLength() - 1));
                default ->
                    new BigInteger(1 + random.nextInt(limit.bitLength() - 1), random)
                            .setBit(signed ? 1 : 0)
                            .subtract(BigInteger.valueOf(signed ? 2 : 0));
            };
            numbers.add(
                    random.nextInt(12) == 0
                            ? null
                            : new BigDecimal(signed && random.nextBoolean() ? digits.negate() : digits, scale)
                                    .toPlainString());
        }
        return numbers;
    }

    private String expression(int depth) {
        if (depth == 0) {
            return random.nextInt(6) == 0
                    ? List.of("1", "0.05BD", "-300BD", "1000000007L").get(random.nextInt(4))
                    : "c" + random.nextInt(TYPES.size());
        }
        String left = expression(depth - 1);
        String right = expression(random.nextInt(depth));
        return switch (random.nextInt(9)) {
            case 0 -> "coalesce(%s, %s)".formatted(left, right);
            case 1 -> "if(id %% 3 = 0, %s, %s)".formatted(left, right);
            case 2 -> "CAST(%s AS %s)".formatted(left, TYPES.get(random.nextInt(TYPES.size())));
            case 3 -> "(%s / c%d)".formatted(left, random.nextInt(6));
            default -> "(%s %s %s)".formatted(left, "+-**".charAt(random.nextInt(4)), right);
        };
    }
}
