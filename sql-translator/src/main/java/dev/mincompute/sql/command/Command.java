package dev.mincompute.sql.command;

import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.catalog.StoredFunction;
import dev.mincompute.sql.catalog.TableName;
import dev.mincompute.sql.error.Position;
import dev.mincompute.sql.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement with its names resolved and its queries planned. */
public sealed interface Command {
    /** The queries that it runs, and so is billed for. */
    default List<Plan> plans() {
        return List.of();
    }

    /** Whether its result is text, as that of DESC or EXPLAIN is. */
    default boolean printsText() {
        return this instanceof Print
                || (this instanceof Define define && define.change() instanceof DefinitionCommand.Report)
                || (this instanceof SetProject set && set.properties().isEmpty());
    }

    /** A statement that turned out to have nothing to do, such as DROP TABLE IF EXISTS of a missing table. */
    record Nothing() implements Command {}

    /** A statement whose result is this text. */
    record Print(String text) implements Command {}

    record Select(List<String> columnNames, Plan plan) implements Command {
        @Override
        public List<Plan> plans() {
            return List.of(plan);
        }
    }

    /**
     * INSERT INTO or OVERWRITE.
     *
     * @param staticValues the values of the leading partition levels that the statement names
     * @param updatedColumns in a table with a primary key, the only columns that replace stored values; none means all
     * @param rows the table's data columns, followed by the remaining, dynamic levels
     * @param knownRows the same rows, if the statement spells out all their values
     */
    record Insert(
            TableName table,
            boolean overwrite,
            PartitionKey staticValues,
            List<Column> updatedColumns,
            Plan rows,
            Optional<List<@Nullable Object[]>> knownRows)
            implements Command {
        @Override
        public List<Plan> plans() {
            return List.of(rows);
        }
    }

    /**
     * UPDATE, DELETE or MERGE.
     *
     * @param inserts whether a new row may have another key than the row that it replaces
     * @param rows one for each change: the {@link Column#ROW_ADDRESS} of the row that goes, if one does; then, unless
     *     the statement only deletes, whether there is a new row, and all of its columns
     */
    record Change(TableName table, boolean inserts, Plan rows) implements Command {
        /** Where the new row starts in {@link #rows}. */
        public static final int FIRST_VALUE = 3;

        public boolean writesRows() {
            return rows.types().size() > FIRST_VALUE;
        }

        @Override
        public List<Plan> plans() {
            return List.of(rows);
        }
    }

    /** DDL. */
    record Define(DefinitionCommand change) implements Command {
        @Override
        public List<Plan> plans() {
            return Stream.ofNullable(change.rows()).toList();
        }
    }

    /** The inserts of a multi-insert. */
    record Several(List<Command> commands) implements Command {
        @Override
        public List<Plan> plans() {
            return commands.stream()
                    .flatMap(command -> command.plans().stream())
                    .toList();
        }
    }

    /** The condition of an IF, which has run by the time that it is translated, and only has to be billed. */
    record Evaluated(Plan plan) implements Command {
        @Override
        public List<Plan> plans() {
            return List.of(plan);
        }
    }

    /**
     * Creates a table that only this job sees.
     *
     * @param billed false for one that the user did not ask for, which costs nothing to read
     */
    record Temporary(DefinitionCommand.Create create, boolean billed) implements Command {
        @Override
        public List<Plan> plans() {
            return new Define(create).plans();
        }
    }

    /** In step mode, publishes what the job has changed so far. */
    record Commit() implements Command {}

    record CreateFunction(Position at, StoredFunction function, boolean orReplace) implements Command {}

    record DropFunction(TableName name) implements Command {}

    /** Sets these properties of the project, or lists all of them if there is none. */
    record SetProject(String project, Map<String, String> properties) implements Command {}
}
