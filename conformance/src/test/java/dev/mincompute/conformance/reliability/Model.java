package dev.mincompute.conformance.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mincompute.conformance.scenario.Workspace;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Some objects that one client alone writes to, and what they must hold: a value for each key. */
abstract class Model {
    /** In every row of a model whose keys are rows, so that they can be counted without knowing how tables are stored. */
    static final String MARK = "marked_row";

    protected final String name;
    protected final Random random;
    private Map<String, Long> acknowledged = new TreeMap<>();
    private Map<String, Long> attempted = acknowledged;
    private String lastWrite = "";
    private int writes;

    interface Write {
        void run() throws Exception;
    }

    Model(String name, long seed) {
        this.name = name;
        this.random = new Random(seed);
    }

    /** One of each kind. */
    static List<Model> all(String prefix, long seed) {
        return List.of(
                new PartitionedModel(prefix + "_plain", seed),
                new KeyedModel(prefix + "_delta", seed + 1, true),
                new KeyedModel(prefix + "_transactional", seed + 3, false),
                new CatalogModel(prefix + "_made", seed + 2));
    }

    abstract void create(Workspace project) throws Exception;

    /** Makes one random write. */
    abstract void step(Workspace project) throws Exception;

    /** The same, of the writes that a client can give up on when the server dies. */
    void interruptibleStep(Workspace project) throws Exception {
        step(project);
    }

    /** Has the table give up the rows that it only marks as deleted. */
    void shedReplacedRows(Workspace project) throws Exception {}

    /** Each key and its value, as {@code key,value}. */
    protected abstract List<String> read(Workspace project) throws Exception;

    /** All that was acknowledged must be there. A write that got no answer may be there too, but only whole. */
    void check(Workspace project) throws Exception {
        List<String> found = read(project).stream().sorted().toList();
        if (found.equals(lines(attempted))) {
            acknowledged = attempted;
        }
        attempted = acknowledged;
        assertThat(found).as("%s after %s", name, lastWrite).isEqualTo(lines(acknowledged));
    }

    void forgetAll() {
        acknowledged = new TreeMap<>();
        attempted = acknowledged;
    }

    int acknowledgedWrites() {
        return writes;
    }

    Map<String, Long> state() {
        return Collections.unmodifiableMap(acknowledged);
    }

    protected void sql(Workspace project, String sql, Consumer<Map<String, Long>> effect) throws Exception {
        write(sql, () -> project.sql(sql), effect);
    }

    protected void write(String description, Write write, Consumer<Map<String, Long>> effect) throws Exception {
        lastWrite = description;
        attempted = new TreeMap<>(acknowledged);
        effect.accept(attempted);
        write.run();
        acknowledged = attempted;
        writes++;
    }

    private static List<String> lines(Map<String, Long> state) {
        return state.entrySet().stream()
                .map(entry -> entry.getKey() + "," + entry.getValue())
                .sorted()
                .toList();
    }
}
