package dev.mincompute.server.transfer;

/** A session that holds rows until it ends or expires. */
public interface TransferSession extends AutoCloseable {
    /** The size of the rows that it reads and that no table has any more. */
    default long retainedBytes() {
        return 0;
    }

    /** Frees the rows. It may be called more than once. */
    @Override
    void close();
}
