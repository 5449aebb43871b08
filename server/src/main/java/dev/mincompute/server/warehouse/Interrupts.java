package dev.mincompute.server.warehouse;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import org.duckdb.DuckDBConnection;

/**
 * Interrupts a connection without the driver's lock. {@code Statement.cancel} waits for that lock, which the driver holds
 * for as long as DuckDB plans, so it would both block its caller and miss the checks between the optimizer's passes.
 */
final class Interrupts {
    private static final Field HANDLE;
    private static final Method INTERRUPT;

    static {
        try {
            HANDLE = DuckDBConnection.class.getDeclaredField("connRef");
            INTERRUPT = Class.forName("org.duckdb.DuckDBNative")
                    .getDeclaredMethod("duckdb_jdbc_interrupt", ByteBuffer.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("The DuckDB driver has changed", e);
        }
        HANDLE.setAccessible(true);
        INTERRUPT.setAccessible(true);
    }

    private Interrupts() {}

    /** The caller must keep the connection from being closed meanwhile. */
    static void send(DuckDBConnection connection) {
        try {
            INTERRUPT.invoke(null, HANDLE.get(connection));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("The DuckDB driver has changed", e);
        }
    }
}
