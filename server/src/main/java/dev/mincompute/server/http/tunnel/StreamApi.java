package dev.mincompute.server.http.tunnel;

import static dev.mincompute.server.http.routing.Routes.NO_FLAG;

import com.google.common.io.Closer;
import dev.mincompute.server.codec.RecordReader;
import dev.mincompute.server.http.gate.Call;
import dev.mincompute.server.http.gate.Gate;
import dev.mincompute.server.http.routing.Exchange;
import dev.mincompute.server.http.routing.Protocol;
import dev.mincompute.server.http.routing.Routes;
import dev.mincompute.server.quota.Operation;
import dev.mincompute.server.transfer.StreamUpload;
import dev.mincompute.server.transfer.Uploads;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** Streaming upload. */
final class StreamApi {
    private static final String SLOTS = "odps-tunnel-slot-num";
    private static final String ROUTED_SERVER = "odps-tunnel-routed-server";

    private final Uploads uploads;

    StreamApi(Uploads uploads) {
        this.uploads = uploads;
    }

    /** A POST to a session is the Go SDK's reload and PyODPS's abort, which has nothing to undo. */
    void addTo(Routes routes, Gate gate) {
        Routes.Action reload = gate.onTable(Operation.STREAM_RELOAD, call -> answer(call, find(call)));
        routes.at(Protocol.TUNNEL, TunnelRequests.tablePaths("/streams"))
                .post(NO_FLAG, gate.onTable(Operation.STREAM_CREATE, this::start))
                .put(NO_FLAG, gate.onTable(Operation.STREAM_FLUSH, this::flush))
                .get(NO_FLAG, reload)
                .post("uploadid", reload);
    }

    private void start(Call call) {
        Exchange exchange = call.exchange();
        addLatestVersion(call);
        answer(
                call,
                uploads.startStream(
                        call.target(),
                        new Uploads.StreamOptions(
                                TunnelRequests.flag(exchange, "create_partition"),
                                exchange.isTrue("dynamic_partition"),
                                exchange.number("schema_version", 0),
                                Math.max(
                                        TunnelRequests.numericHeader(exchange, SLOTS),
                                        TunnelRequests.numericHeader(exchange, "odps-slot-num")),
                                TunnelRequests.names(exchange, "zorder_columns"))));
    }

    private void flush(Call call) throws IOException {
        StreamUpload stream = find(call);
        Exchange exchange = call.exchange();
        addLatestVersion(call);
        try (Closer opened = Closer.create()) {
            InputStream body = opened.register(call.rowsIn());
            StreamUpload.Flushed flushed = stream.flush(
                    call.target(),
                    exchange.number("schema_version", stream.schemaVersion()),
                    exchange.isTrue("check_latest_schema"),
                    types -> call.counted(opened.register(new RecordReader(body, types, call.maxCellBytes()))),
                    call.ticket());
            exchange.header("odps-tunnel-batch-id", Long.toString(flushed.id()));
        }
        exchange.header(SLOTS, Integer.toString(stream.slots()))
                .header(
                        ROUTED_SERVER,
                        Objects.requireNonNullElseGet(
                                exchange.requestHeader(ROUTED_SERVER), () -> TunnelRequests.workerAddress(exchange)));
        TunnelRequests.addMetrics(call);
    }

    /** Clients look for it beside a SchemaModified. */
    private static void addLatestVersion(Call call) {
        int version = call.target().find().definition().schemaVersions().current();
        call.exchange().header("odps-tunnel-latest-schema-version", Integer.toString(version));
    }

    private StreamUpload find(Call call) {
        return uploads.stream(call.target(), call.exchange().parameter("uploadid"));
    }

    private static void answer(Call call, StreamUpload stream) {
        TunnelRequests.answer(
                call, SessionDocuments.stream(stream, TunnelRequests.workerAddress(call.exchange())), "quota_name");
    }
}
