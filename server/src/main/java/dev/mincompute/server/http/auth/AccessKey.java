package dev.mincompute.server.http.auth;

import com.google.common.base.Preconditions;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.hash.Hashing;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** An access key. It signs as the clients do, and never shows its secret. */
public final class AccessKey {
    static final String SCHEME = "ODPS ";
    private static final String V4_PREFIX = "aliyun_v4";

    private final String id;
    private final String secret;

    private AccessKey(String id, String secret) {
        this.id = id;
        this.secret = secret;
    }

    /** From {@code ID:SECRET}. The error does not repeat the text, which may be a secret. */
    public static AccessKey parse(String text) {
        List<String> parts = Splitter.on(':').limit(2).splitToList(text);
        Preconditions.checkArgument(
                parts.size() == 2
                        && parts.get(0).matches("[\\w.-]+")
                        && !parts.get(1).isEmpty(),
                "expected ID:SECRET, with an ID of letters, digits, '.', '_' and '-'");
        return new AccessKey(parts.get(0), parts.get(1));
    }

    /** The {@code Authorization} header of a request that has no other signed headers than its content type and date. */
    public String authorization(String method, URI uri, String contentType, String date) {
        SignedRequest request = new SignedRequest(
                method,
                Map.of("content-type", contentType, "date", date),
                uri.getPath(),
                SignedRequest.parameters(Strings.nullToEmpty(uri.getRawQuery())));
        return SCHEME + id + ":" + sign(request.text(), List.of());
    }

    @Override
    public String toString() {
        return id;
    }

    String id() {
        return id;
    }

    boolean hasSecret(String candidate) {
        return same(secret, candidate);
    }

    /** The scope is empty for V2; for V4 it is the date, the region, the service and the closing word. */
    String sign(String text, List<String> scope) {
        byte[] key = (scope.isEmpty() ? secret : V4_PREFIX + secret).getBytes(StandardCharsets.UTF_8);
        for (String part : scope) {
            key = Hashing.hmacSha256(key)
                    .hashString(part, StandardCharsets.UTF_8)
                    .asBytes();
        }
        return Base64.getEncoder()
                .encodeToString(Hashing.hmacSha1(key)
                        .hashString(text, StandardCharsets.UTF_8)
                        .asBytes());
    }

    /** In a time that does not tell where they differ. */
    static boolean same(String expected, String given) {
        return MessageDigest.isEqual(given.getBytes(StandardCharsets.UTF_8), expected.getBytes(StandardCharsets.UTF_8));
    }
}
