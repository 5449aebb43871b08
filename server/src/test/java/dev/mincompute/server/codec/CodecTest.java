package dev.mincompute.server.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mincompute.server.codec.Wire.Format;
import dev.mincompute.server.error.ApiException;
import dev.mincompute.server.rows.ArrowBatch;
import dev.mincompute.server.rows.BatchJoin;
import dev.mincompute.server.rows.DecimalDigits;
import dev.mincompute.server.rows.RowBatches;
import dev.mincompute.server.rows.RowSink;
import dev.mincompute.server.rows.RowSource;
import dev.mincompute.server.rows.StoredCells;
import dev.mincompute.sql.settings.LimitException;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import dev.mincompute.sql.types.Utf8Text;
import dev.mincompute.sql.types.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CodecTest {
    private static final List<DataType> SCALARS = List.of(
            DataType.BOOLEAN,
            DataType.TINYINT,
            DataType.SMALLINT,
            DataType.INT,
            DataType.BIGINT,
            DataType.FLOAT,
            DataType.DOUBLE,
            DataType.decimal(20, 4),
            DataType.DECIMAL,
            DataType.STRING,
            DataType.BINARY,
            DataType.DATE,
            DataType.DATETIME,
            DataType.TIMESTAMP,
            DataType.TIMESTAMP_NTZ,
            DataType.vector(DataType.FLOAT, 2));
    private static final List<DataType> PAIR = List.of(DataType.BIGINT, DataType.STRING);
    private static final List<List<Object>> TWO_ROWS = List.of(List.of(-7L, "pear"), Arrays.asList(300L, null));

    /** As PyODPS 0.13.1 writes {@link #TWO_ROWS}. */
    private static final String TWO_RECORDS =
            "080d12047065617280c0ff7fefb7eae60d08d80480c0ff7f8bddd2e101f0ffff7f04f8ffff7f98c9cf25";

    @Test
    void recordsAreTheBytesThatAClientWrites() throws IOException {
        assertThat(Format.RECORD.encode(PAIR, TWO_ROWS)).asHexString().isEqualToIgnoringCase(TWO_RECORDS);
        assertThat(Format.RECORD.decode(PAIR, HexFormat.of().parseHex(TWO_RECORDS)))
                .isEqualTo(TWO_ROWS);
    }

    @ParameterizedTest
    @EnumSource
    void randomRowsComeBackUnchanged(Format format) throws IOException {
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            List<DataType> types =
                    Stream.generate(() -> type(random, 0)).limit(6).toList();
            List<List<Object>> rows = Stream.generate(() -> values(random, types))
                    .limit(seed % 5 == 0 ? 50L * seed : 20)
                    .toList();

            assertThat(Wire.comparable(format.decode(types, format.encode(types, rows))))
                    .as("seed %d: %s", seed, types)
                    .isEqualTo(Wire.comparable(rows));
        }
    }

    @Test
    void recordsAreTheSameBytesFromVectorsAsFromRows() throws IOException {
        List<DataType> types = Stream.concat(SCALARS.stream(), Stream.of(DataType.array(DataType.STRING)))
                .toList();
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            List<List<Object>> rows = Stream.generate(() -> values(random, types))
                    .limit(seed == 0 ? 9000 : 30)
                    .toList();

            assertThat(Format.RECORD_IN_BULK.encode(types, rows))
                    .as("seed %d", seed)
                    .isEqualTo(Format.RECORD.encode(types, rows));
        }
    }

    @Test
    void decimalsAreWrittenAndReadAsBigDecimalDoes() {
        Random random = new Random(1);
        byte[] written = new byte[DecimalDigits.MOST_BYTES];
        long[] halves = new long[2];
        int parsed = 0;
        for (int i = 0; i < 20_000; i++) {
            DataType type = DataType.decimal(38, random.nextInt(39));
            BigInteger digits = new BigInteger(random.nextInt(67), random)
                    .multiply(BigInteger.TEN.pow(random.nextInt(19)))
                    .multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1));
            long[] expected = {digits.longValue(), digits.shiftRight(Long.SIZE).longValue()};
            int start = DecimalDigits.format(expected[0], expected[1], type.scale(), written);

            assertThat(new String(written, start, written.length - start, StandardCharsets.US_ASCII))
                    .isEqualTo(new BigDecimal(digits, type.scale())
                            .stripTrailingZeros()
                            .toPlainString());
            if (DecimalDigits.parse(written, start, written.length - start, type, halves, 0)) {
                assertThat(halves).isEqualTo(expected);
                parsed++;
            }
        }
        assertThat(parsed).isGreaterThan(2000);
    }

    @ParameterizedTest
    @CsvSource({
        "12.5, 12.50",
        "-0.01, -0.01",
        "7., 7.00",
        "0099.99, 99.99",
        "1.005, 1.01",
        "1E+1, 10.00",
        "+.5, 0.50",
        "100,",
        "99.995,",
        "1.2.3,",
        "-,",
        "'',"
    })
    void theTextOfADecimalIsRoundedOrRefused(String sent, BigDecimal expected) throws IOException {
        byte[] bytes = Format.RECORD.encode(List.of(DataType.STRING), List.of(List.of(sent)));
        List<DataType> types = List.of(DataType.decimal(4, 2));

        if (expected == null) {
            assertRefused(Format.RECORD, types, bytes, "MalformedDataStream");
        } else {
            assertThat(Format.RECORD.decode(types, bytes)).containsExactly(List.of(expected));
        }
    }

    @Test
    void aRecordThatRepeatsAFieldIsRefused() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        RecordOutput output = new RecordOutput(bytes, PAIR);
        for (String text : List.of("one", "two")) {
            output.startField(1);
            output.writeValue(text, DataType.STRING);
        }
        output.endRecord();
        output.endStream(Optional.empty());

        assertRefused(Format.RECORD, PAIR, bytes.toByteArray(), "MalformedDataStream");
    }

    @Test
    void joinedBatchesHoldTheRowsOfEach() throws IOException {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            List<DataType> types =
                    Stream.generate(() -> type(random, 0)).limit(6).toList();
            BufferAllocator memory = new RootAllocator();
            List<List<Object>> rows = new ArrayList<>();
            List<ArrowRecordBatch> parts = new ArrayList<>();
            for (int part = 0; part < 4; part++) {
                List<List<Object>> made =
                        Stream.generate(() -> values(random, types)).limit(20).toList();
                try (RowBatches batches = new RowBatches(
                        RowSource.of(made.stream().map(List::toArray).iterator()), types, memory)) {
                    // As in a slice, the elements of later rows stay behind.
                    VectorSchemaRoot batch = batches.next();
                    batch.setRowCount(random.nextInt(1, 21));
                    rows.addAll(made.subList(0, batch.getRowCount()));
                    parts.add(new VectorUnloader(batch).getRecordBatch());
                }
            }

            List<List<Object>> found = new ArrayList<>();
            try (VectorSchemaRoot vectors = VectorSchemaRoot.create(StoredCells.schema(types), memory);
                    ArrowRecordBatch joined = BatchJoin.of(parts, vectors.getSchema(), memory)) {
                new VectorLoader(vectors).load(joined);
                RowSink sink = row -> found.add(Arrays.asList(row));
                sink.acceptAll(new ArrowBatch(vectors, types));
            }
            parts.forEach(ArrowRecordBatch::close);
            assertThat(Wire.comparable(found)).as("seed %d: %s", seed, types).isEqualTo(Wire.comparable(rows));
            assertThat(memory.getAllocatedMemory()).isZero();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"RECORD", "ARROW"})
    void aStreamThatIsCutOrChangedAnywhereIsRefused(Format format) throws IOException {
        byte[] whole = format.encode(PAIR, TWO_ROWS);
        // Arrow's first four bytes are a chunk size, which no checksum covers.
        for (int position = format == Format.ARROW ? Integer.BYTES : 0; position < whole.length; position++) {
            byte[] cut = Arrays.copyOf(whole, position);
            byte[] changed = whole.clone();
            changed[position] ^= 0x08;

            assertRefused(format, PAIR, cut, "DataStream");
            assertRefused(format, PAIR, changed, "DataStream");
        }
    }

    @Test
    void damageToAPlainArrowStreamIsNeverAnInternalError() throws IOException {
        byte[] whole = Format.ARROW_STREAM.encode(PAIR, TWO_ROWS);
        int refused = 0;
        for (int position = 0; position < whole.length; position++) {
            byte[] changed = whole.clone();
            changed[position] ^= (byte) 0x81;
            try {
                Format.ARROW_STREAM.decode(PAIR, changed);
            } catch (ApiException | LimitException | IOException refusal) {
                refused++;
            }
        }

        assertThat(refused).isGreaterThan(whole.length / 3);
    }

    @ParameterizedTest
    @EnumSource
    void valuesThatTheColumnCannotHoldAreRefused(Format format) throws IOException {
        List<DataType> text = List.of(DataType.STRING);
        byte[] overLong = format.encode(text, List.of(List.of("x".repeat((int) Wire.MAX_CELL_BYTES + 1))));
        byte[] word = format.encode(text, List.of(List.of("seven")));

        assertThatThrownBy(() -> format.decode(text, overLong))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("longer than 1000 bytes");
        assertRefused(format, List.of(DataType.sized(Kind.VARCHAR, 4)), word, "MalformedDataStream");
        assertRefused(format, List.of(DataType.JSON), word, "MalformedDataStream");
        assertRefused(format, List.of(DataType.BIGINT), word, "MalformedDataStream");
    }

    @ParameterizedTest
    @EnumSource(names = {"ARROW", "ARROW_IN_BULK"})
    void numbersOutsideTheirTypeAreRefused(Format format) throws IOException {
        Map<DataType, List<Object>> sentAs = Map.of(
                DataType.BIGINT,
                List.of(DataType.BIGINT, Long.MIN_VALUE),
                DataType.DATE,
                List.of(DataType.INT, 3_000_000L),
                DataType.DATETIME,
                List.of(DataType.BIGINT, Long.MAX_VALUE),
                DataType.decimal(4, 2),
                List.of(DataType.decimal(9, 2), new BigDecimal("-100.00")),
                DataType.decimal(21, 2),
                List.of(DataType.decimal(38, 2), new BigDecimal("10000000000000000000.00")),
                DataType.array(DataType.DATE),
                List.of(DataType.array(DataType.INT), List.of(1L, -800_000L)),
                DataType.vector(DataType.FLOAT, 2),
                List.of(DataType.array(DataType.FLOAT), List.of(1f)),
                DataType.vector(DataType.FLOAT, 1),
                List.of(DataType.array(DataType.FLOAT), List.of(Float.NaN)));
        for (Map.Entry<DataType, List<Object>> sent : sentAs.entrySet()) {
            byte[] bytes = format.encode(
                    List.of((DataType) sent.getValue().get(0)),
                    List.of(sent.getValue().subList(1, 2)));
            assertRefused(format, List.of(sent.getKey()), bytes, "MalformedDataStream");
        }
    }

    @Test
    void aCharacterThatIsSplitOverTwoCellsIsEscapedInBoth() throws IOException {
        byte[] first = {(byte) 0xE6, (byte) 0xA2};
        byte[] second = {(byte) 0xA8};
        byte[] bytes = Format.ARROW.encode(List.of(DataType.BINARY), List.of(List.of(first), List.of(second)));
        assertThat(Format.ARROW_IN_BULK.decode(List.of(DataType.STRING), bytes))
                .containsExactly(List.of(Utf8Text.decode(first)), List.of(Utf8Text.decode(second)));
    }

    @ParameterizedTest
    @EnumSource(names = {"ARROW", "ARROW_IN_BULK"})
    void aTimeBeyondArrowsNanosecondsIsRefusedAndNotWrapped(Format format) {
        List<List<Object>> rows = List.of(List.of(Instant.parse("2300-01-01T00:00:00Z")));

        assertThatThrownBy(() -> format.encode(List.of(DataType.TIMESTAMP), rows))
                .hasMessageContaining("out of the range");
    }

    private static void assertRefused(Format format, List<DataType> types, byte[] bytes, String code) {
        assertThatThrownBy(
                        () -> format.decode(types, bytes), "%s", HexFormat.of().formatHex(bytes))
                .isInstanceOfSatisfying(
                        ApiException.class,
                        refusal -> assertThat(refusal.code()).endsWith(code));
    }

    private static DataType type(Random random, int depth) {
        return switch (depth < 3 ? random.nextInt(7) : -1) {
            case 0 -> DataType.array(type(random, depth + 1));
            case 1 -> DataType.map(DataType.STRING, type(random, depth + 1));
            case 2 -> DataType.struct(List.of("a", "b"), List.of(type(random, depth + 1), type(random, depth + 1)));
            default -> SCALARS.get(random.nextInt(SCALARS.size()));
        };
    }

    private static List<Object> values(Random random, List<DataType> types) {
        return types.stream()
                .map(type -> random.nextInt(5) == 0 ? null : value(random, type))
                .toList();
    }

    private static Object value(Random random, DataType type) {
        byte[] bytes = new byte[random.nextInt(12)];
        random.nextBytes(bytes);
        Instant time = Instant.EPOCH.plusNanos(random.nextLong() / 2);
        return switch (type.kind()) {
            case BOOLEAN -> random.nextBoolean();
            case TINYINT -> (long) (byte) random.nextInt();
            case SMALLINT -> (long) (short) random.nextInt();
            case INT -> (long) random.nextInt();
            case BIGINT -> random.nextLong() >> random.nextInt(1, Long.SIZE);
            case FLOAT -> Float.intBitsToFloat(random.nextInt());
            case DOUBLE -> Double.longBitsToDouble(random.nextLong());
            case DECIMAL -> BigDecimal.valueOf(random.nextLong() >> random.nextInt(Long.SIZE), type.scale());
            // One byte that is not UTF-8 sends a whole vector cell by cell, so they are rare.
            case STRING ->
                random.nextInt(30) == 0
                        ? Utf8Text.decode(bytes)
                        : (random.nextInt(20) == 0 ? "梨\uD83C\uDF50" : "")
                                + HexFormat.of().formatHex(bytes);
            case VECTOR -> List.of(random.nextFloat(), -random.nextFloat());
            case BINARY -> bytes;
            case DATE -> LocalDate.ofInstant(time, ZoneOffset.UTC);
            case DATETIME -> time.truncatedTo(ChronoUnit.MILLIS);
            case TIMESTAMP, TIMESTAMP_NTZ -> Values.ofInstant(time, type);
            case ARRAY -> values(random, Collections.nCopies(random.nextInt(4), type.element()));
            case MAP -> Collections.singletonMap(Utf8Text.decode(bytes), mapValue(random, type.value()));
            default -> values(random, type.children());
        };
    }

    /** {@link Wire#comparable} does not look into maps. */
    private static Object mapValue(Random random, DataType type) {
        return type.contains(Kind.BINARY) ? null : value(random, type);
    }
}
