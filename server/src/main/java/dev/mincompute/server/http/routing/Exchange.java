package dev.mincompute.server.http.routing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Strings;
import com.google.common.primitives.Longs;
import dev.mincompute.server.error.ApiException;
import dev.mincompute.server.warehouse.Project;
import dev.mincompute.server.warehouse.Warehouse;
import dev.mincompute.sql.catalog.TableDefinition;
import dev.mincompute.sql.catalog.TableName;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.eclipse.jetty.ee10.servlet.HttpOutput;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.http.DateGenerator;
import org.eclipse.jetty.io.EofException;
import org.jspecify.annotations.Nullable;

/** One request and its answer. Header names are written in lower case, since the Java SDK matches them exactly. */
public final class Exchange {
    /** The account that owns everything. */
    public static final String OWNER = TableDefinition.ACCOUNT;

    private static final int REQUEST_ID_BYTES = 12;

    private final Context context;
    private final Protocol protocol;
    private final Warehouse warehouse;
    private final String requestId;
    private final BodyBound bodyBound;
    private boolean broken;

    Exchange(Context context, Protocol protocol, Warehouse warehouse) {
        this.context = context;
        this.protocol = protocol;
        this.warehouse = warehouse;
        this.bodyBound = new BodyBound(context.req().getContentLengthLong());
        byte[] random = new byte[REQUEST_ID_BYTES];
        ThreadLocalRandom.current().nextBytes(random);
        this.requestId = HexFormat.of().withUpperCase().formatHex(random);
        header("x-odps-request-id", requestId);
        if (fromPyodps()) {
            // Its forked readers and writers would inherit an open connection, and take each other's answers.
            header("Connection", "close");
        }
    }

    public static String httpDate(Instant time) {
        return DateGenerator.formatDate(time);
    }

    public String requestId() {
        return requestId;
    }

    public String pathPart(String name) {
        return context.pathParam(name);
    }

    /** Empty if the route's path has no such part. */
    public String optionalPathPart(String name) {
        return context.pathParamMap().getOrDefault(name, "");
    }

    public String clientAddress() {
        return context.ip();
    }

    public boolean fromPyodps() {
        return Strings.nullToEmpty(context.userAgent()).startsWith("pyodps/");
    }

    public boolean has(String parameter) {
        return context.queryParamMap().containsKey(parameter);
    }

    /** Empty if it is absent. */
    public String parameter(String name) {
        return Strings.nullToEmpty(context.queryParam(name));
    }

    public boolean isTrue(String parameter) {
        return Boolean.parseBoolean(parameter(parameter));
    }

    public long number(String parameter, long fallback) {
        Long number = parameter(parameter).isEmpty() ? Long.valueOf(fallback) : Longs.tryParse(parameter(parameter));
        if (number == null) {
            throw ApiException.invalidParameter(parameter + " must be a number");
        }
        return number;
    }

    public @Nullable String requestHeader(String name) {
        return context.header(name);
    }

    /** In lower case, in the order sent. */
    public List<String> requestHeaderNames() {
        return Collections.list(context.req().getHeaderNames()).stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
    }

    /** The request's URL without its query. */
    public String url() {
        return context.url();
    }

    /** The host and port that the client dialled, which hold behind a mapped container port. */
    public String authority() {
        return Strings.nullToEmpty(context.host());
    }

    /** The project in the path. A client creates it by naming it as its own. */
    public Project project() {
        return project(pathPart("project"));
    }

    public Project project(String name) {
        String own = parameter("curr_project");
        Optional<Project> project =
                own.isEmpty() || own.equalsIgnoreCase(name) ? warehouse.open(name) : warehouse.findSeeded(name);
        return project.orElseThrow(() -> protocol.noSuchProject(name));
    }

    /** The schema that the request names; empty if it names none. */
    public String namedSchema() {
        String named = context.pathParamMap()
                .getOrDefault(
                        "schema",
                        parameter("curr_schema").isEmpty() ? parameter("schema_name") : parameter("curr_schema"));
        return standsForNoSchema(named) ? "" : named;
    }

    /** Outside schema mode, JDBC and SQLAlchemy give the project's name as the schema. */
    private boolean standsForNoSchema(String schema) {
        if (!schema.equals(context.pathParamMap().get("project"))
                || context.pathParamMap().containsKey("schema")) {
            return false;
        }
        Set<String> schemas = project().state().header().schemas().keySet();
        boolean jdbc = Strings.nullToEmpty(context.userAgent()).contains("odps-jdbc");
        return jdbc ? !schemas.contains(schema) : schemas.isEmpty();
    }

    public String schema() {
        return namedSchema().isEmpty() ? TableName.DEFAULT_SCHEMA : namedSchema();
    }

    public TableName tableName() {
        return new TableName(pathPart("project"), schema(), pathPart("table"));
    }

    public String bodyText() {
        return new String(context.bodyAsBytes(), UTF_8);
    }

    public InputStream bodyStream() {
        return bodyBound.around(context.bodyInputStream());
    }

    /** For a body on which the service has a limit of its own. */
    public void liftBodyBound() {
        bodyBound.lift();
    }

    public Exchange status(int status) {
        context.status(status);
        return this;
    }

    public Exchange header(String name, String value) {
        context.header(name, value);
        return this;
    }

    public void xml(Xml body) {
        send("application/xml", body.document());
    }

    public void json(JsonNode body) {
        send("application/json", body.toString());
    }

    public void text(String body) {
        send("text/plain; charset=utf-8", body);
    }

    /** The answer's body. If the handler then fails, the connection is broken so that the body cannot look complete. */
    public HttpOutput stream() throws IOException {
        // Without chunks, as after "Connection: close", a broken connection would look like the body's end.
        context.contentType("application/octet-stream").header("Transfer-Encoding", "chunked");
        return (HttpOutput) context.res().getOutputStream();
    }

    /** Drops the connection, with whatever has not been sent yet. */
    public void breakConnection() {
        broken = true;
        ServletContextRequest.getServletContextRequest(context.req())
                .getServletChannel()
                .abort(new EofException("broken on purpose"));
    }

    void fail(ApiException error) {
        if (broken || context.res().isCommitted()) {
            breakConnection();
            return;
        }
        context.res().resetBuffer();
        drain();
        protocol.render(error, this);
    }

    /**
     * Reads what the handler left of the body. Jetty would otherwise close the connection unannounced, under a client
     * that is still sending or under its next request.
     */
    void drain() {
        try {
            if (!broken && hasBody() && !context.req().getInputStream().isFinished()) {
                bodyBound.around(context.req().getInputStream()).transferTo(OutputStream.nullOutputStream());
            }
        } catch (IOException | ApiException goneOrTooLong) {
            context.header("Connection", "close");
        }
    }

    private boolean hasBody() {
        return context.req().getContentLengthLong() > 0 || context.header("Transfer-Encoding") != null;
    }

    public void send(String contentType, String body) {
        context.contentType(contentType).result(body.getBytes(UTF_8));
    }
}
