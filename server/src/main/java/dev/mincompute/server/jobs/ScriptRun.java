package dev.mincompute.server.jobs;

import dev.mincompute.server.udf.JobFunctions;
import dev.mincompute.server.warehouse.Project;
import dev.mincompute.server.warehouse.View;
import dev.mincompute.server.warehouse.Warehouse;
import dev.mincompute.sql.binder.ScriptTranslator;
import dev.mincompute.sql.binder.Translator;
import dev.mincompute.sql.catalog.Environment;
import dev.mincompute.sql.catalog.TableName;
import dev.mincompute.sql.command.Command;
import dev.mincompute.sql.error.CompileErrors;
import dev.mincompute.sql.error.SqlException;
import dev.mincompute.sql.plan.Plan;
import dev.mincompute.sql.plan.Scan;
import dev.mincompute.sql.settings.LimitException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

/** One run of a script: translates each statement, and either runs it or only adds up its cost. */
final class ScriptRun {
    /** The runtime's errors, but for those of partitions, which come from the write and not from the query. */
    private static final Pattern EVALUATION_ERROR = Pattern.compile("ODPS-012(?!3031)");

    private final Warehouse warehouse;
    private final View view;
    private final Script script;
    private final Translator translator;
    private final JobFunctions functions;
    private final List<Command> commands = new CopyOnWriteArrayList<>();
    private final List<Scan> scans = new ArrayList<>();
    private final Set<TableName> unbilled = new HashSet<>();

    ScriptRun(Warehouse warehouse, Project project, View view, Script script, JobFunctions functions) {
        this.functions = functions;
        this.warehouse = warehouse;
        this.view = view;
        this.script = script;
        this.translator = new Translator(new Environment(
                project.name(), script.settings(), warehouse.limits(), project.now(), view, view.session()));
    }

    /** Grows as the script runs, which can be after a stop has ended its job. */
    List<Command> commands() {
        return commands;
    }

    Outcome execute() {
        return run(false);
    }

    Outcome estimate() {
        Cost cost = run(true).cost();
        String json = "{\"Cost\":{\"SQL\":{\"UDF\":" + cost.userFunctions() + ",\"Complexity\":" + cost.complexity()
                + ",\"Input\":" + cost.inputBytes() + "}}}";
        return new Outcome(Outcome.Status.SUCCESS, json, null, cost);
    }

    Outcome lineage() {
        run(true);
        return Lineage.of(commands);
    }

    private Outcome run(boolean dry) {
        try (functions;
                CommandRunner runner = new CommandRunner(warehouse, view, script.settings(), dry)) {
            new ScriptTranslator(translator, command -> run(command, runner)).translate(script.statements());
            return runner.finish(outputs -> new Cost(
                    scans.stream()
                            .filter(scan -> !unbilled.contains(scan.table().name()))
                            .toList(),
                    commands.stream()
                            .flatMap(command -> command.plans().stream())
                            .mapToLong(Plan::literalBytes)
                            .sum(),
                    outputs.stream()
                            .filter(output -> !unbilled.contains(output.table()))
                            .toList(),
                    translator.complexity(),
                    functions.count()));
        }
    }

    private void run(Command command, CommandRunner runner) {
        if (command instanceof Command.Temporary temporary && !temporary.billed()) {
            unbilled.add(temporary.create().table().name());
        }
        List<Scan> read =
                command.plans().stream().flatMap(plan -> plan.scans().stream()).toList();
        scans.addAll(read);
        commands.add(command);
        try {
            runner.run(command);
            functions.endStatement();
        } catch (SqlException e) {
            boolean constant = read.isEmpty()
                    && functions.count() == 0
                    && !(e instanceof LimitException)
                    && EVALUATION_ERROR.matcher(String.valueOf(e.getMessage())).lookingAt();
            throw constant ? CompileErrors.whilePlanning(e) : e;
        }
    }
}
