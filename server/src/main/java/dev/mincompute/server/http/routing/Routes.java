package dev.mincompute.server.http.routing;

import static java.util.Objects.requireNonNull;

import dev.mincompute.server.error.ApiException;
import dev.mincompute.server.error.TunnelErrors;
import dev.mincompute.server.http.auth.Authenticator;
import dev.mincompute.server.warehouse.Warehouse;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.error.SqlException;
import dev.mincompute.sql.settings.LimitException;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The routing table. The service chooses an operation by a key in the query, often on a path that REST and Tunnel share,
 * so a route is a method, a path and a flag. Every path is also served under {@code /api}.
 */
public final class Routes {
    /** The flag of the route that takes a request with none of the others' flags. */
    public static final String NO_FLAG = "";

    /** Room for a statement of 2 MB however it is escaped. Bodies of rows are streamed and have no such bound. */
    public static final long MAX_BODY_BYTES = 16L << 20;

    private static final Logger LOG = LoggerFactory.getLogger(Routes.class);
    private static final List<String> PREFIXES = List.of("", "/api");
    private static final List<HandlerType> METHODS =
            List.of(HandlerType.GET, HandlerType.POST, HandlerType.PUT, HandlerType.DELETE);

    private final Warehouse warehouse;
    private final BrowserGuard guard;
    private final Authenticator authenticator;
    private final Map<Address, List<Route>> table = new LinkedHashMap<>();

    public interface Action {
        void handle(Exchange exchange) throws IOException;
    }

    private record Address(HandlerType method, String path) {}

    private record Route(String flag, Protocol protocol, Action action) {}

    /** The routes of one protocol on one path. */
    public final class Resource {
        private final Protocol protocol;
        private final List<String> paths;

        private Resource(Protocol protocol, List<String> paths) {
            this.protocol = protocol;
            this.paths = paths;
        }

        public Resource get(String flag, Action action) {
            return add(HandlerType.GET, flag, action);
        }

        public Resource post(String flag, Action action) {
            return add(HandlerType.POST, flag, action);
        }

        public Resource put(String flag, Action action) {
            return add(HandlerType.PUT, flag, action);
        }

        public Resource delete(String flag, Action action) {
            return add(HandlerType.DELETE, flag, action);
        }

        private Resource add(HandlerType method, String flag, Action action) {
            for (String path : paths) {
                table.computeIfAbsent(new Address(method, path), unused -> new ArrayList<>())
                        .add(new Route(flag, protocol, action));
            }
            return this;
        }
    }

    public Routes(Warehouse warehouse, BrowserGuard guard, Authenticator authenticator) {
        this.authenticator = authenticator;
        this.warehouse = warehouse;
        this.guard = guard;
    }

    /** Where a request has the flags of several routes, the one added first wins. */
    public Resource at(Protocol protocol, String... paths) {
        return new Resource(protocol, List.of(paths));
    }

    public void register(RoutesConfig javalin) {
        // Javalin tries one path after another, and most requests are about a job.
        Comparator<Address> jobsFirst =
                Comparator.comparing(address -> !address.path().contains("/instances"));
        for (Address address : table.keySet().stream().sorted(jobsFirst).toList()) {
            List<Route> routes = requireNonNull(table.get(address));
            PREFIXES.forEach(prefix -> javalin.addHttpHandler(
                    address.method(), prefix + address.path(), context -> dispatch(context, routes)));
        }
        METHODS.forEach(method -> javalin.addHttpHandler(method, "*", context -> dispatch(context, List.of())));
    }

    private void dispatch(Context context, List<Route> routes) {
        Route route = choose(context, routes);
        Exchange exchange = new Exchange(context, route.protocol(), warehouse);
        try {
            guard.check(context);
            authenticator.check(context, route.protocol() != Protocol.REST && route.protocol() != Protocol.TUNNEL);
            route.action().handle(exchange);
            exchange.drain();
        } catch (IOException | RuntimeException | Error e) {
            exchange.fail(refusal(e, exchange));
        }
    }

    private static Route choose(Context context, List<Route> routes) {
        Set<String> flags = context.queryParamMap().keySet();
        Route plain = null;
        for (Route route : routes) {
            if (flags.contains(route.flag())) {
                return route;
            }
            if (plain == null && route.flag().equals(NO_FLAG)) {
                plain = route;
            }
        }
        return plain != null
                ? plain
                : new Route(NO_FLAG, Protocol.REST, exchange -> {
                    throw ApiException.notEmulated(
                            context.method() + " " + context.path() + (flags.isEmpty() ? "" : " with " + flags));
                });
    }

    private static ApiException refusal(Throwable cause, Exchange exchange) {
        if (cause instanceof ApiException refusal) {
            return refusal;
        }
        if (cause instanceof VirtualMachineError exhausted) {
            return refusal(RuntimeErrors.exhausted(exhausted), exchange);
        }
        if (cause instanceof HttpResponseException http && http.getStatus() == HttpStatus.CONTENT_TOO_LARGE.getCode()) {
            return ApiException.invalidParameter("the body is longer than " + MAX_BODY_BYTES + " bytes");
        }
        if (cause instanceof LimitException limit) {
            exchange.project().recordRefusal(limit);
        }
        if (cause instanceof SqlException || cause instanceof HttpResponseException) {
            return new ApiException(400, "InvalidArgument", requireNonNull(cause.getMessage()));
        }
        if (cause instanceof IOException) {
            return TunnelErrors.malformedData("The body was cut short or could not be decoded.");
        }
        LOG.error("Request {} failed unexpectedly", exchange.requestId(), cause);
        return new ApiException(
                400,
                "InternalError",
                "MinCompute could not answer; the server's log has the cause under " + exchange.requestId());
    }
}
