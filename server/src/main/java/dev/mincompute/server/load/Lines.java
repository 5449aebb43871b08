package dev.mincompute.server.load;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListenableFuture;
import dev.mincompute.server.rows.Background;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a UTF-8 file, in order. Other threads parse the blocks ahead, and give each line's record where they
 * can; the rest are left to the caller, as text. Memory does not grow with the file.
 */
final class Lines<T> implements AutoCloseable {
    /** Parsed lines take several times their bytes, and should be gone before the collector has to move them. */
    static final int BLOCK_BYTES = 1 << 16;

    private static final int BLOCKS_AHEAD = 3;
    private static final int MAX_LINE_MEGABYTES = 128;

    private final InputStream bytes;
    private final Parser<T> parser;
    private final Queue<Pending> ahead = new ArrayDeque<>();
    private byte[] rest = new byte[0];
    private byte @Nullable [] spare;
    private boolean allRead;
    private LineBlock block = new LineBlock(rest, 0, true);
    private AtomicReferenceArray<T> records = new AtomicReferenceArray<>(0);
    private int index;
    private long taken;

    interface Parser<T> {
        /** Hands over each record that it finds, with the index of its line. The block is well-formed UTF-8. */
        void parse(LineBlock block, ObjIntConsumer<T> found);
    }

    private final class Pending {
        private final LineBlock block;
        private final AtomicReferenceArray<T> records;
        private final ListenableFuture<?> parsed;

        Pending(LineBlock block) {
            this.block = block;
            this.records = new AtomicReferenceArray<>(block.lineCount());
            this.parsed = Futures.submit(
                    () -> {
                        if (block.isPlainText()) {
                            parser.parse(block, (record, line) -> records.lazySet(line, record));
                        }
                        return true;
                    },
                    ForkJoinPool.commonPool());
        }
    }

    Lines(InputStream bytes, Parser<T> parser) {
        this.bytes = bytes;
        this.parser = parser;
    }

    /** How many lines have been taken. */
    long taken() {
        return taken;
    }

    /** Takes the next line only if it has been parsed. */
    @Nullable
    T takeRecord() throws IOException {
        T record = hasNext() ? records.get(index) : null;
        if (record != null) {
            index++;
            taken++;
        }
        return record;
    }

    /** The next line with its ending; null after the last. */
    @Nullable
    String takeText() throws IOException {
        if (!hasNext()) {
            return null;
        }
        taken++;
        return block.text(index++);
    }

    /** Waits for the other threads, so that none outlives the load. */
    @Override
    public void close() {
        Futures.getUnchecked(
                Futures.successfulAsList(ahead.stream().map(next -> next.parsed).toList()));
    }

    private boolean hasNext() throws IOException {
        while (index == block.lineCount()) {
            while (!allRead && ahead.size() < BLOCKS_AHEAD) {
                readBlock();
            }
            Pending next = ahead.poll();
            if (next == null) {
                return false;
            }
            Background.await(next.parsed);
            spare = block.bytes();
            block = next.block;
            records = next.records;
            index = 0;
        }
        return true;
    }

    private void readBlock() throws IOException {
        if (rest.length >> 20 >= MAX_LINE_MEGABYTES) {
            throw new LoadException("a line that follows is longer than " + MAX_LINE_MEGABYTES + " MB");
        }
        int size = Math.max(BLOCK_BYTES, 2 * rest.length);
        // A block lives long enough for the collector to have to move it, so its space is used again.
        byte[] buffer = spare != null && spare.length == size ? spare : new byte[size];
        spare = null;
        System.arraycopy(rest, 0, buffer, 0, rest.length);
        int length = fill(buffer, rest.length);
        LineBlock lines = new LineBlock(buffer, length, allRead);
        rest = Arrays.copyOfRange(buffer, lines.byteCount(), length);
        if (lines.lineCount() > 0) {
            ahead.add(new Pending(lines));
        }
    }

    /** Gives the end of the bytes. Stops soon after a long line, whose room would hold millions of short ones. */
    private int fill(byte[] buffer, int start) throws IOException {
        int end = start;
        boolean endsLine = false;
        while (!allRead && !endsLine && end < buffer.length) {
            int wanted = Math.min(BLOCK_BYTES, buffer.length - end);
            int read = bytes.readNBytes(buffer, end, wanted);
            allRead = read < wanted;
            endsLine = LineBlock.nextBreak(buffer, end, end + read) < end + read;
            end += read;
        }
        return end;
    }
}
