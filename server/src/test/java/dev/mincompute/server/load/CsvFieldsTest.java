package dev.mincompute.server.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;

/** Whichever reader takes a line, the records and their lines are those of one parser that reads the whole text. */
class CsvFieldsTest {

    private static final CsvLayout LAYOUT = CsvLayout.withoutHeader("a,b,c", 3);
    private static final List<String> FIELDS = List.of(
            "",
            "a",
            "杭州",
            " b ",
            "5\" disk",
            "\"\"",
            "\"x,y\"",
            "\"say \"\"hi\"\"\"",
            "\"\"\"\"",
            "\\N",
            "\\",
            "#",
            "'",
            "\0",
            "\"one\ntwo\"",
            "\"one\r\n7,a,b,c\r\n\"",
            "\"\r\"",
            "\"\n\n\"",
            "\"\n\"\"a\"\",b,c\n\"",
            "\"a\" ",
            " \"a\"",
            " \"\"",
            "\uFEFF",
            " ");

    @Test
    void smallFilesOfEveryShape() throws IOException {
        Random random = new Random(8);
        for (int i = 0; i < 1500; i++) {
            String text = records(random, 200, List.of("\n", "\n", "\r\n", "\r"));
            check(random.nextBoolean() ? text : text.stripTrailing());
        }
    }

    @Test
    void recordsThatSpanBlocks() throws IOException {
        String tall = "1,\"" + "2,3,4\r\n".repeat(Lines.BLOCK_BYTES / 6) + "\",5\n";
        String wide = "6," + "x".repeat(Lines.BLOCK_BYTES * 2) + ",7\n";
        check(records(new Random(9), Lines.BLOCK_BYTES / 8, List.of("\r\n")) + tall + wide + "8,9,10");
    }

    private static String records(Random random, int length, List<String> endings) {
        StringBuilder text = new StringBuilder();
        while (text.length() < length) {
            int width = random.nextInt(5) == 0 ? random.nextInt(6) : 3;
            text.append(random.ints(width, 0, FIELDS.size())
                            .mapToObj(FIELDS::get)
                            .collect(Collectors.joining(",")))
                    .append(endings.get(random.nextInt(endings.size())));
        }
        return text.toString();
    }

    private static void check(String text) throws IOException {
        try (CSVParser whole = CSVParser.parse(text, LAYOUT.format());
                CsvFields fields = new CsvFields(new ByteArrayInputStream(text.getBytes(UTF_8)), LAYOUT)) {
            long line = 1;
            for (CSVRecord record : whole) {
                assertThat(fields.next().texts())
                        .as("line %d of %.300s", line, text)
                        .isEqualTo(record.values());
                assertThat(fields.line()).isEqualTo(line);
                line = whole.getCurrentLineNumber() + 1;
            }
            assertThat(fields.next()).isNull();
        }
    }
}
