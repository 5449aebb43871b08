package dev.mincompute.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Preconditions;
import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.mincompute.server.emulator.Emulator;
import dev.mincompute.server.http.HttpServer;
import dev.mincompute.server.http.routing.Xml;
import dev.mincompute.server.warehouse.Warehouse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** Does what a test suite first does, so that {@link Installation} learns which classes to cache. */
@Command(name = "rehearse", hidden = true)
final class RehearseCommand implements Callable<Integer> {
    private static final String PROJECT = "/projects/rehearsal";

    private final HttpClient http = HttpClient.newHttpClient();

    @Override
    public Integer call() throws IOException, InterruptedException {
        try (Emulator emulator = new Emulator(Warehouse.Options.inMemory());
                HttpServer server = new HttpServer(emulator, "127.0.0.1", 0)) {
            String project = server.url() + PROJECT;
            String script = Resources.toString(Resources.getResource(RehearseCommand.class, "rehearsal.sql"), UTF_8);
            for (String statement : Splitter.on("\n\n").split(script)) {
                runJob(project, statement);
            }
            get(project + "/tables/orders");
            get(project + "/tables/orders?partitions");
            get(project + "/tables");
            get(project + "/tables/customers/preview?limit=1");
            runCommands(server.url());
            new DailyPipelineDemo(emulator, new PrintStream(OutputStream.nullOutputStream(), false, UTF_8)).run();
        }
        return 0;
    }

    private static void runCommands(String endpoint) {
        try (ControlClient client = new ControlClient(URI.create(endpoint), "rehearsal", null, () -> {})) {
            String script = "CREATE TABLE notes (id BIGINT, due DATETIME, note STRING); SELECT 1;";
            Preconditions.checkState(new SqlRunner(client, Map.of(), ResultFormat.TABLE).run(script));
            byte[] rows = "id,due,note\n1,2026-01-01 00:00:00,one\n".getBytes(UTF_8);
            client.load("notes", Map.of("format", "csv"), new ByteArrayInputStream(rows));
        }
    }

    private void runJob(String project, String sql) throws IOException, InterruptedException {
        Xml task = new Xml("SQL")
                .text("Name", "task")
                .add(Xml.properties("Config", Map.of("settings", "{\"odps.sql.type.system.odps2\":\"true\"}")))
                .text("Query", sql);
        String job = new Xml("Instance")
                .add(new Xml("Job").add(new Xml("Tasks").add(task)))
                .toString();
        String instance = send(HttpRequest.newBuilder(URI.create(project + "/instances"))
                        .POST(HttpRequest.BodyPublishers.ofString(job)))
                .headers()
                .firstValue("Location")
                .orElseThrow();
        get(instance);
        get(instance + "?taskstatus");
        String result = get(instance + "?result");
        Preconditions.checkState(result.contains("<Status>Success</Status>"), "%s gave %s", sql, result);
    }

    private String get(String url) throws IOException, InterruptedException {
        return send(HttpRequest.newBuilder(URI.create(url))).body();
    }

    private HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        Preconditions.checkState(response.statusCode() < 300, "%s: %s", response, response.body());
        return response;
    }
}
