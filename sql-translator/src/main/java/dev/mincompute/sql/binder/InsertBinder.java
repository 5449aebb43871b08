package dev.mincompute.sql.binder;

import dev.mincompute.sql.algebra.Relations;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.Environment;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.catalog.TableDefinition;
import dev.mincompute.sql.catalog.TableKind;
import dev.mincompute.sql.command.Command;
import dev.mincompute.sql.duckdb.QueryPrinter;
import dev.mincompute.sql.error.CompileErrors;
import dev.mincompute.sql.error.Position;
import dev.mincompute.sql.functions.Casts;
import dev.mincompute.sql.plan.LiteralRows;
import dev.mincompute.sql.settings.Settings;
import dev.mincompute.sql.syntax.Expression;
import dev.mincompute.sql.syntax.Identifier;
import dev.mincompute.sql.syntax.PartitionSpec;
import dev.mincompute.sql.syntax.SqlParser;
import dev.mincompute.sql.syntax.Write;
import dev.mincompute.sql.types.DataType;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/** Binds INSERT INTO and INSERT OVERWRITE. */
final class InsertBinder {
    private final QueryBinder queries;
    private final Binding binding;
    private final Environment environment;

    InsertBinder(QueryBinder queries) {
        this.queries = queries;
        this.binding = queries.binding();
        this.environment = binding.environment();
    }

    Command.Insert bind(Write.Insert insert) {
        binding.keywords().countWrite();
        Write.Target target = insert.target();
        Position at = target.table().at();
        TableDefinition table = environment.table(at, target.table().parts()).definition();
        checkTableKind(target, table);

        PartitionKey staticValues = PartitionKey.NONE;
        if (target.partition() == null) {
            PartitionSpecs.checkLevelCount(at, table.autoPartition() == null ? 0 : 1, table);
        } else {
            staticValues = PartitionSpecs.staticValues(withValues(target.partition()), table, environment.limits());
        }
        if (target.overwrite() && !target.columns().isEmpty()) {
            throw CompileErrors.semantic(target.columns().get(0).at(), "INSERT OVERWRITE does not take a column list");
        }

        Bound source = queries.bind(insert.source());
        List<Column> written = table.writtenColumns(staticValues);
        TargetColumns columns = new TargetColumns(queries, table);
        Function<IntFunction<RexNode>, List<RexNode>> stored = cells -> columns.row(
                at,
                written,
                target.columns(),
                IntStream.range(0, source.fields().size())
                        .mapToObj(i -> new Output(source.fields().get(i).name(), cells.apply(i)))
                        .toList());
        List<RexNode> values = stored.apply(source::column);
        boolean partial = new Settings(table.properties()).flag("acid.partial.fields.update.enable");
        return new Command.Insert(
                table.name(),
                target.overwrite(),
                staticValues,
                partial ? TargetColumns.named(target.columns(), written) : List.of(),
                binding.plan(Relations.project(source.relation(), values)),
                LiteralRows.values(source.relation(), row -> stored.apply(row::get)));
    }

    static RexNode defaultOf(Column column, QueryBinder queries) {
        if (column.defaultSql() == null) {
            return Rex.literal(null, column.type());
        }
        Expression written = SqlParser.expression(column.defaultSql());
        RexNode value = queries.expressions(queries.noTable(), Map.of()).bindPerRow(written, "DEFAULT");
        return Casts.explicit(
                written.at(), value, column.type(), queries.binding().environment());
    }

    /** The clause with each variable replaced by its value. */
    private PartitionSpec withValues(PartitionSpec spec) {
        return new PartitionSpec(
                spec.at(),
                spec.levels().stream()
                        .map(level -> level.variable() == null
                                ? level
                                : new PartitionSpec.Level(level.column(), valueOf(level.variable())))
                        .toList());
    }

    private Expression.Literal valueOf(Identifier variable) {
        RexNode value = binding.variables().scalar(variable.at(), variable.text());
        Object text = Rex.isConstant(value)
                ? QueryPrinter.evaluate(
                        Casts.explicit(variable.at(), value, DataType.STRING, environment), environment.engine())
                : null;
        if (text == null) {
            throw CompileErrors.semantic(
                    variable.at(),
                    "invalid partition value: variable " + variable.text() + " must be a constant that is not NULL");
        }
        return new Expression.Literal(variable.at(), Expression.Literal.Style.STRING, (String) text);
    }

    private static void checkTableKind(Write.Target target, TableDefinition table) {
        if (table.kind() == TableKind.EXTERNAL) {
            throw CompileErrors.notEmulated(target.table().at(), "writing to the external table " + table.name());
        }
        if (table.view() != null) {
            throw CompileErrors.semantic(
                    target.table().at(), "cannot insert into " + table.kind().noun() + " " + table.name());
        }
        TableDefinition.Clustering clustering = table.clustering();
        if (clustering != null && !target.overwrite()) {
            throw CompileErrors.semantic(
                    target.table().at(),
                    "insert into " + (clustering.range() ? "RANGE" : "HASH") + " CLUSTERED table/partition "
                            + table.name().table() + " is not current supported");
        }
    }
}
