package dev.mincompute.server.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinesTest {
    @ParameterizedTest
    @ValueSource(ints = {-2, -1, 0, 1, 1000})
    void theLinesAfterALongOneComeInSmallBlocks(int pastBlockEnd) throws IOException {
        List<String> written = new ArrayList<>(List.of("x".repeat(8 * Lines.BLOCK_BYTES + pastBlockEnd) + "\r\n"));
        written.addAll(Collections.nCopies(3 * Lines.BLOCK_BYTES, "1\n"));
        AtomicInteger mostLines = new AtomicInteger();
        List<String> read = new ArrayList<>();
        try (Lines<String> lines = new Lines<>(
                new ByteArrayInputStream(String.join("", written).getBytes(UTF_8)),
                (block, found) -> mostLines.accumulateAndGet(block.lineCount(), Math::max))) {
            for (String line; (line = lines.takeText()) != null; ) {
                read.add(line);
            }
        }
        assertThat(read).isEqualTo(written);
        assertThat(mostLines.get()).isBetween(1, Lines.BLOCK_BYTES);
    }
}
