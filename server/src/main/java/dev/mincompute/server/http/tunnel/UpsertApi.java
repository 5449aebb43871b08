package dev.mincompute.server.http.tunnel;

import static dev.mincompute.server.http.routing.Routes.NO_FLAG;

import dev.mincompute.server.codec.RecordReader;
import dev.mincompute.server.codec.RowDecoder;
import dev.mincompute.server.http.gate.Call;
import dev.mincompute.server.http.gate.Gate;
import dev.mincompute.server.http.routing.Exchange;
import dev.mincompute.server.http.routing.Protocol;
import dev.mincompute.server.http.routing.Routes;
import dev.mincompute.server.quota.Operation;
import dev.mincompute.server.transfer.Uploads;
import dev.mincompute.server.transfer.Upsert;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/** Upserts and deletes by primary key. */
final class UpsertApi {
    private final Uploads uploads;

    UpsertApi(Uploads uploads) {
        this.uploads = uploads;
    }

    void addTo(Routes routes, Gate gate) {
        routes.at(Protocol.TUNNEL, TunnelRequests.tablePaths("/upserts"))
                .post(NO_FLAG, gate.onTable(Operation.UPSERT_CREATE, this::start))
                .put(NO_FLAG, gate.onTable(Operation.UPSERT_WRITE, this::write))
                .get(NO_FLAG, gate.onTable(Operation.UPSERT_RELOAD, call -> answer(call, find(call))))
                .post("upsertid", gate.onTable(Operation.UPSERT_COMMIT, call -> end(call, Upsert::commit)))
                .delete(
                        NO_FLAG,
                        gate.onTable(
                                Operation.UPSERT_ABORT,
                                call -> end(call, upsert -> upsert.write().abort())));
    }

    private void start(Call call) {
        Exchange exchange = call.exchange();
        answer(
                call,
                uploads.startUpsert(call.target(), exchange.number("slotnum", 1), exchange.number("lifecycle", 0)));
    }

    private void write(Call call) throws IOException {
        Upsert upsert = find(call);
        try (InputStream body = call.rowsIn();
                RowDecoder records = new RecordReader(body, upsert.recordTypes(), call.maxCellBytes())) {
            upsert.writeBucket(call.exchange().number("bucketid", -1), call.counted(records));
        }
    }

    private void end(Call call, Consumer<Upsert> ending) {
        Upsert upsert = find(call);
        ending.accept(upsert);
        answer(call, upsert);
    }

    private Upsert find(Call call) {
        return uploads.upsert(call.target(), call.exchange().parameter("upsertid"));
    }

    private static void answer(Call call, Upsert upsert) {
        TunnelRequests.answer(
                call, SessionDocuments.upsert(upsert, TunnelRequests.workerAddress(call.exchange())), "quota_name");
    }
}
