package dev.mincompute.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.RecordReader;
import com.aliyun.odps.data.RecordWriter;
import com.aliyun.odps.tunnel.TableTunnel;
import dev.mincompute.conformance.client.LocalServer;
import dev.mincompute.conformance.scenario.Workspace;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A block several times the server's heap goes up and comes down in order. With {@code -Dmincompute.large} it has 2 GB
 * and the heap 256 MB.
 */
class LargeBlockIT {
    private static final boolean FULL_SIZE = System.getProperty("mincompute.large") != null;
    private static final int HEAP_MEGABYTES = FULL_SIZE ? 256 : 64;
    private static final int ROWS_OF_A_KILOBYTE = FULL_SIZE ? 2 << 20 : 160 << 10;

    @Test
    void rowsStreamThroughTheHeap(@TempDir Path data) throws Exception {
        try (LocalServer server = start(data)) {
            Workspace lake = Packaged.workspace(server, "lake");
            lake.createTable("big", "(n BIGINT, s STRING)");
            TableTunnel.UploadSession upload = lake.tunnel().createUploadSession("lake", "big");
            try (RecordWriter writer = upload.openRecordWriter(0)) {
                Record record = upload.newRecord();
                for (long n = 0; n < ROWS_OF_A_KILOBYTE; n++) {
                    record.setBigint(0, n);
                    record.setString(1, text(n));
                    writer.write(record);
                }
            }
            upload.commit();

            TableTunnel.DownloadSession download =
                    lake.tunnel().buildDownloadSession("lake", "big").build();
            long n = 0;
            try (RecordReader reader = download.openRecordReader(0, download.getRecordCount())) {
                for (Record record = reader.read(); record != null; record = reader.read()) {
                    assertThat(record.getBigint(0)).isEqualTo(n);
                    assertThat(Arrays.equals(record.getBytes(1), text(n++))).isTrue();
                }
            }
            assertThat(n).isEqualTo(ROWS_OF_A_KILOBYTE);
        }
    }

    @Test
    void longCellsInColumnAfterColumnDoNotAddUp(@TempDir Path data) throws Exception {
        int columns = HEAP_MEGABYTES + 8;
        try (LocalServer server = start(data)) {
            Workspace lake = Packaged.workspace(server, "lake");
            lake.createTable(
                    "wide",
                    IntStream.range(0, columns)
                            .mapToObj(i -> "c" + i + " STRING")
                            .collect(Collectors.joining(", ", "(", ")")));
            TableTunnel.UploadSession upload = lake.tunnel().createUploadSession("lake", "wide");
            try (RecordWriter writer = upload.openRecordWriter(0)) {
                for (int column = 0; column < columns; column++) {
                    Record record = upload.newRecord();
                    record.setString(column, "x".repeat(1 << 20));
                    writer.write(record);
                }
            }
            upload.commit();

            assertThat(lake.tunnel()
                            .buildDownloadSession("lake", "wide")
                            .build()
                            .getRecordCount())
                    .isEqualTo(columns);
        }
    }

    private static LocalServer start(Path data) throws Exception {
        ProcessBuilder command = LocalServer.java(Packaged.serverJar());
        command.command().add(1, "-Xmx" + HEAP_MEGABYTES + "m");
        return LocalServer.start(command, "--data", data.toString());
    }

    /** Random, so that it hardly compresses. */
    private static byte[] text(long n) {
        byte[] bytes = new byte[768];
        new SplittableRandom(n).nextBytes(bytes);
        return Base64.getEncoder().encode(bytes);
    }
}
