package dev.mincompute.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mincompute.server.emulator.Emulator;
import dev.mincompute.server.http.HttpServer;
import dev.mincompute.server.warehouse.Warehouse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.input.BrokenInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadCommandTest {
    @Test
    void initLoadsDataFilesAfterItsSql(@TempDir Path init) throws IOException {
        Files.writeString(
                init.resolve("z.sql"),
                "CREATE TABLE names (s STRING); CREATE TABLE t (n BIGINT) PARTITIONED BY (ds STRING, hr STRING);");
        Files.writeString(init.resolve("names.jsonl"), "{\"s\":\"x\"}");
        Path day = Files.createDirectories(init.resolve("t/ds=1"));
        Files.writeString(day.resolve("hr=2.csv"), "n\n7\n");
        Files.writeString(Files.createDirectory(day.resolve("hr=3")).resolve("part-0.tsv"), "n\n8\n");
        Files.writeString(Files.createDirectory(init.resolve("another_project")).resolve("names.csv"), "s\ny\n");

        CommandRun run = CommandRun.of(
                "sql",
                "--init",
                init,
                "--output=csv",
                "-e",
                "SELECT * FROM t WHERE ds = '1' ORDER BY n LIMIT 9; SELECT * FROM names");
        assertThat(run.out()).as(run.err()).isEqualTo("n,ds,hr\n7,1,2\n8,1,3\ns\nx\n");
    }

    @Test
    void loadReportsItsRowsOrTheFaultyLine(@TempDir Path folder) throws IOException {
        Path init = Files.createDirectory(folder.resolve("init"));
        Files.writeString(init.resolve("t.sql"), "CREATE TABLE t (n BIGINT) PARTITIONED BY (pt STRING);");
        Path file = Files.writeString(folder.resolve("rows.csv"), "n\n1\n2\n");
        assertThat(CommandRun.of("load", "t", file, "--partition", "pt='a'", "--init", init)
                        .out())
                .contains("Loaded 2 rows into t");

        Files.writeString(file, "n\n1\ntwo\n" + "3\n".repeat(500_000));
        CommandRun failed = CommandRun.of("load", "t", file, "--partition", "pt=a", "--init", init);
        assertThat(failed.exitCode()).isEqualTo(1);
        assertThat(failed.err()).contains("rows.csv: line 3: column n: 'two' is not a valid BIGINT");
    }

    @Test
    void aFileThatFailsHalfwayLoadsNothing() {
        InputStream failing = new SequenceInputStream(
                new ByteArrayInputStream(("n\n" + "1\n".repeat(200_000)).getBytes(UTF_8)),
                new BrokenInputStream(() -> new IOException("Input/output error")));
        try (Emulator emulator = new Emulator(Warehouse.Options.inMemory());
                HttpServer server = new HttpServer(emulator, "127.0.0.1", 0, List.of());
                ControlClient client = new ControlClient(URI.create(server.url()), "local", null, () -> {})) {
            String endpoint = "--endpoint=" + server.url();
            CommandRun.of("sql", endpoint, "-e", "CREATE TABLE t (n BIGINT)");
            assertThatThrownBy(() -> client.load("t", Map.of("format", "csv"), failing))
                    .hasMessage("the file could not be read to its end, so nothing was loaded: Input/output error");
            assertThat(CommandRun.of("sql", endpoint, "--output=csv", "-e", "SELECT count(*) n FROM t")
                            .out())
                    .isEqualTo("n\n0\n");
        }
    }

    @Test
    void textKeepsItsBytesOrIsRefused(@TempDir Path init) throws IOException {
        Files.writeString(init.resolve("t.sql"), "CREATE TABLE t (s STRING, b BINARY);");
        Files.writeString(init.resolve("t.csv"), "s,b\n%1$s,%1$s\n".formatted(Character.toString(0x10FFA0)));
        assertThat(CommandRun.of("sql", "--init", init, "--output=csv", "-e", "SELECT hex(s) s, base64(b) b FROM t")
                        .out())
                .isEqualTo("s,b\nF48FBEA0,9I++oA==\n");

        Files.delete(init.resolve("t.csv"));
        Files.writeString(init.resolve("t.jsonl"), "{\"s\":\"\\ud83d\\ude00\"}\n{\"s\":\"\\ud83d\"}\n");
        assertThat(CommandRun.of("sql", "--init", init, "-e", "SELECT 1").err())
                .contains("line 2: column s: an escape spells half of a surrogate pair");
    }

    @Test
    void shortLinesFillAWideTable(@TempDir Path init) throws IOException {
        String columns =
                IntStream.range(0, 300).mapToObj(i -> "c" + i + " BIGINT").collect(joining(", "));
        Files.writeString(init.resolve("t.sql"), "CREATE TABLE t (" + columns + ");");
        Files.write(
                init.resolve("t.jsonl"),
                IntStream.rangeClosed(1, 3000)
                        .mapToObj(n -> "{\"c7\":" + n + "}")
                        .toList());
        assertThat(CommandRun.of("sql", "--init", init, "--output=csv", "-e", "SELECT sum(c7) n FROM t")
                        .out())
                .isEqualTo("n\n4501500\n");
    }
}
