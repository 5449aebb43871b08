package dev.mincompute.server.http;

import com.google.common.net.HostAndPort;
import dev.mincompute.server.emulator.Emulator;
import dev.mincompute.server.http.auth.AccessKey;
import dev.mincompute.server.http.auth.Authenticator;
import dev.mincompute.server.http.console.Console;
import dev.mincompute.server.http.control.ControlApi;
import dev.mincompute.server.http.control.DataApi;
import dev.mincompute.server.http.control.FaultApi;
import dev.mincompute.server.http.control.SqlApi;
import dev.mincompute.server.http.gate.Gate;
import dev.mincompute.server.http.rest.FunctionApi;
import dev.mincompute.server.http.rest.InstanceApi;
import dev.mincompute.server.http.rest.ProjectApi;
import dev.mincompute.server.http.rest.QuotaApi;
import dev.mincompute.server.http.rest.ResourceApi;
import dev.mincompute.server.http.rest.SchemaApi;
import dev.mincompute.server.http.rest.SecurityApi;
import dev.mincompute.server.http.rest.ServiceApi;
import dev.mincompute.server.http.rest.TableApi;
import dev.mincompute.server.http.routing.BrowserGuard;
import dev.mincompute.server.http.routing.Routes;
import dev.mincompute.server.http.storageapi.StorageApiV1;
import dev.mincompute.server.http.storageapi.StorageApiV2;
import dev.mincompute.server.http.tunnel.DirectDownloadApi;
import dev.mincompute.server.http.tunnel.TunnelApi;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.eclipse.jetty.ee10.servlet.SessionHandler;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Serves an emulator's REST, Tunnel and control endpoints. */
public final class HttpServer implements AutoCloseable {

    /** As long as the service keeps an idle reader. */
    private static final Duration IDLE_TIMEOUT = Duration.ofMinutes(5);

    /** Each open block or download holds a thread, and the quotas allow 1,300 of them at once. */
    private static final int MAX_THREADS = 2000;

    /** The direct download of an MCQA query has its whole schema in a header. */
    private static final int MAX_RESPONSE_HEADER_BYTES = 1 << 20;

    /** The most that Jetty pools. With less, rows take several times as many system calls. */
    private static final int BUFFER_BYTES = 64 << 10;

    /** Javalin allocates this much anew to copy each answer, and most answers are shorter. */
    private static final int COPY_BYTES = 1024;

    private final Javalin javalin;
    private final String host;

    public HttpServer(Emulator emulator, String host, int port) {
        this(emulator, host, port, List.of());
    }

    /** With keys, every request but the health check must prove one of them. */
    public HttpServer(Emulator emulator, String host, int port, List<AccessKey> keys) {
        this.host = host;
        Authenticator authenticator = new Authenticator(keys, Clock.systemUTC());
        BrowserGuard guard = new BrowserGuard(host);
        if (guard.isLoopbackOnly() || !keys.isEmpty()) {
            emulator.instances().allowUserCode();
        }
        Routes routes = new Routes(emulator.warehouse(), guard, authenticator);
        new ControlApi(emulator).addTo(routes);
        new SqlApi(emulator).addTo(routes);
        new DataApi(emulator).addTo(routes);
        new Console(emulator).addTo(routes);
        new FaultApi(emulator.faults()).addTo(routes);
        new DirectDownloadApi(emulator).addTo(routes, new Gate(emulator));
        new TunnelApi(emulator).addTo(routes);
        new StorageApiV1(emulator).addTo(routes);
        new StorageApiV2(emulator).addTo(routes);
        new ServiceApi().addTo(routes);
        new ProjectApi(emulator).addTo(routes);
        new QuotaApi().addTo(routes);
        new SecurityApi(authenticator).addTo(routes);
        new ResourceApi().addTo(routes);
        new FunctionApi().addTo(routes);
        new SchemaApi().addTo(routes);
        new TableApi(emulator.warehouse()).addTo(routes);
        new InstanceApi(emulator.instances()).addTo(routes, new Gate(emulator));

        javalin = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.http.maxRequestSize = Routes.MAX_BODY_BYTES;
            config.http.responseBufferSize = COPY_BYTES;
            // Tunnel clients reject gzip.
            config.http.compressionStrategy = CompressionStrategy.NONE;
            config.jetty.threadPool = new QueuedThreadPool(MAX_THREADS);
            config.jetty.addConnector((server, http) -> {
                // Signatures cover headers as the client spelt them.
                http.setHeaderCacheCaseSensitive(true);
                http.setMaxResponseHeaderSize(MAX_RESPONSE_HEADER_BYTES);
                HttpConnectionFactory connections = new HttpConnectionFactory(http);
                connections.setInputBufferSize(BUFFER_BYTES);
                http.setOutputBufferSize(BUFFER_BYTES);
                // The selector accepts by itself, which spares PyODPS a change of thread on each request.
                ServerConnector connector = new ServerConnector(server, 0, 1, connections);
                connector.setHost(host);
                connector.setPort(port);
                connector.setIdleTimeout(IDLE_TIMEOUT.toMillis());
                return connector;
            });
            // No route uses sessions or Jetty's statistics, and each request would pass through both.
            config.jetty.modifyServer(server -> server.setHandler((Handler) null));
            config.jetty.modifyServletContextHandler(context -> context.setSessionHandler(new NoSessions()));
            routes.register(config.routes);
        });
        javalin.start();
    }

    /** Jetty cannot take a session handler out again once Javalin has put one in. */
    private static final class NoSessions extends SessionHandler {
        @Override
        public boolean handle(Request request, Response response, Callback callback) throws Exception {
            return getHandler().handle(request, response, callback);
        }
    }

    public String url() {
        return "http://" + HostAndPort.fromParts(host, javalin.port());
    }

    @Override
    public void close() {
        javalin.stop();
    }
}
