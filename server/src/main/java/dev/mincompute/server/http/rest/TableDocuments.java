package dev.mincompute.server.http.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mincompute.server.http.routing.Exchange;
import dev.mincompute.server.http.routing.Json;
import dev.mincompute.server.http.routing.Xml;
import dev.mincompute.server.warehouse.Partition;
import dev.mincompute.server.warehouse.Table;
import dev.mincompute.server.warehouse.Totals;
import dev.mincompute.sql.catalog.AutoPartition;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.ExternalStorage;
import dev.mincompute.sql.catalog.TableDefinition;
import dev.mincompute.sql.catalog.TableIndex;
import dev.mincompute.sql.catalog.TableKind;
import dev.mincompute.sql.settings.Settings;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tables and partitions as REST describes them. The JSON types are those that every client accepts. */
final class TableDocuments {

    private TableDocuments() {}

    static String type(Table table) {
        return table.definition().kind().typeName();
    }

    /** A {@code SchemaName} switches a client to three-part names, so it is sent only to one that named a schema. */
    static Xml summary(Table table, String namedSchema) {
        Xml xml = new Xml("Table")
                .text("Name", table.name().table())
                .text("Project", table.name().project())
                .text("TableId", table.id())
                .text("Owner", table.definition().ownerAccount())
                .text("Type", type(table));
        return namedSchema.isEmpty() ? xml : xml.text("SchemaName", table.name().schema());
    }

    static Xml table(Table table, Totals totals, String namedSchema, boolean outdated) {
        TableDefinition definition = table.definition();
        ObjectNode schema = storage(table, totals, "size", "recordNum", Map.of())
                .put("createTime", table.times().created().getEpochSecond())
                .put("lastDDLTime", table.times().lastDdl().getEpochSecond())
                .put("lastModifiedTime", table.times().modified().getEpochSecond())
                .put("comment", definition.comment())
                .put("owner", definition.ownerAccount())
                .put("tableLabel", "0")
                .put("lifecycle", lifecycle(table))
                .put("hubLifecycle", -1)
                .put("tableProperties", Json.object(definition.properties()).toString())
                .put("isVirtualView", definition.kind() == TableKind.VIEW)
                .put("isMaterializedView", definition.kind() == TableKind.MATERIALIZED_VIEW)
                .put("isExternal", definition.kind() == TableKind.EXTERNAL)
                .put("shardExist", definition.shards() != null);
        if (definition.shards() != null) {
            schema.put("hubLifecycle", definition.shards().hubLifecycleDays())
                    .putObject("shardInfo")
                    .put("ShardNum", definition.shards().count())
                    .put("HubLifecycle", definition.shards().hubLifecycleDays());
        }
        schema.set("columns", Json.array(definition.columns(), TableDocuments::column));
        schema.set(
                "partitionKeys",
                Json.array(definition.partitionColumns(), level -> level(level, definition.autoPartition())));
        if (definition.view() != null) {
            schema.put("viewText", definition.view().text())
                    .put("viewExpandedText", definition.view().text());
        }
        if (definition.kind() == TableKind.MATERIALIZED_VIEW) {
            schema.put("isMaterializedViewRewriteEnabled", Boolean.toString(definition.rewriteEnabled()))
                    .put("isMaterializedViewOutdated", Boolean.toString(outdated))
                    .put("IsMaterializedViewOutdated", Boolean.toString(outdated));
        }
        ExternalStorage external = definition.external();
        if (external != null) {
            schema.put("location", external.location())
                    .put("storageHandler", external.handler())
                    .put("resources", external.resources())
                    .put(
                            "serDeProperties",
                            Json.object(external.serdeProperties()).toString());
        }
        return summary(table, namedSchema)
                .text("Comment", table.definition().comment())
                .text("CreationTime", Exchange.httpDate(table.times().created()))
                .text("LastModifiedTime", Exchange.httpDate(table.times().modified()))
                .text("Schema", schema);
    }

    static Xml partition(Table table, Partition partition) {
        Xml xml = new Xml("Partition");
        for (int level = 0; level < partition.key().values().size(); level++) {
            xml.add(new Xml("Column")
                    .attribute(
                            "Name",
                            table.definition().partitionColumns().get(level).name())
                    .attribute("Value", partition.key().values().get(level)));
        }
        Totals totals = table.totals(partition);
        return xml.text("CreationTime", partition.created().getEpochSecond())
                .text("LastDDLTime", partition.lastDdl().getEpochSecond())
                .text("LastModifiedTime", partition.modified().getEpochSecond())
                .text("PartitionSize", totals.bytes())
                .text("PartitionRecordCount", totals.rows());
    }

    static ObjectNode partitionSchema(Table table, Partition partition) {
        return partitionStorage(table, partition)
                .put("createTime", partition.created().getEpochSecond())
                .put("lastDDLTime", partition.lastDdl().getEpochSecond())
                .put("lastModifiedTime", partition.modified().getEpochSecond());
    }

    /** The extended form, which has no times: PyODPS would take the partition for loaded in part. */
    static ObjectNode partitionStorage(Table table, Partition partition) {
        return storage(
                        table,
                        table.totals(partition),
                        "partitionSize",
                        "partitionRecordNum",
                        partition.options().properties())
                .put("IsExstore", false)
                .put("LifeCycle", lifecycle(table));
    }

    private static ObjectNode storage(
            Table table, Totals totals, String sizeKey, String rowsKey, Map<String, String> ownProperties) {
        return Json.object()
                .put(sizeKey, totals.bytes())
                .put(rowsKey, totals.rows())
                .put("lastAccessTime", 0)
                .put("IsArchived", false)
                // The service keeps three copies.
                .put("PhysicalSize", 3 * totals.bytes())
                .put("FileNum", totals.files())
                .put(
                        "Reserved",
                        reserved(
                                        table.definition(),
                                        new Settings(table.definition().properties())
                                                .with(ownProperties)
                                                .values())
                                .toString());
    }

    private static int lifecycle(Table table) {
        return Objects.requireNonNullElse(table.definition().lifecycleDays(), -1);
    }

    /** The expression of an automatic level travels in postfix order. */
    private static JsonNode level(Column column, @Nullable AutoPartition auto) {
        if (auto == null) {
            return column(column);
        }
        ArrayNode postfix = JsonNodeFactory.instance.arrayNode();
        postfix.addObject()
                .putObject("leafExprDesc")
                .put("type", "string")
                .putObject("reference")
                .put("name", auto.column());
        postfix.addObject().putObject("leafExprDesc").put("type", "string").put("constant", auto.unit());
        postfix.addObject().putObject("functionCall").put("name", "trunc_time").put("type", "string");
        return column(column).put("hasGenerateExpression", true).put("generateExpression", postfix.toString());
    }

    private static ObjectNode column(Column column) {
        ObjectNode json = Json.object()
                .put("name", column.name())
                .put("type", column.type().schemaName())
                .put("comment", column.comment())
                .put("label", "")
                .put("isNullable", column.nullable())
                .put("hasDefaultValue", column.defaultSql() != null);
        return column.defaultSql() == null ? json : json.put("defaultValue", column.defaultSql());
    }

    private static ObjectNode reserved(TableDefinition table, Map<String, String> properties) {
        ObjectNode reserved = Json.object()
                .put("Transactional", Boolean.toString(table.isTransactional()))
                .put("schema_version", Integer.toString(table.schemaVersions().current()));
        Optional.ofNullable(properties.get("storagetier"))
                .ifPresent(tier -> reserved.put("StorageTier", tier.toLowerCase(Locale.ROOT)));
        Optional.ofNullable(properties.get("lifecycle_config"))
                .ifPresent(config -> reserved.put("LifecycleConfig", config));
        if (table.isDelta()) {
            reserved.put(
                    "acid.data.retain.hours",
                    Long.toString(table.retention(new Settings(Map.of())).toHours()));
        }
        if (table.external() != null && !table.external().format().isEmpty()) {
            reserved.put("StoredAs", table.external().format());
        }
        if (!table.primaryKey().isEmpty()) {
            reserved.set("PrimaryKey", Json.array(table.primaryKey()));
        }
        table.indexes().stream()
                .filter(index -> index.type() == TableIndex.Type.VECTOR)
                .forEach(index -> index.properties()
                        .forEach(reserved.withArrayProperty("VectorIndexes")
                                .addObject()
                                .put("Id", index.name())
                                .put("Name", index.name())
                                .put("Type", index.type().name())
                                .putObject("Properties")::put));
        TableDefinition.Clustering clustering = table.layout();
        if (clustering != null) {
            reserved.put("ClusterType", clustering.range() ? "range" : "hash").put("BucketNum", clustering.buckets());
            reserved.set("ClusterCols", Json.array(clustering.columns()));
            reserved.set(
                    "SortCols",
                    Json.array(
                            clustering.sortColumns(),
                            column -> Json.object()
                                    .put("col", column.name())
                                    .put("order", column.descending() ? "desc" : "asc")));
        }
        return reserved;
    }
}
