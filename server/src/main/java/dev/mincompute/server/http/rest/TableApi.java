package dev.mincompute.server.http.rest;

import static dev.mincompute.server.http.routing.Routes.NO_FLAG;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import dev.mincompute.server.codec.CsvText;
import dev.mincompute.server.error.ApiException;
import dev.mincompute.server.http.routing.Exchange;
import dev.mincompute.server.http.routing.Json;
import dev.mincompute.server.http.routing.Protocol;
import dev.mincompute.server.http.routing.Routes;
import dev.mincompute.server.http.routing.Xml;
import dev.mincompute.server.transfer.PartitionText;
import dev.mincompute.server.warehouse.Partition;
import dev.mincompute.server.warehouse.ProjectState;
import dev.mincompute.server.warehouse.RowSet;
import dev.mincompute.server.warehouse.RunningTotals;
import dev.mincompute.server.warehouse.Table;
import dev.mincompute.server.warehouse.TableEdit;
import dev.mincompute.server.warehouse.View;
import dev.mincompute.server.warehouse.Warehouse;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.catalog.TableDefinition;
import dev.mincompute.sql.catalog.TableName;
import dev.mincompute.sql.catalog.ViewQuery;
import dev.mincompute.sql.settings.Settings;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.stream.Stream;

/** Reads tables and partitions. Clients change them only through SQL. */
public final class TableApi {
    private final Warehouse warehouse;
    private final RunningTotals totals = new RunningTotals();

    public TableApi(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    public void addTo(Routes routes) {
        routes.at(Protocol.REST, "/projects/{project}/tables")
                .get(NO_FLAG, this::list)
                .post("query", this::describeSeveral);
        routes.at(Protocol.REST, "/projects/{project}/tables/{table}")
                .get("data", this::head)
                .get("partitions", this::listPartitions)
                .get("partition", this::describePartition)
                .put("op", this::alterPartition)
                .get(NO_FLAG, exchange -> exchange.xml(document(table(exchange), exchange.namedSchema())));
    }

    /** Whether the owner passes the request's filter. */
    static boolean isOwner(Exchange exchange, String owner) {
        return exchange.parameter("owner").isEmpty()
                || exchange.parameter("owner").equalsIgnoreCase(owner);
    }

    private static Table table(Exchange exchange) {
        return table(exchange.project().state(), exchange.tableName());
    }

    private static Table table(ProjectState project, TableName name) {
        SchemaApi.find(project, name.schema());
        return project.table(name).orElseThrow(() -> ApiException.noSuchTable(name));
    }

    private Xml document(Table table, String namedSchema) {
        return TableDocuments.table(table, totals.of(table), namedSchema, isOutdated(table));
    }

    /** Whether a materialized view was never built, or a table that it was built from has changed since. */
    private boolean isOutdated(Table table) {
        ViewQuery query = table.definition().view();
        return query == null
                || query.builtFrom() == null
                || query.builtFrom().stream()
                        .anyMatch(name -> warehouse
                                .find(name.project())
                                .flatMap(project -> project.state().table(name))
                                .map(source -> source.times()
                                        .modified()
                                        .isAfter(table.times().modified()))
                                .orElse(true));
    }

    /** One missing table fails the whole request, as on the service. */
    private void describeSeveral(Exchange exchange) {
        String own = exchange.project().name();
        Xml tables = new Xml("Tables");
        for (JsonNode wanted : Json.repeated(Json.parseXml(exchange.bodyText()).path("Table"))) {
            String project = textOr(wanted.path("Project"), own);
            String schema = textOr(wanted.path("Schema"), exchange.namedSchema());
            ProjectState state = warehouse
                    .find(project)
                    .orElseThrow(() -> ApiException.noSuchProject(project))
                    .state();
            TableName name = new TableName(
                    project,
                    schema.isEmpty() ? TableName.DEFAULT_SCHEMA : schema,
                    wanted.path("Name").asText());
            tables.add(document(table(state, name), schema));
        }
        exchange.xml(tables);
    }

    private static String textOr(JsonNode element, String fallback) {
        return element.asText().isEmpty() ? fallback : element.asText();
    }

    private void alterPartition(Exchange exchange) {
        if (!exchange.parameter("op").equals("alterPartition")) {
            throw ApiException.notEmulated("The table operation " + exchange.parameter("op"));
        }
        JsonNode body = Json.parse(exchange.bodyText());
        Map<String, String> properties = new HashMap<>();
        body.path("properties")
                .properties()
                .forEach(property ->
                        properties.put(property.getKey(), property.getValue().asText()));
        Table table = table(exchange);
        PartitionKey key = partition(table, body.path("partitionName").asText()).key();
        exchange.project()
                .update(edit ->
                        new TableEdit(edit, table).setOptions(List.of(key), options -> options.with(properties)));
    }

    private Partition partition(Table table, String spec) {
        return PartitionText.key(spec, table.definition(), warehouse.limits())
                .flatMap(table::partition)
                .orElseThrow(() -> noSuchPartition(spec));
    }

    private void list(Exchange exchange) {
        String marker = exchange.parameter("marker");
        String type = exchange.parameter("type");
        ProjectState project = exchange.project().state();
        Stream<Table> tables = project.tables(
                        SchemaApi.find(project, exchange.schema()).name(), exchange.parameter("name"))
                .filter(table -> table.name().table().compareTo(marker) > 0)
                .filter(table -> isOwner(exchange, table.definition().ownerAccount()))
                .filter(table -> type.isEmpty() || type.equalsIgnoreCase(TableDocuments.type(table)));
        Listing.send(
                exchange,
                "Tables",
                tables,
                table -> table.name().table(),
                table -> exchange.has("extended")
                        ? document(table, exchange.namedSchema())
                        : TableDocuments.summary(table, exchange.namedSchema()));
    }

    private void listPartitions(Exchange exchange) {
        Table table = table(exchange);
        TableDefinition definition = table.definition();
        NavigableSet<PartitionKey> ordered =
                exchange.has("reverse") ? table.partitionKeys().descendingSet() : table.partitionKeys();
        NavigableSet<PartitionKey> remaining = exchange.parameter("marker").isEmpty()
                ? ordered
                : ordered.tailSet(prefix(exchange, "marker", table), false);
        PartitionKey prefix = prefix(exchange, "partition", table);
        Stream<PartitionKey> keys =
                remaining.stream().filter(key -> definition.isPartitioned() && key.startsWith(prefix));
        if (exchange.has("name")) {
            // Clients ignore the marker of this form, so it is never paged.
            Xml names = new Xml("Partitions").text("Marker", "");
            keys.forEach(key -> names.add(new Xml("Partition").text("Name", key.name(definition))));
            exchange.xml(names);
        } else {
            Listing.send(
                    exchange,
                    "Partitions",
                    keys,
                    key -> key.name(definition),
                    key -> TableDocuments.partition(table, table.partition(key).orElseThrow()));
        }
    }

    private void describePartition(Exchange exchange) {
        Table table = table(exchange);
        Partition partition = partition(table, exchange.parameter("partition"));
        exchange.xml(
                exchange.has("extended")
                        ? new Xml("Partition").text("Schema", TableDocuments.partitionStorage(table, partition))
                        : TableDocuments.partition(table, partition)
                                .text("Schema", TableDocuments.partitionSchema(table, partition)));
    }

    /** The first rows as CSV, with the partition columns. */
    private void head(Exchange exchange) throws IOException {
        try (View view = warehouse.view()) {
            Table table = table(exchange);
            if (!table.definition().kind().storesRows()) {
                throw ApiException.invalidParameter(
                        table.definition().kind().noun() + " " + table.name() + " can be read only by a query");
            }
            Settings settings = exchange.project().state().settings();
            PartitionKey prefix = prefix(exchange, "partition", table);
            List<PartitionKey> keys = prefix.extensionsIn(table.partitionKeys()).toList();
            if (keys.isEmpty() && !prefix.equals(PartitionKey.NONE)) {
                throw noSuchPartition(exchange.parameter("partition"));
            }
            List<Column> columns = exchange.parameter("cols").isEmpty()
                    ? table.definition().allColumns()
                    : Splitter.on(',')
                            .trimResults()
                            .splitToStream(exchange.parameter("cols"))
                            .map(name -> table.definition()
                                    .column(name)
                                    .orElseThrow(() -> ApiException.invalidParameter("no column " + name)))
                            .toList();
            CsvText text = new CsvText(columns, settings.zone());
            try (RowSet rows = view.rows(table, table.segments(keys))) {
                rows.read(
                        0,
                        Math.min(exchange.number("linenum", Long.MAX_VALUE), settings.displayedRows()),
                        columns,
                        text);
            }
            exchange.text(text.text());
        }
    }

    private PartitionKey prefix(Exchange exchange, String parameter, Table table) {
        return PartitionText.prefix(exchange.parameter(parameter), table.definition(), warehouse.limits())
                .orElseThrow(() ->
                        ApiException.invalidParameter("invalid " + parameter + " " + exchange.parameter(parameter)));
    }

    private static ApiException noSuchPartition(String spec) {
        return ApiException.noSuchObject("ODPS-0422155: Partition not found - '" + spec + "'");
    }
}
