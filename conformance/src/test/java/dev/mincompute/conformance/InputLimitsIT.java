package dev.mincompute.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mincompute.conformance.client.LocalServer;
import dev.mincompute.conformance.scenario.Workspace;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Input past a stated limit is refused by name, on a server with a heap of 256 MB that goes on serving. */
class InputLimitsIT {
    private static LocalServer server;
    private static Workspace workspace;

    @BeforeAll
    static void start() throws Exception {
        ProcessBuilder command = LocalServer.java(Packaged.serverJar());
        command.command().add(1, "-Xmx256m");
        server = LocalServer.start(command);
        workspace = Packaged.workspace(server, "small");
        workspace.sql("CREATE TABLE t AS SELECT 1L a");
        workspace.createTable("lists", "(l ARRAY<ARRAY<BIGINT>>)");
    }

    @AfterEach
    void stillServes() throws Exception {
        assertThat(workspace.rows("SELECT a FROM t")).containsExactly("1");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    static Stream<Arguments> statements() {
        return Stream.of(
                Arguments.of("nested more than 6000 deep", "SELECT " + "(".repeat(2_000_000)),
                Arguments.of("exceeds limit of 5000", select("abs(", 5001, ")")),
                Arguments.of("more than 1100000 parts", select("nullif(", 40, ", 0)")),
                Arguments.of("more than 1100000 parts", select("CASE ", 40, " WHEN 1 THEN 2 WHEN 2 THEN 1 END")),
                Arguments.of("lambdas nested more than 8 deep", select("transform(array(a), x -> ", 9, ")[0]")),
                Arguments.of(
                        "conditions on random values, nested more than 16 deep",
                        "SELECT " + "decode(rand(), 2, 2, 3, 3, ".repeat(40) + "rand()" + ")".repeat(40) + " FROM t"),
                Arguments.of("a type nested more than 30 deep", select("array(", 31, ")")),
                Arguments.of(
                        "a type of more than 50000 parts", chain(20, "SELECT named_struct('x', a, 'y', a) a FROM c%d")),
                Arguments.of("more than 4000 operators deep", chain(2001, "SELECT a FROM c%d WHERE a > 0")),
                Arguments.of(
                        "more than 50000 operators",
                        chain(250, "SELECT a FROM c%d") + " UNION ALL SELECT a FROM c250".repeat(250)),
                Arguments.of(
                        "more than 20000 times",
                        "FUNCTION f0(@x BIGINT) AS @x;"
                                + IntStream.range(0, 30)
                                        .mapToObj(i ->
                                                "FUNCTION f%d(@x BIGINT) AS f%d(@x) + f%d(@x);".formatted(i + 1, i, i))
                                        .collect(joining())
                                + "SELECT f30(a) FROM t"),
                Arguments.of(
                        "more than 256 joins",
                        IntStream.rangeClosed(0, 257)
                                .mapToObj(i -> "(SELECT max(a) a FROM t) t" + i)
                                .collect(joining(" CROSS JOIN ", "SELECT t0.a FROM ", ""))),
                Arguments.of(
                        "more than 256 subqueries", "SELECT a" + " + (SELECT max(a) FROM t)".repeat(257) + " FROM t"),
                Arguments.of(
                        "JSON text nested more than 100000 deep",
                        "SELECT get_json_object(repeat('[', a * 8000000), concat('$.k', a)) FROM t"),
                Arguments.of(
                        "give its JVM a larger -Xmx",
                        "SELECT max(length(regexp_replace(repeat('a', 8000), substr('a', a), repeat('x', 1000 + n))))"
                                + " FROM t LATERAL VIEW explode(sequence(1, 100)) v AS n"),
                Arguments.of("never closed", "SET a = " + "/* ".repeat(600_000)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("statements")
    void aStatementPastALimitIsRefused(String cause, String sql) throws Exception {
        assertThat(workspace.refusal(sql, Map.of("odps.sql.submit.mode", "script")))
                .contains(cause);
    }

    @Test
    void aStatementWithinTheLimitsRuns() throws Exception {
        assertThat(workspace.rows(select("abs(", 4999, ")"))).containsExactly("1");
        assertThat(workspace.rows(chain(300, "SELECT a + 1 a FROM c%d WHERE a > 0")))
                .containsExactly("301");
        assertThat(workspace.rows(IntStream.range(0, 256)
                        .mapToObj(i -> " JOIN t t%d ON t%d.a = t%d.a".formatted(i + 1, i, i + 1))
                        .collect(joining("", "SELECT t0.a + t32.a + t256.a FROM t t0", ""))))
                .containsExactly("3");
        assertThat(workspace.rows("SELECT count(*) FROM VALUES (0, '')"
                        + ", (123456, 'twenty characters...')".repeat(60_000) + " v (n, s)"))
                .containsExactly("60001");
    }

    @Test
    void aLongOrDeepBodyIsRefused() throws Exception {
        assertThat(send("POST", "/projects/small/instances", new byte[(16 << 20) + 1]))
                .contains("longer than 16777216 bytes");
        assertThat(send(
                        "POST",
                        "/projects/small/instances",
                        "<a>".repeat(1_000_000).getBytes(UTF_8)))
                .contains("Malformed XML");
        assertThat(send(
                        "POST",
                        "/_mincompute/projects/small/sql",
                        "[".repeat(1_000_000).getBytes(UTF_8)))
                .contains("malformed JSON");
    }

    @Test
    void aRecordThatInflatesPastTheHeapIsRefused() throws Exception {
        byte[] halfAMillion = {(byte) 0x80, (byte) 0x80, 0x20};
        byte[] nulls = new byte[1 << 19];
        Arrays.fill(nulls, (byte) 1);
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        try (OutputStream record = new DeflaterOutputStream(body)) {
            // The first column is a list of 127 lists, each of them present and full of NULLs.
            record.write(new byte[] {0x0a, 127});
            for (int list = 0; list < 127; list++) {
                record.write(0);
                record.write(halfAMillion);
                record.write(nulls);
            }
        }
        String session =
                workspace.tunnel().createUploadSession("small", "lists").getId();

        assertThat(send(
                        "PUT",
                        "/projects/small/tables/lists?blockid=0&uploadid=" + session,
                        body.toByteArray(),
                        "deflate"))
                .contains("a quarter of MinCompute's heap");
    }

    private static String send(String method, String path, byte[] body) throws Exception {
        return send(method, path, body, "identity");
    }

    /** In chunks, so that no header gives the length away. */
    private static String send(String method, String path, byte[] body, String encoding) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(server.endpoint() + path))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Content-Encoding", encoding)
                .method(method, HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)))
                .build();
        HttpResponse<String> answer = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(400);
        return answer.body();
    }

    private static String select(String before, int depth, String after) {
        return "SELECT " + before.repeat(depth) + "a" + after.repeat(depth) + " FROM t";
    }

    private static String chain(int links, String link) {
        return IntStream.range(0, links)
                .mapToObj(i -> ", c" + (i + 1) + " AS (" + link.formatted(i) + ")")
                .collect(joining("", "WITH c0 AS (SELECT a FROM t)", " SELECT a FROM c" + links));
    }
}
