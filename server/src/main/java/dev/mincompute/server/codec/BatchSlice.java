package dev.mincompute.server.codec;

import com.google.common.base.Utf8;
import com.google.common.collect.Lists;
import com.google.flatbuffers.FlatBufferBuilder;
import dev.mincompute.server.rows.ArrowCells;
import dev.mincompute.server.rows.HeapCopies;
import dev.mincompute.server.rows.Validity;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * Some rows of a batch as a message of their own. It borrows the batch's bytes, and copies only offsets and shifted
 * bits. Arrow's own slices and their counts of references would take as long as the socket does.
 */
final class BatchSlice {
    private final Whole whole;
    private final int rows;
    private final List<ArrowFieldNode> nodes = new ArrayList<>();
    private final List<ByteBuffer> buffers = new ArrayList<>();
    private long bodyBytes;

    /** It is valid while the batch that it was made of is open. */
    record Whole(List<Field> fields, List<ArrowFieldNode> nodes, List<ByteBuffer> buffers) {
        static Whole of(ArrowRecordBatch batch, Schema schema) {
            return new Whole(
                    schema.getFields(),
                    batch.getNodes(),
                    batch.getBuffers().stream()
                            .map(buffer -> HeapCopies.view(buffer, buffer.writerIndex()))
                            .toList());
        }
    }

    private record Range(int start, int count) {}

    BatchSlice(Whole whole, int start, int rows) {
        this.whole = whole;
        this.rows = rows;
        addAll(whole.fields(), new Range(start, rows));
    }

    long bodyBytes() {
        return bodyBytes;
    }

    void writeTo(WriteChannel channel) throws IOException {
        ByteBuffer metadata = metadata();
        MessageSerializer.writeMessageBuffer(channel, metadata.remaining(), metadata, IpcOption.DEFAULT);
        for (ByteBuffer buffer : buffers) {
            channel.write(buffer);
            channel.align();
        }
    }

    /** A batch lists the nodes and buffers of each vector before its parts'. */
    private void addAll(List<Field> fields, Range range) {
        for (Field field : fields) {
            boolean hasNulls = whole.nodes().get(nodes.size()).getNullCount() > 0;
            ByteBuffer validity = add(bits(range));
            int present =
                    hasNulls ? BitSet.valueOf(validity).get(0, range.count()).cardinality() : range.count();
            nodes.add(new ArrowFieldNode(range.count(), range.count() - present));
            Range parts = range;
            switch (field.getType().getTypeID()) {
                case Struct -> {}
                case Bool -> add(bits(range));
                case List, Map -> parts = addOffsets(range);
                case Utf8, Binary -> add(values(addOffsets(range), 1));
                default -> add(values(range, ArrowCells.bytesPerValue(field)));
            }
            addAll(field.getChildren(), parts);
        }
    }

    private ByteBuffer bits(Range range) {
        int shift = range.start() % Byte.SIZE;
        ByteBuffer bytes = values(new Range(range.start() / Byte.SIZE, Validity.bytesFor(shift + range.count())), 1);
        if (shift == 0) {
            return bytes;
        }
        BitSet shifted = BitSet.valueOf(bytes).get(shift, shift + range.count());
        return ByteBuffer.wrap(Arrays.copyOf(shifted.toByteArray(), Validity.bytesFor(range.count())));
    }

    /** Gives the range of the values' elements or bytes. */
    private Range addOffsets(Range range) {
        int[] offsets = new int[range.count() + 1];
        // An empty vector may have no offsets at all.
        if (range.count() > 0) {
            values(new Range(range.start(), offsets.length), Integer.BYTES)
                    .asIntBuffer()
                    .get(offsets);
        }
        int first = offsets[0];
        ByteBuffer moved = ByteBuffer.allocate(offsets.length * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        moved.asIntBuffer().put(HeapCopies.plus(offsets, -first));
        add(moved);
        return new Range(first, offsets[range.count()]);
    }

    /** Of the buffer whose turn it is. */
    private ByteBuffer values(Range range, int width) {
        return whole.buffers()
                .get(buffers.size())
                .slice(range.start() * width, range.count() * width)
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    private ByteBuffer add(ByteBuffer buffer) {
        buffers.add(buffer);
        bodyBytes += padded(buffer);
        return buffer;
    }

    /** A flat buffer is built from its end. */
    private ByteBuffer metadata() {
        FlatBufferBuilder flat = new FlatBufferBuilder();
        RecordBatch.startNodesVector(flat, nodes.size());
        for (ArrowFieldNode node : Lists.reverse(nodes)) {
            FieldNode.createFieldNode(flat, node.getLength(), node.getNullCount());
        }
        int nodeList = flat.endVector();
        RecordBatch.startBuffersVector(flat, buffers.size());
        long position = bodyBytes;
        for (ByteBuffer buffer : Lists.reverse(buffers)) {
            position -= padded(buffer);
            Buffer.createBuffer(flat, position, buffer.remaining());
        }
        int bufferList = flat.endVector();
        RecordBatch.startRecordBatch(flat);
        RecordBatch.addLength(flat, rows);
        RecordBatch.addNodes(flat, nodeList);
        RecordBatch.addBuffers(flat, bufferList);
        return MessageSerializer.serializeMessage(
                flat, MessageHeader.RecordBatch, RecordBatch.endRecordBatch(flat), bodyBytes, IpcOption.DEFAULT);
    }

    private static long padded(ByteBuffer buffer) {
        return (buffer.remaining() + Long.BYTES - 1L) / Long.BYTES * Long.BYTES;
    }
}
