package dev.mincompute.server.http.gate;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.mincompute.server.fault.Fault;
import dev.mincompute.server.http.routing.Exchange;
import dev.mincompute.sql.settings.Limits;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.eclipse.jetty.ee10.servlet.HttpOutput;
import org.jspecify.annotations.Nullable;

/** The bytes of rows in one request or answer, on which speed caps and cuts act. */
final class Flow {
    private static final double NANOS_PER_BYTE_AT_ONE_MEGABYTE = 1e9 / (1 << 20);

    private static final long BYTES_BEFORE_NAPS = 256 << 10;
    private static final long NAP_NANOS = 500_000;

    private final long megabytesPerSecond;
    private final @Nullable Fault fault;
    private final Exchange exchange;
    private final long start = System.nanoTime();
    private final Consumer<Duration> checkPause;
    private long bytes;

    /** {@code checkPause} is told how long each read waited for the client. */
    Flow(long megabytesPerSecond, @Nullable Fault fault, Exchange exchange, Consumer<Duration> checkPause) {
        this.checkPause = checkPause;
        this.megabytesPerSecond = megabytesPerSecond;
        this.fault = fault;
        this.exchange = exchange;
    }

    Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    long bytes() {
        return bytes;
    }

    /** Closing it leaves the request open, since the rest must be drained before a refusal is sent. */
    InputStream in() {
        InputStream body = exchange.bodyStream();
        return new InputStream() {
            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count =
                        body.available() > 0 ? body.read(buffer, offset, length) : await(body, buffer, offset, length);
                if ((count < 0 && fault instanceof Fault.Cut) || count > room()) {
                    throw cut();
                }
                pass(Math.max(count, 0));
                return count;
            }
        };
    }

    /** The Java SDK sends 1,500 bytes at a time, and would spend a third of its time waking a reader that waited for each. */
    private int await(InputStream body, byte[] buffer, int offset, int length) throws IOException {
        Duration before = elapsed();
        if (bytes >= BYTES_BEFORE_NAPS) {
            LockSupport.parkNanos(NAP_NANOS);
        }
        int count = body.read(buffer, offset, length);
        checkPause.accept(elapsed().minus(before));
        return count;
    }

    OutputStream out() throws IOException {
        if (fault instanceof Fault.LoseReply) {
            return OutputStream.nullOutputStream();
        }
        return new Answer(exchange.stream());
    }

    /** As a channel it sends at once, and without copying. */
    private final class Answer extends FilterOutputStream implements WritableByteChannel {
        private final HttpOutput body;

        Answer(HttpOutput body) {
            super(body);
            this.body = body;
        }

        @Override
        public void write(byte[] buffer, int offset, int length) throws IOException {
            int allowed = admit(length);
            body.write(buffer, offset, allowed);
            finishWrite(allowed < length);
        }

        @Override
        public int write(ByteBuffer buffer) throws IOException {
            int length = buffer.remaining();
            int allowed = admit(length);
            body.write(buffer.limit(buffer.position() + allowed));
            finishWrite(allowed < length);
            return length;
        }

        @Override
        public boolean isOpen() {
            return !body.isClosed();
        }

        private int admit(int length) {
            int allowed = (int) Math.min(length, room());
            pass(allowed);
            return allowed;
        }

        private void finishWrite(boolean isCut) throws IOException {
            if (fault instanceof Fault.Cut) {
                body.flush();
            }
            if (isCut) {
                throw cut();
            }
        }
    }

    private long room() {
        return fault instanceof Fault.Cut cut ? cut.afterBytes() - bytes : Long.MAX_VALUE;
    }

    private void pass(int count) {
        bytes += count;
        if (megabytesPerSecond != Limits.OFF) {
            long due = (long) (bytes * NANOS_PER_BYTE_AT_ONE_MEGABYTE / Math.max(megabytesPerSecond, 1));
            Uninterruptibles.sleepUninterruptibly(Duration.ofNanos(due).minus(elapsed()));
        }
    }

    private static IOException cut() {
        return new IOException("A fault rule cut the stream");
    }
}
