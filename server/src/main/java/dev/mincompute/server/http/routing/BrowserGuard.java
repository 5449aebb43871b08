package dev.mincompute.server.http.routing;

import com.google.common.base.Strings;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import dev.mincompute.server.error.ApiException;
import io.javalin.http.Context;

/** Keeps a web page from driving the server through the user's browser, directly or by DNS rebinding. */
public final class BrowserGuard {
    private final boolean loopbackOnly;

    public BrowserGuard(String boundHost) {
        this.loopbackOnly = isLoopback(boundHost);
    }

    void check(Context request) {
        String host = Strings.nullToEmpty(request.host());
        if (loopbackOnly && !isLoopback(host)) {
            throw new ApiException(
                    403,
                    "NoPermission",
                    "The Host header names another machine, and this server listens on loopback only");
        }
        String origin = request.header("Origin");
        if (origin != null
                && !origin.equalsIgnoreCase("http://" + host)
                && !origin.equalsIgnoreCase("https://" + host)) {
            throw new ApiException(403, "NoPermission", "Requests from a foreign Origin are refused");
        }
    }

    public boolean isLoopbackOnly() {
        return loopbackOnly;
    }

    /** By spelling alone: a name that merely resolves to loopback is what rebinding looks like. */
    private static boolean isLoopback(String authority) {
        String host = HostAndPort.fromString(authority).getHost();
        return host.equals("127.0.0.1")
                || host.equalsIgnoreCase("localhost")
                || (InetAddresses.isInetAddress(host)
                        && InetAddresses.forString(host).isLoopbackAddress());
    }
}
