package dev.mincompute.benchmarks;

import com.aliyun.odps.Odps;
import com.aliyun.odps.OdpsException;
import com.aliyun.odps.TableSchema;
import com.aliyun.odps.commons.proto.ProtobufRecordStreamReader;
import com.aliyun.odps.commons.proto.ProtobufRecordStreamWriter;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.data.RecordReader;
import com.aliyun.odps.data.RecordWriter;
import com.aliyun.odps.tunnel.TableTunnel;
import com.aliyun.odps.tunnel.io.CompressOption;
import com.google.common.base.Preconditions;
import dev.mincompute.conformance.client.LocalServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/** A million records through Tunnel, against the SDK's own work on them. */
final class RecordTransfers implements Benchmark {
    private static final int WARM_UP = 3;
    private static final int ROUNDS = 5;
    /** They are made beforehand and sent again and again, so that the floor is the encoding alone. */
    private static final int DISTINCT_RECORDS = 50_000;

    @Override
    public void run(Path serverJar, Report report) throws Exception {
        try (LocalServer server = Launcher.serve(serverJar)) {
            Odps odps = server.target("records").odps();
            TableSchema schema = Orders.create(odps, "orders");
            List<Record> records = Orders.records(schema, 0, DISTINCT_RECORDS);
            CompressOption plain = new CompressOption(CompressOption.CompressAlgorithm.ODPS_RAW, 0, 0);
            Timing.compare(
                    report,
                    "Tunnel upload of 1M records (floor: the SDK encoding them to nowhere)",
                    WARM_UP,
                    ROUNDS,
                    round -> upload(odps, "orders", records, Orders.MILLION),
                    round -> write(
                            records,
                            Orders.MILLION,
                            new ProtobufRecordStreamWriter(schema, OutputStream.nullOutputStream(), plain)));

            ByteArrayOutputStream encoded = new ByteArrayOutputStream();
            write(records, Orders.MILLION, new ProtobufRecordStreamWriter(schema, encoded, plain));
            byte[] bytes = encoded.toByteArray();
            Timing.compare(
                    report,
                    "Tunnel download of 1M records (floor: the SDK decoding them from memory)",
                    WARM_UP,
                    ROUNDS,
                    round -> download(odps, "orders", Orders.MILLION),
                    round -> read(
                            new ProtobufRecordStreamReader(schema, new ByteArrayInputStream(bytes), plain),
                            Orders.MILLION));
        }
    }

    /** The records are sent again and again, up to so many rows. */
    static void upload(Odps odps, String table, List<Record> records, int rows) throws OdpsException, IOException {
        TableTunnel.UploadSession session = Orders.overwrite(odps, table);
        write(records, rows, session.openRecordWriter(0));
        session.commit();
    }

    static void download(Odps odps, String table, int rows) throws OdpsException, IOException {
        read(Orders.download(odps, table).openRecordReader(0, rows), rows);
    }

    private static void write(List<Record> records, int rows, RecordWriter writer) throws IOException {
        try (writer) {
            for (int i = 0; i < rows; i++) {
                writer.write(records.get(i % records.size()));
            }
        }
    }

    private static void read(RecordReader reader, int expected) throws IOException {
        try (reader) {
            long rows = 0;
            while (reader.read() != null) {
                rows++;
            }
            Preconditions.checkState(rows == expected, "%s rows arrived", rows);
        }
    }
}
