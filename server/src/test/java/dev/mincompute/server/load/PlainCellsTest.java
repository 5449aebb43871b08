package dev.mincompute.server.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.mincompute.server.rows.RowBatches;
import dev.mincompute.server.rows.RowSource;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever is stored straight from its bytes has the value that the general rules give it. */
class PlainCellsTest {
    private static final List<String> SPELLINGS = List.of(
            "0",
            "-0",
            "127",
            "-128",
            "32768",
            "-2147483649",
            "9223372036854775807",
            "-9223372036854775808",
            "9999999999999999999",
            "18446744073709551617",
            "007",
            "1.",
            "-.5",
            "12.50",
            "999999.99",
            "0.125",
            "1,5",
            "1e5",
            "-1.5E-300",
            "3.5e+38",
            "1e309",
            "1e0001",
            "0.1000000000000000055511151231257827",
            "true",
            "FALSE",
            "null",
            "杭州",
            " a ",
            "2026-03-14",
            "0000-01-01",
            "1991-09-15 01:30:00",
            "2024-02-29T00:00",
            "9999-12-31 23:59:59.999999999",
            "1969-12-31 23:59:59.5Z",
            "2026-03-29 02:30:00",
            "2026-10-25T02:30:00.001",
            "2026-03-14T00:00Z",
            "2026-03-14 00:00:00+08:00",
            "2026-03-14T01:02:03.5-03:30",
            "2026-03-14T00:00+17:59",
            "2026-03-14+08:00");
    private static final String NOISE = "0123456789-+.,:eETZ ";

    static Stream<DataType> types() {
        return Stream.of(
                DataType.BOOLEAN,
                DataType.TINYINT,
                DataType.SMALLINT,
                DataType.INT,
                DataType.BIGINT,
                DataType.FLOAT,
                DataType.DOUBLE,
                DataType.decimal(8, 2),
                DataType.decimal(38, 18),
                DataType.STRING,
                DataType.sized(Kind.VARCHAR, 3),
                DataType.DATE,
                DataType.DATETIME,
                DataType.TIMESTAMP,
                DataType.TIMESTAMP_NTZ);
    }

    @ParameterizedTest
    @MethodSource("types")
    void spellingsAndTheirNeighbours(DataType type) throws IOException {
        for (Map.Entry<String, String> markByZone : ImmutableMap.of(
                        "Europe/Berlin", ".", "Asia/Shanghai", ",", "Etc/GMT+3", ".")
                .entrySet()) {
            String mark = markByZone.getValue();
            CellValues values = new CellValues(
                    new LoadOptions(FileFormat.CSV, "", false, UTF_8, true, false, mark, ""),
                    ZoneId.of(markByZone.getKey()));
            PlainCells plain = new PlainCells(values);
            Iterator<String> texts = texts().iterator();
            Queue<String> stored = new ArrayDeque<>();
            RowBatches.Filler nextPlain = (columns, row) -> {
                while (texts.hasNext()) {
                    String text = texts.next();
                    byte[] bytes = ("1" + text + "1").getBytes(UTF_8);
                    if (plain.readText(bytes, 1, bytes.length - 1, columns[0], row)) {
                        return stored.add(text);
                    }
                }
                return false;
            };
            try (RowBatches batches = RowBatches.filledBy(nextPlain, List.of(type))) {
                RowSource rows = RowSource.of(batches, List.of(type));
                Object[] row = rows.next();
                assertThat(row).isNotNull();
                for (; row != null; row = rows.next()) {
                    String text = stored.remove();
                    assertThat(row[0]).as(text).isEqualTo(values.of(TextNode.valueOf(text), type));
                }
            }
        }
    }

    private static Set<String> texts() {
        Set<String> texts = new LinkedHashSet<>(SPELLINGS);
        for (String text : SPELLINGS) {
            for (int at = 0; at < text.length(); at++) {
                texts.add(text.substring(0, at));
                for (char noise : Lists.charactersOf(NOISE)) {
                    texts.add(text.substring(0, at) + noise + text.substring(at + 1));
                    texts.add(text.substring(0, at + 1) + noise);
                }
            }
        }
        return texts;
    }
}
