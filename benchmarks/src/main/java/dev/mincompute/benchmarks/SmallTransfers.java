package dev.mincompute.benchmarks;

import com.aliyun.odps.Odps;
import com.aliyun.odps.OdpsException;
import com.aliyun.odps.TableSchema;
import com.aliyun.odps.data.ArrayRecord;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.tunnel.TableTunnel;
import dev.mincompute.conformance.client.LocalServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The few rows that a suite mostly moves, against the same client with canned replies. */
final class SmallTransfers implements Benchmark {
    private static final int WARM_UP = 15;
    private static final int ROUNDS = 25;
    private static final int WIDE_COLUMNS = 1000;
    private static final String PROJECT = "small";

    private interface Transfer {
        void run(Odps odps) throws OdpsException, IOException;
    }

    @Override
    public void run(Path serverJar, Report report) throws Exception {
        try (LocalServer server = Launcher.serve(serverJar)) {
            Odps real = server.target(PROJECT).odps();
            TableSchema schema = Orders.create(real, "plain");
            Orders.create(real, "streamed");
            Upserts.createKeyed(real, "keyed");
            Map<String, Transfer> transfers = new LinkedHashMap<>();
            for (int rows : List.of(10, 1000)) {
                List<Record> records = Orders.records(schema, 0, rows);
                String size = String.format(Locale.ROOT, " of %,d rows", rows);
                transfers.put("Upload and commit" + size, odps -> RecordTransfers.upload(odps, "plain", records, rows));
                transfers.put("Download" + size, odps -> RecordTransfers.download(odps, "plain", rows));
                // The SDK cannot stream to the canned server, which changes the case of headers.
                Timing.compare(
                        report,
                        "Stream session and flush" + size + " (floor: a batch upload)",
                        WARM_UP,
                        ROUNDS,
                        round -> stream(real, records),
                        round -> RecordTransfers.upload(real, "plain", records, rows));
                transfers.put("Upsert and commit" + size, odps -> Upserts.upsert(odps, "keyed", 0, rows));
            }
            List<Record> wide = List.of(createWide(real));
            transfers.put(
                    "Upload and commit of 10 rows of 1,000 columns",
                    odps -> RecordTransfers.upload(odps, "wide", wide, 10));
            transfers.put("Download of 10 rows of 1,000 columns", odps -> RecordTransfers.download(odps, "wide", 10));
            for (Map.Entry<String, Transfer> transfer : transfers.entrySet()) {
                try (CannedServer canned = new CannedServer(server.endpoint())) {
                    Odps alone = canned.target(PROJECT).odps();
                    Timing.compare(
                            report,
                            transfer.getKey() + " (floor: canned replies)",
                            WARM_UP,
                            ROUNDS,
                            round -> transfer.getValue().run(real),
                            round -> transfer.getValue().run(alone));
                }
            }
        }
    }

    private static void stream(Odps odps, List<Record> records) throws OdpsException, IOException {
        TableTunnel.StreamRecordPack pack = new TableTunnel(odps)
                .buildStreamUploadSession(PROJECT, "streamed")
                .build()
                .newRecordPack();
        for (Record record : records) {
            pack.append(record);
        }
        pack.flush();
    }

    /** Gives a row for it. */
    private static Record createWide(Odps odps) throws OdpsException {
        Jobs.run(
                odps,
                IntStream.range(0, WIDE_COLUMNS)
                        .mapToObj(i -> "c" + i + (i % 2 == 0 ? " BIGINT" : " STRING"))
                        .collect(Collectors.joining(", ", "CREATE TABLE wide (", ");")));
        Record record = new ArrayRecord(odps.tables().get("wide").getSchema());
        for (int i = 0; i < WIDE_COLUMNS; i++) {
            record.set(i, i % 2 == 0 ? Long.valueOf(i) : "value " + i);
        }
        return record;
    }
}
