package dev.mincompute.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Joiner;
import com.google.common.collect.Maps;
import com.google.common.net.UrlEscapers;
import dev.mincompute.server.http.auth.AccessKey;
import dev.mincompute.server.http.auth.Authenticator;
import dev.mincompute.server.http.routing.Exchange;
import dev.mincompute.server.scripts.ScriptException;
import dev.mincompute.server.scripts.Step;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** Calls one project's control API. The JDK's newer HTTP client would add half a second to a command's start and exit. */
final class ControlClient implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int CHUNK_BYTES = 64 << 10;

    private final String caller = UUID.randomUUID().toString();
    private final URI endpoint;
    private final String project;
    private final @Nullable AccessKey key;
    private final Runnable onClose;

    /** The server refused a request; the message is its own. */
    static final class Refusal extends RuntimeException {
        Refusal(String message) {
            super(message);
        }
    }

    ControlClient(URI endpoint, String project, @Nullable AccessKey key, Runnable onClose) {
        this.key = key;
        this.endpoint = endpoint;
        this.project = project;
        this.onClose = onClose;
    }

    /** The ended job. One that was refused at submit is given as a failed job too. */
    JsonNode run(Step.Job job) {
        try {
            return call(
                    "POST",
                    "/sql",
                    Map.of("sql", job.sql(), "hints", job.hints(), "estimate", job.estimate(), "caller", caller));
        } catch (Refusal e) {
            return JSON.createObjectNode()
                    .put("sql", job.sql())
                    .put("status", "Failed")
                    .put("error", e.getMessage());
        }
    }

    /** From another thread: cancels the job that {@link #run} is waiting for, if there is one. */
    void stop() {
        call("POST", "/sql/stop", Map.of("caller", caller));
    }

    JsonNode properties() {
        return call("GET", "/properties", null);
    }

    void set(Step.SetProject setting) {
        call("PUT", "/properties", Map.of(setting.key(), setting.value()));
    }

    String project() {
        return project;
    }

    List<String> tableAndColumnNames() {
        return call("GET", "/tables", null)
                .valueStream()
                .flatMap(table -> Stream.concat(
                        Stream.of(table.get("name")), table.get("columns").valueStream()))
                .map(JsonNode::asText)
                .toList();
    }

    /** Gives the number of rows loaded. */
    long load(String table, Map<String, String> options, InputStream bytes) {
        String query = Joiner.on('&')
                .withKeyValueSeparator('=')
                .join(Maps.transformValues(
                        Maps.filterValues(options, value -> !value.isEmpty()),
                        UrlEscapers.urlFormParameterEscaper()::escape));
        String path = "/tables/" + UrlEscapers.urlPathSegmentEscaper().escape(table) + "/rows?" + query;
        InputStream file = new ProxyInputStream(bytes) {
            @Override
            protected void handleIOException(IOException e) {
                throw new ScriptException(
                        "the file could not be read to its end, so nothing was loaded: " + e.getMessage());
            }
        };
        return send("POST", path, "application/octet-stream", file).get("rows").asLong();
    }

    @Override
    public void close() {
        onClose.run();
    }

    private JsonNode call(String method, String path, @Nullable Object body) {
        return send(
                method,
                path,
                "application/json",
                body == null
                        ? null
                        : new ByteArrayInputStream(
                                JSON.valueToTree(body).toString().getBytes(UTF_8)));
    }

    private JsonNode send(String method, String path, String contentType, @Nullable InputStream body) {
        URI uri = endpoint.resolve(
                "/_mincompute/projects/" + UrlEscapers.urlPathSegmentEscaper().escape(project) + path);
        try {
            HttpURLConnection request = open(method, uri, contentType);
            if (body != null) {
                write(body, request);
            }
            return answerTo(request);
        } catch (IOException e) {
            throw new ScriptException("no MinCompute answers at " + endpoint);
        }
    }

    private static JsonNode answerTo(HttpURLConnection request) throws IOException {
        int status = request.getResponseCode();
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
            // The JDK drops the body of this answer.
            throw new Refusal(Authenticator.KEY_NEEDED);
        }
        InputStream error = request.getErrorStream();
        JsonNode answer = JSON.readTree(error == null ? request.getInputStream() : error);
        if (status != HttpURLConnection.HTTP_OK) {
            throw new Refusal(answer.path("Message").asText());
        }
        return answer;
    }

    private HttpURLConnection open(String method, URI uri, String contentType) throws IOException {
        HttpURLConnection request = (HttpURLConnection) uri.toURL().openConnection();
        request.setRequestMethod(method);
        request.setInstanceFollowRedirects(false);
        request.setRequestProperty("Content-Type", contentType);
        if (key != null) {
            String date = Exchange.httpDate(Instant.now());
            request.setRequestProperty("Date", date);
            request.setRequestProperty("Authorization", key.authorization(method, uri, contentType, date));
        }
        return request;
    }

    /** In chunks, since a buffered request would be sent a second time if its answer were lost. */
    private static void write(InputStream body, HttpURLConnection request) throws IOException {
        request.setDoOutput(true);
        request.setChunkedStreamingMode(CHUNK_BYTES);
        OutputStream sent = request.getOutputStream();
        try {
            body.transferTo(sent);
        } catch (IOException | RuntimeException e) {
            // Closing the stream would make half of a file look whole.
            request.disconnect();
            throw e;
        }
        sent.close();
    }
}
