package dev.mincompute.server.codec;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.google.common.base.Strings;
import dev.mincompute.server.error.TunnelErrors;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.SnappyFramedInputStream;

/** The encodings of an upload. A download is never compressed. */
public final class Compression {
    private Compression() {}

    /** The JDK's own buffer of 512 bytes makes a call to zlib and a read of the request for every few rows. */
    private static final class Inflating extends InflaterInputStream {
        Inflating(InputStream body) {
            super(body);
            buf = new byte[16 << 10];
        }
    }

    public static InputStream decode(InputStream body, @Nullable String contentEncoding) throws IOException {
        return switch (Strings.nullToEmpty(contentEncoding)) {
            case "", "identity" -> body;
            case "deflate" -> new Inflating(body);
            case "x-snappy-framed" -> new SnappyFramedInputStream(body);
            case "zstd" -> new ZstdInputStreamNoFinalizer(body);
            case "x-lz4-frame", "x-odps-lz4-frame" -> new Lz4Input(body);
            default -> throw TunnelErrors.invalidArgument("unknown Content-Encoding " + contentEncoding);
        };
    }
}
