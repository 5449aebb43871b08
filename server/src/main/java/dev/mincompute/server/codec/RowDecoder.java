package dev.mincompute.server.codec;

import dev.mincompute.server.rows.RowSource;
import java.io.Closeable;

/** Reads rows from a wire format. It reports the end only once the whole stream has been verified. */
public interface RowDecoder extends RowSource, Closeable {
    @Override
    default void close() {}
}
