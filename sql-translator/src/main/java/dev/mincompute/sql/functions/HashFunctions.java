package dev.mincompute.sql.functions;

import static dev.mincompute.sql.functions.Patterns.ANY;
import static dev.mincompute.sql.functions.TextCalls.BYTES;
import static dev.mincompute.sql.functions.TextCalls.bytes;
import static dev.mincompute.sql.functions.TextCalls.invalid;
import static dev.mincompute.sql.types.DataType.BIGINT;
import static dev.mincompute.sql.types.DataType.BINARY;
import static dev.mincompute.sql.types.DataType.STRING;

import com.google.common.hash.Hashing;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.text.TextLimit;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import dev.mincompute.sql.types.Utf8Text;
import dev.mincompute.sql.types.Values;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Digests, checksums and compression. */
final class HashFunctions {
    private static final Set<Long> SHA2_SIZES = Set.of(224L, 256L, 384L, 512L);
    private static final int GZIP_SYSTEM_OFFSET = 9;
    private static final byte GZIP_SYSTEM_UNIX = 3;

    private HashFunctions() {}

    static void declare(FunctionLibrary library) {
        library.scalar("md5").takes(BYTES).bind(call -> nativeDigest(call, "md5", "MD5"));
        library.scalar("sha", "sha1").takes(BYTES).bind(call -> nativeDigest(call, "sha1", "SHA-1"));
        library.scalar("sha2").takes(BYTES, BIGINT).bind(HashFunctions::sha2);
        library.scalar("mask_hash").takes(ANY).bind(HashFunctions::maskHash);
        library.scalar("crc32")
                .takes(BYTES)
                .java(
                        BIGINT,
                        arguments ->
                                Hashing.crc32().hashBytes(bytes(arguments, 0)).padToLong());
        library.scalar("hash").takes(ANY).thenAny(ANY).bind(HashFunctions::hash);
        library.scalar("compress").takes(BYTES).java(BINARY, arguments -> compress(bytes(arguments, 0)));
        library.scalar("decompress")
                .takes(BINARY)
                .bind(call -> call.java(BINARY, arguments -> decompress(call, arguments.bytes(0))));
    }

    private static RexNode nativeDigest(FunctionCall call, String duckFunction, String algorithm) {
        String template = duckFunction + "($0)";
        return call.type(0).equals(BINARY)
                ? call.sql(STRING, template)
                : TextCalls.sqlUnless(
                        call,
                        STRING,
                        template,
                        TextCalls.HAS_RAW_BYTES,
                        arguments -> digest(algorithm, bytes(arguments, 0)));
    }

    private static String digest(String algorithm, byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static RexNode sha2(FunctionCall call) {
        if (TextCalls.literal(call, 1, Long.class)
                .filter(bits -> bits == 0 || bits == 256)
                .isPresent()) {
            return nativeDigest(call, "sha256", "SHA-256");
        }
        return call.java(STRING, arguments -> {
            long bits = arguments.integer(1) == 0 ? 256 : arguments.integer(1);
            return SHA2_SIZES.contains(bits) ? digest("SHA-" + bits, bytes(arguments, 0)) : null;
        });
    }

    private static RexNode maskHash(FunctionCall call) {
        DataType type = call.type(0);
        if (type.isText() || type.equals(BINARY)) {
            return nativeDigest(call, "sha256", "SHA-256");
        }
        if (type.is(Kind.VOID) || call.settings().hiveCompatible()) {
            return Rex.literal(null, STRING);
        }
        throw call.wrongType(0, "STRING, CHAR, VARCHAR or BINARY");
    }

    private static RexNode hash(FunctionCall call) {
        boolean hive = call.settings().hiveCompatible();
        List<DataType> types = Rex.typesOf(call.arguments());
        for (int i = 0; i < types.size() && !hive; i++) {
            if (!types.get(i).is(Kind.BOOLEAN) && !call.environment().coercion().isImplicit(types.get(i), STRING)) {
                throw call.wrongType(i, "BIGINT, DOUBLE, BOOLEAN, STRING or DATETIME");
            }
        }
        return call.javaWith(hive ? DataType.INT : BIGINT, arguments ->
                (long) combine(types.size(), i -> hashOf(arguments.nullable(i), types.get(i))));
    }

    /** Hive's hash of one value. */
    private static int hashOf(@Nullable Object value, DataType type) {
        if (value == null) {
            return 0;
        }
        return switch (type.kind()) {
            case BOOLEAN -> (Boolean) value ? 1 : 0;
            case TINYINT, SMALLINT, INT, INTERVAL_YEAR_MONTH -> ((Long) value).intValue();
            case VOID, BIGINT, FLOAT, DOUBLE, INTERVAL_DAY_TIME -> value.hashCode();
            case DECIMAL -> ((BigDecimal) value).stripTrailingZeros().hashCode();
            case STRING, VARCHAR, CHAR, JSON -> hashOf(Utf8Text.encode((String) value), BINARY);
            case BINARY -> combine(((byte[]) value).length, i -> ((byte[]) value)[i]);
            case DATE -> (int) ((LocalDate) value).toEpochDay();
            case DATETIME, TIMESTAMP, TIMESTAMP_NTZ -> {
                Instant instant = Values.instant(value);
                yield Long.hashCode((instant.getEpochSecond() << 30) | instant.getNano());
            }
            case ARRAY, STRUCT, VECTOR ->
                combine(
                        Values.list(value).size(),
                        i -> hashOf(Values.list(value).get(i), type.part(i)));
            case MAP ->
                Values.map(value).keySet().stream()
                        .mapToInt(key -> hashOf(key, type.key())
                                ^ hashOf(Values.map(value).get(key), type.value()))
                        .sum();
        };
    }

    private static int combine(int parts, IntUnaryOperator hashOfPart) {
        int hash = 0;
        for (int part = 0; part < parts; part++) {
            hash = 31 * hash + hashOfPart.applyAsInt(part);
        }
        return hash;
    }

    private static byte[] compress(byte[] bytes) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(output)) {
            gzip.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] compressed = output.toByteArray();
        compressed[GZIP_SYSTEM_OFFSET] = GZIP_SYSTEM_UNIX;
        return compressed;
    }

    private static @Nullable Object decompress(FunctionCall call, byte[] compressed) {
        try (GZIPInputStream gzip = new GZIPInputStream(new ByteArrayInputStream(compressed))) {
            byte[] bytes = gzip.readNBytes(TextLimit.MAX_BYTES + 1);
            TextLimit.check(call.name(), bytes.length);
            return bytes;
        } catch (IOException e) {
            return invalid(call, "the bytes are not in the gzip format");
        }
    }
}
