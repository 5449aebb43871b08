package dev.mincompute.server.warehouse;

import dev.mincompute.sql.catalog.Catalog;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.ResourceName;
import dev.mincompute.sql.catalog.StoredFunction;
import dev.mincompute.sql.catalog.StoredTable;
import dev.mincompute.sql.catalog.TableName;
import dev.mincompute.sql.catalog.UserFunction;
import dev.mincompute.sql.error.Position;
import dev.mincompute.sql.plan.Plan;
import dev.mincompute.sql.settings.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** The warehouse as one job or request sees it: each project as it was when first asked for, with its rows kept. */
public final class View implements Catalog, AutoCloseable {
    private final Warehouse warehouse;
    private final Hold lease;
    private final Session session;
    private final Map<String, Optional<Project>> live = new HashMap<>();
    private final Map<String, Optional<ProjectState>> projects = new HashMap<>();
    private Function<TableName, Optional<StoredTable>> systemViews = name -> Optional.empty();
    private boolean isOfSeed;
    private boolean loadedFunctions;

    private BiFunction<Position, StoredFunction, UserFunction> loader = Catalog.super::load;

    View(Warehouse warehouse, Hold lease, Session session) {
        this.warehouse = warehouse;
        this.lease = lease;
        this.session = session;
    }

    public Session session() {
        return session;
    }

    @Override
    public Optional<StoredTable> table(TableName name) {
        return find(name).map(StoredTable.class::cast);
    }

    @Override
    public Optional<StoredTable> systemView(TableName name) {
        return systemViews.apply(name);
    }

    /** Adds views whose rows come from above the warehouse, such as the history of jobs. */
    public void showSystemViews(Function<TableName, Optional<StoredTable>> views) {
        systemViews = views;
    }

    @Override
    public Optional<StoredFunction> function(TableName name) {
        return state(name.project()).flatMap(state -> state.function(name));
    }

    @Override
    public boolean hasResource(ResourceName name) {
        return state(name.project()).flatMap(state -> state.resource(name)).isPresent();
    }

    @Override
    public UserFunction load(Position at, StoredFunction function) {
        loadedFunctions = true;
        session.noteCodeWithState();
        return loader.apply(at, function);
    }

    /** User code runs above the warehouse, in worker processes. */
    public void loadFunctionsWith(BiFunction<Position, StoredFunction, UserFunction> newLoader) {
        loader = newLoader;
    }

    public Optional<Table> find(TableName name) {
        return state(name.project()).flatMap(state -> state.table(name));
    }

    public Optional<ProjectState> state(String project) {
        return projects.computeIfAbsent(project, name -> project(name).map(Project::state));
    }

    /** The same project for as long as the view is open, so that a job never commits across a reset. */
    public Optional<Project> project(String name) {
        return live.computeIfAbsent(name, this::seeded);
    }

    /** What a job wrote into half a seed would come back with each reset. Two seeds must not wait for each other. */
    private Optional<Project> seeded(String name) {
        return isOfSeed
                ? warehouse.find(name).filter(project -> !warehouse.isSeeding(project))
                : warehouse.findSeeded(name);
    }

    /** Has the project's name stand for this project, even if it has since been reset. */
    public void include(Project project) {
        live.put(project.name(), Optional.of(project));
        isOfSeed = warehouse.isSeeding(project);
    }

    /** Makes a change in this view alone, so that a job sees what it has yet to commit. */
    public void draft(Project project, Consumer<ProjectEdit> change) {
        ProjectState seen = state(project.name()).orElseGet(project::state);
        projects.put(project.name(), Optional.of(project.edited(seen, change).state()));
    }

    public void discardDrafts() {
        projects.clear();
    }

    public SegmentWriter writer(Table table, Settings settings) {
        return new SegmentWriter(warehouse.storage(), session, warehouse.limits(), table, settings);
    }

    public RowReviser reviser(Table table, Settings settings) {
        return new RowReviser(warehouse.storage(), session, writer(table, settings), table);
    }

    /** The data columns of these segments, kept for as long as the set is open. */
    public RowSet rows(Table table, List<Segment> segments) {
        return rows(segments, table.definition().columns());
    }

    public RowSet rows(List<Segment> segments, List<Column> columns) {
        return RowSet.ofSegments(session.database(), warehouse.storage(), segments, columns);
    }

    /** Runs a query and keeps its result, on the heap if it is small. */
    public RowSet run(Plan query, List<Column> columns) {
        // A function of the user's may write to its log, so it must not run twice.
        Optional<RowSet> small = loadedFunctions
                ? Optional.empty()
                : warehouse.storage().smallResults().run(query, columns, session);
        return small.orElseGet(() -> run(query.sql(), columns));
    }

    /** Runs a query and keeps its result in a table. */
    public RowSet run(String query, List<Column> columns) {
        return RowSet.ofQuery(session, warehouse.storage(), query, columns);
    }

    @Override
    public void close() {
        try (Hold released = lease) {
            session.close();
        }
    }
}
