package dev.mincompute.benchmarks;

import com.aliyun.odps.Odps;
import com.aliyun.odps.OdpsException;
import com.aliyun.odps.data.RecordWriter;
import com.aliyun.odps.tunnel.TableTunnel;
import com.aliyun.odps.tunnel.streams.UpsertStream;
import dev.mincompute.conformance.client.LocalServer;
import java.io.IOException;
import java.nio.file.Path;

/** An upsert session of 10,000 rows with its commit, against a batch upload of the same rows. */
final class Upserts implements Benchmark {
    private static final int WARM_UP = 30;
    private static final int ROUNDS = 20;
    private static final int ROWS = 10_000;

    @Override
    public void run(Path serverJar, Report report) throws Exception {
        try (LocalServer server = Launcher.serve(serverJar)) {
            Odps odps = server.target("upserts").odps();
            Orders.create(odps, "plain");
            for (int round = 0; round < WARM_UP + ROUNDS; round++) {
                createKeyed(odps, "empty" + round);
            }
            compare(report, "an empty table", odps, round -> upsert(odps, "empty" + round, round, ROWS));

            upload(odps, 0, Orders.MILLION, 1);
            createKeyed(odps, "large");
            Jobs.run(odps, "INSERT OVERWRITE TABLE large SELECT * FROM plain;");
            compare(report, "a table of 1M rows", odps, round -> upsert(odps, "large", round, ROWS));
            // What is left is the client's own share.
            try (CannedServer canned = new CannedServer(server.endpoint())) {
                Odps alone = canned.target("upserts").odps();
                compare(report, "a server of canned replies", odps, round -> upsert(alone, "large", 0, ROWS));
            }
        }
    }

    private static void compare(Report report, String table, Odps odps, Timing.Work work) throws Exception {
        Timing.compare(
                report,
                "Upsert of 10,000 rows into " + table + " (floor: a batch upload)",
                WARM_UP,
                ROUNDS,
                work,
                round -> upload(odps, round, ROWS, Orders.MILLION / ROWS));
    }

    static void createKeyed(Odps odps, String table) throws OdpsException {
        Jobs.run(
                odps,
                "CREATE TABLE " + table + " (" + Orders.COLUMNS
                        + ", PRIMARY KEY (id)) TBLPROPERTIES ('transactional' = 'true');");
    }

    /** The keys are spread over the whole of the large table, and each replaces a row of it. */
    static void upsert(Odps odps, String table, int first, int rows) throws OdpsException, IOException {
        TableTunnel.UpsertSession session = new TableTunnel(odps)
                .buildUpsertSession(odps.getDefaultProject(), table)
                .build();
        try {
            UpsertStream stream = session.buildUpsertStream().build();
            for (long id = first; id < Orders.MILLION; id += Orders.MILLION / rows) {
                stream.upsert(Orders.fill(session.newRecord(), id));
            }
            stream.close();
            session.commit(false);
        } finally {
            // Closing sends nothing, and waits out Netty's quiet period of two seconds.
            new Thread(session::close).start();
        }
    }

    private static void upload(Odps odps, int first, int rows, int step) throws OdpsException, IOException {
        TableTunnel.UploadSession session = Orders.overwrite(odps, "plain");
        try (RecordWriter writer = session.openRecordWriter(0)) {
            for (long row = 0; row < rows; row++) {
                writer.write(Orders.fill(session.newRecord(), first + row * step));
            }
        }
        session.commit();
    }
}
