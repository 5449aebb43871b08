package dev.mincompute.server.load;

import dev.mincompute.server.error.ApiException;
import dev.mincompute.server.error.TunnelErrors;
import dev.mincompute.server.transfer.Destination;
import dev.mincompute.server.transfer.PartitionText;
import dev.mincompute.server.transfer.Target;
import dev.mincompute.server.warehouse.FileReaders;
import dev.mincompute.server.warehouse.FileScan;
import dev.mincompute.server.warehouse.Project;
import dev.mincompute.server.warehouse.Table;
import dev.mincompute.server.warehouse.View;
import dev.mincompute.server.warehouse.Warehouse;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.catalog.TableDefinition;
import dev.mincompute.sql.catalog.TableName;
import dev.mincompute.sql.settings.LimitException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.List;

/** Loads a file into a table by the path that Tunnel's rows take: all of it, or nothing. */
public final class Loader implements AutoCloseable {
    private final Warehouse warehouse;
    private final FileReaders readers = new FileReaders();

    public Loader(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** Gives the number of rows. The bytes are left open. */
    public long load(Project project, TableName table, InputStream bytes, LoadOptions options) throws IOException {
        try (Destination destination =
                        destination(new Target(project, table, options.partition()), options.overwrite());
                FileRecords records = open(bytes, destination, options)) {
            CellValues values =
                    new CellValues(options, project.state().settings().zone());
            try (Destination.Batch batch = stage(new FileRows(records, values, destination, project.now()), records)) {
                destination.commit(List.of(batch), new Destination.Mode(options.overwrite(), true));
                return batch.rowCount();
            }
        } catch (CharacterCodingException e) {
            throw LoadException.notText(options.encoding());
        } catch (FileScan.Unreadable e) {
            throw new LoadException("not a Parquet file, or a damaged one");
        } catch (FileScan.TooLarge e) {
            throw new LoadException(String.valueOf(e.getMessage()));
        } catch (LimitException e) {
            project.recordRefusal(e);
            throw e;
        }
    }

    @Override
    public void close() {
        readers.close();
    }

    private Destination destination(Target target, boolean overwrite) {
        try (View view = warehouse.view()) {
            if (target.project().state().table(target.table()).isEmpty()) {
                throw ApiException.noSuchTable(target.table());
            }
            Table table = target.findWritable();
            TableDefinition definition = table.definition();
            PartitionKey levels = PartitionText.prefix(target.partition(), definition, warehouse.limits())
                    .filter(key -> key.values().isEmpty() || definition.autoPartition() == null)
                    .orElseThrow(() -> new LoadException(LoadException.quoted(target.partition())
                            + " does not name a partition that " + table.name() + " can be loaded into"));
            return Destination.of(warehouse, target.project(), table, levels, overwrite);
        }
    }

    private FileRecords open(InputStream bytes, Destination destination, LoadOptions options) throws IOException {
        TableDefinition table = destination.table().definition();
        ColumnNames columns = new ColumnNames(Column.namesOf(table.allColumns()), options.skipsUnknownColumns());
        List<Column> written = table.writtenColumns(destination.staticValues()).stream()
                .filter(column -> !table.isComputed(column))
                .toList();
        return switch (options.format()) {
            case CSV -> new CsvRecords(text(bytes, options), columns, written, options.header());
            case JSONL -> new JsonRecords(text(bytes, options), columns);
            case PARQUET -> new ParquetRecords(readers.parquet(bytes), columns);
        };
    }

    private static Utf8File text(InputStream bytes, LoadOptions options) throws IOException {
        Utf8File text = new Utf8File(bytes, options.encoding());
        if (options.overwrite() && text.start().isEmpty()) {
            throw new LoadException("the file is empty, as a failed export leaves it, so it overwrites nothing");
        }
        return text;
    }

    private static Destination.Batch stage(FileRows rows, FileRecords records) throws IOException {
        try {
            return rows.stage();
        } catch (LoadException | ApiException e) {
            throw new LoadException(
                    records.place() + ": " + String.valueOf(e.getMessage()).replace(TunnelErrors.MALFORMED, ""));
        }
    }
}
