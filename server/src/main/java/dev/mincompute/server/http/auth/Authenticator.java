package dev.mincompute.server.http.auth;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.io.BaseEncoding;
import dev.mincompute.server.error.ApiException;
import io.javalin.http.Context;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lets a request through only if it proves one of the server's access keys. Without keys, it lets all through. */
public final class Authenticator {
    public static final String KEY_NEEDED =
            "This server needs one of its access keys: --access-key ID:SECRET, or user and password";

    private static final Duration ALLOWED_SKEW = Duration.ofMinutes(15);
    private static final String HEALTH = "/_mincompute/health";
    private static final String BASIC = "Basic ";
    private static final Pattern SIGNATURE =
            Pattern.compile(AccessKey.SCHEME + "([^/:]+)(?:/(\\d{8}/[^/:]+/odps/aliyun_v4_request))?:(.+)");

    private final List<AccessKey> keys;
    private final Clock clock;
    private final BearerTokens tokens;

    public Authenticator(List<AccessKey> keys, Clock clock) {
        this.keys = List.copyOf(keys);
        this.clock = clock;
        this.tokens = new BearerTokens(keys.isEmpty() ? AccessKey.parse("none:unchecked") : keys.get(0), clock);
    }

    public BearerTokens tokens() {
        return tokens;
    }

    /** On the routes that are MinCompute's own, curl and browsers may give the key as a password. */
    public void check(Context request, boolean ownApi) {
        if (keys.isEmpty() || SignedRequest.pathOf(request).equals(HEALTH)) {
            return;
        }
        String authorization = Strings.nullToEmpty(request.header("Authorization"));
        String token = request.header("x-odps-bearer-token");
        if (ownApi && !authorization.startsWith(AccessKey.SCHEME)) {
            checkPassword(request, authorization);
        } else if (!authorization.isEmpty()) {
            checkSignature(request, authorization);
        } else if (token != null) {
            tokens.check(token, request);
        } else {
            throw new ApiException(403, "MissingArgument", "MissingArgumentException:, argName:Authorization");
        }
    }

    /** Not a 401, which the Java SDK reports as a broken connection. */
    static ApiException invalidCredentials(String detail) {
        return new ApiException(403, "Unauthorized", "ODPS-0410051: Invalid credentials - " + detail);
    }

    private void checkPassword(Context request, String authorization) {
        String encoded = authorization.startsWith(BASIC) ? authorization.substring(BASIC.length()) : "";
        String pair = BaseEncoding.base64().canDecode(encoded)
                ? new String(BaseEncoding.base64().decode(encoded), StandardCharsets.UTF_8)
                : "";
        if (keys.stream()
                .noneMatch(key -> pair.startsWith(key.id() + ":")
                        && key.hasSecret(pair.substring(key.id().length() + 1)))) {
            request.header("WWW-Authenticate", "Basic realm=\"MinCompute\", charset=\"UTF-8\"");
            throw new ApiException(401, "Unauthorized", KEY_NEEDED);
        }
    }

    private void checkSignature(Context request, String authorization) {
        Matcher parts = SIGNATURE.matcher(authorization);
        if (!parts.matches()) {
            throw invalidCredentials("the Authorization header is no V2 or V4 signature");
        }
        List<AccessKey> named =
                keys.stream().filter(key -> key.id().equals(parts.group(1))).toList();
        if (named.isEmpty()) {
            throw invalidCredentials("accessKeyId not found");
        }
        List<String> scope = Splitter.on('/').omitEmptyStrings().splitToList(Strings.nullToEmpty(parts.group(2)));
        if (SignedRequest.readings(request).stream()
                .noneMatch(reading -> named.stream()
                        .anyMatch(key -> AccessKey.same(key.sign(reading.text(), scope), parts.group(3))))) {
            throw new ApiException(
                    403, "SignatureNotMatch", "ODPS-0410042:Invalid signature value - User signature does not match");
        }
        checkDate(Strings.nullToEmpty(request.header("Date")));
    }

    private void checkDate(String header) {
        Instant sent;
        try {
            sent = DateTimeFormatter.RFC_1123_DATE_TIME.parse(header, Instant::from);
        } catch (DateTimeParseException e) {
            throw new ApiException(
                    400, "InvalidParameter", "ODPS-0420051: Missing header in HTTP request - a valid Date");
        }
        if (Duration.between(sent, clock.instant()).abs().compareTo(ALLOWED_SKEW) > 0) {
            // The code is misspelt on the service.
            throw new ApiException(
                    400,
                    "RequestTimeTooSkewd",
                    "ODPS-0410031:Authentication request expired - the request's date is more than 15 minutes from the server's");
        }
    }
}
