package dev.mincompute.server.codec;

import com.fasterxml.jackson.databind.util.ByteBufferBackedInputStream;
import dev.mincompute.server.error.TunnelErrors;
import dev.mincompute.server.rows.HeapCopies;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.compression.CompressionUtil;
import org.apache.arrow.vector.compression.CompressionUtil.CodecType;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/**
 * Arrow's compression of single buffers, each of which starts with its plain length. Arrow's own loader would never
 * free the buffers of a batch that turns out to be damaged.
 */
final class BufferDecompression {
    private BufferDecompression() {}

    /** The same batch with plain buffers. The caller closes both. */
    static ArrowRecordBatch inflate(ArrowRecordBatch sent, BufferAllocator memory) {
        CodecType codec =
                CodecType.fromCompressionType(sent.getBodyCompression().getCodec());
        List<ArrowBuf> buffers = new ArrayList<>();
        try {
            sent.getBuffers().forEach(buffer -> buffers.add(inflate(buffer, codec, memory)));
            return new ArrowRecordBatch(sent.getLength(), sent.getNodes(), buffers);
        } finally {
            buffers.forEach(ArrowBuf::close);
        }
    }

    private static ArrowBuf inflate(ArrowBuf sent, CodecType codec, BufferAllocator memory) {
        if (codec == CodecType.NO_COMPRESSION || sent.capacity() == 0) {
            return retained(sent);
        }
        long length = sent.getLong(0);
        ArrowBuf rest = sent.slice(Long.BYTES, sent.capacity() - Long.BYTES);
        if (length == CompressionUtil.NO_COMPRESSION_LENGTH) {
            return retained(rest);
        }
        InputStream frame = new ByteBufferBackedInputStream(HeapCopies.view(rest, rest.capacity()));
        try (InputStream plain = Compression.decode(frame, codec == CodecType.ZSTD ? "zstd" : "x-lz4-frame")) {
            return ArrowMessages.read(plain, length, memory);
        } catch (IOException e) {
            throw TunnelErrors.corruptedData("An Arrow buffer cannot be decompressed.");
        }
    }

    private static ArrowBuf retained(ArrowBuf buffer) {
        buffer.getReferenceManager().retain();
        return buffer;
    }
}
