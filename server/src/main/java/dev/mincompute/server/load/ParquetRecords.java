package dev.mincompute.server.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Utf8;
import com.google.common.collect.Lists;
import dev.mincompute.server.warehouse.FileScan;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.security.Timestamp;
import java.sql.Struct;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.FloatingPointVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.MapVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/** A Parquet file's rows. */
final class ParquetRecords implements FileRecords {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final FileScan file;
    private final ColumnNames columns;
    private final @Nullable FieldVector[] vectors;
    private List<FieldVector> batch = List.of();
    private int size;
    private int index;
    private long rowsBefore;

    ParquetRecords(FileScan file, ColumnNames columns) {
        this.file = file;
        this.columns = columns;
        this.vectors = new FieldVector[columns.size()];
    }

    @Override
    public boolean next() throws IOException {
        return ++index < size || nextBatch();
    }

    /** Moves to the first row of the next batch, if there is one. */
    boolean nextBatch() throws IOException {
        rowsBefore += size;
        index = 0;
        do {
            batch = file.nextBatch();
            size = batch.isEmpty() ? 0 : batch.get(0).getValueCount();
        } while (size == 0 && !batch.isEmpty());
        int[] positions = columns.positionsOf(Lists.transform(batch, FieldVector::getName));
        for (int i = 0; i < positions.length; i++) {
            if (positions[i] >= 0) {
                vectors[positions[i]] = batch.get(i);
            }
        }
        return size > 0;
    }

    int batchSize() {
        return size;
    }

    /** The owner of the batch's buffers. */
    BufferAllocator memory() {
        return batch.get(0).getAllocator();
    }

    /** The batch's values for one of the table's columns; null if the file has none. */
    @Nullable
    FieldVector vector(int column) {
        return vectors[column];
    }

    void moveTo(int rowOfBatch) {
        index = rowOfBatch;
    }

    @Override
    public @Nullable JsonNode cell(int column) {
        FieldVector vector = vectors[column];
        return vector == null ? null : cell(vector, index);
    }

    @Override
    public String place() {
        return "row " + (rowsBefore + index + 1);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private static JsonNode object(List<FieldVector> fields, int index) {
        ObjectNode object = NODES.objectNode();
        fields.forEach(field -> object.set(field.getName(), part(field, index)));
        return object;
    }

    /** A nested value may be written out as JSON, which has no times. */
    private static JsonNode part(FieldVector vector, int index) {
        JsonNode cell = cell(vector, index);
        return cell.isPojo() ? NODES.textNode(cell.asText()) : cell;
    }

    private static JsonNode cell(FieldVector vector, int index) {
        if (vector.isNull(index)) {
            return NODES.nullNode();
        }
        if (vector instanceof ListVector list) {
            return collection(list, index);
        }
        ArrowType type = vector.getField().getType();
        return switch (type.getTypeID()) {
            case Struct -> object(vector.getChildrenFromFields(), index);
            case Bool -> NODES.booleanNode((Boolean) vector.getObject(index));
            case Int ->
                vector instanceof UInt8Vector unsigned
                        ? NODES.numberNode(unsigned.getObjectNoOverflow(index))
                        : NODES.numberNode(((BaseIntVector) vector).getValueAsLong(index));
            case FloatingPoint ->
                vector instanceof Float4Vector single
                        ? NODES.numberNode(single.get(index))
                        : NODES.numberNode(((FloatingPointVector) vector).getValueAsDouble(index));
            case Decimal -> DecimalNode.valueOf((BigDecimal) vector.getObject(index));
            case Utf8 -> NODES.textNode(new String(((VarCharVector) vector).get(index), StandardCharsets.UTF_8));
            case Binary -> NODES.binaryNode((byte[]) vector.getObject(index));
            case Date -> NODES.pojoNode(LocalDate.ofEpochDay(((DateDayVector) vector).get(index)));
            case Timestamp -> NODES.pojoNode(time((TimeStampVector) vector, index, (ArrowType.Timestamp) type));
            default ->
                throw new LoadException("column " + vector.getName() + " is a " + type.getTypeID()
                        + ", which no MaxCompute type holds");
        };
    }

    /** An instant if it has a zone, and else a clock reading. Arrow's own way looks up a time zone for each. */
    private static Object time(TimeStampVector vector, int index, ArrowType.Timestamp type) {
        Instant time = Instant.EPOCH.plus(
                vector.get(index),
                switch (type.getUnit()) {
                    case SECOND -> ChronoUnit.SECONDS;
                    case MILLISECOND -> ChronoUnit.MILLIS;
                    case MICROSECOND -> ChronoUnit.MICROS;
                    case NANOSECOND -> ChronoUnit.NANOS;
                });
        return type.getTimezone() != null
                ? time
                : LocalDateTime.ofEpochSecond(time.getEpochSecond(), time.getNano(), ZoneOffset.UTC);
    }

    private static JsonNode collection(ListVector list, int index) {
        ArrayNode items = NODES.arrayNode();
        for (int i = list.getElementStartIndex(index); i < list.getElementEndIndex(index); i++) {
            items.add(part(list.getDataVector(), i));
        }
        if (!(list instanceof MapVector)) {
            return items;
        }
        ObjectNode map = NODES.objectNode();
        items.forEach(entry -> map.set(entry.get(MapVector.KEY_NAME).asText(), entry.get(MapVector.VALUE_NAME)));
        return map;
    }
}
