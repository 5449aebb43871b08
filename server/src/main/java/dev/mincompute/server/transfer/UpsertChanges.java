package dev.mincompute.server.transfer;

import dev.mincompute.server.error.TunnelErrors;
import dev.mincompute.server.rows.BatchSource;
import dev.mincompute.server.rows.HeapCopies;
import dev.mincompute.server.rows.Validity;
import dev.mincompute.sql.types.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.TinyIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.jspecify.annotations.Nullable;

/** The records of an upsert as the changes that {@link KeyedBatch#stage} takes. */
final class UpsertChanges implements BatchSource, AutoCloseable {
    private static final DataType IDS = DataType.array(DataType.BIGINT);

    /** What clients append to each record: version, app version, operation, key columns, value columns. */
    static final List<DataType> APPENDED = List.of(DataType.BIGINT, DataType.BIGINT, DataType.TINYINT, IDS, IDS);

    private final BatchSource records;
    private final int width;
    private final Set<Long> settable;
    private @Nullable BitVector deletes;

    /** The ids are those of the columns that a partial update may list. */
    UpsertChanges(BatchSource records, int width, Set<Long> settable) {
        this.records = records;
        this.width = width;
        this.settable = settable;
    }

    @Override
    public @Nullable VectorSchemaRoot next() throws IOException {
        close();
        VectorSchemaRoot batch = records.next();
        if (batch == null) {
            return null;
        }
        ListVector listed = (ListVector) batch.getVector(width + APPENDED.size() - 1);
        checkListed((BigIntVector) listed.getDataVector());
        List<FieldVector> changes = new ArrayList<>(batch.getFieldVectors().subList(0, width));
        changes.add(deletesOf((TinyIntVector) batch.getVector(width + 2)));
        changes.add(listed);
        return new VectorSchemaRoot(changes);
    }

    @Override
    public void close() {
        if (deletes != null) {
            deletes.close();
        }
    }

    private void checkListed(BigIntVector ids) {
        for (int i = 0; i < ids.getValueCount(); i++) {
            if (!settable.contains(ids.getObject(i))) {
                throw TunnelErrors.malformedData(
                        settable.isEmpty()
                                ? "A partial update needs the table property acid.partial.fields.update.enable."
                                : "A partial update lists a column that the table does not have.");
            }
        }
    }

    private BitVector deletesOf(TinyIntVector operations) {
        int count = operations.getValueCount();
        BitVector vector = new BitVector(Destination.OPERATION, operations.getAllocator());
        deletes = vector;
        vector.allocateNew(count);
        Validity present = new Validity(operations);
        byte[] codes = HeapCopies.bytes(operations.getDataBuffer(), count);
        for (int row = 0; row < count; row++) {
            // The rest are left NULL, which counts as false.
            if (Destination.deletes(present.isSet(row) ? Long.valueOf(codes[row]) : null)) {
                vector.setToOne(row);
            }
        }
        vector.setValueCount(count);
        return vector;
    }
}
