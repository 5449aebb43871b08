package dev.mincompute.conformance.reliability;

import static java.util.stream.Collectors.joining;

import com.aliyun.odps.tunnel.TableTunnel;
import com.aliyun.odps.tunnel.streams.UpsertStream;
import dev.mincompute.conformance.scenario.Workspace;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A Delta or plain transactional table under INSERT, UPDATE, DELETE, MERGE, compaction and Tunnel writes. */
final class KeyedModel extends Model {
    private static final int KEYS = 60;

    private final boolean delta;

    KeyedModel(String name, long seed, boolean delta) {
        super(name, seed);
        this.delta = delta;
    }

    @Override
    void create(Workspace project) throws Exception {
        project.createTable(
                name,
                delta
                        ? "(id BIGINT NOT NULL PRIMARY KEY, n BIGINT, mark STRING)"
                                + " TBLPROPERTIES ('transactional' = 'true', 'write.bucket.num' = '2')"
                        : "(id BIGINT, n BIGINT, mark STRING) TBLPROPERTIES ('transactional' = 'true')");
    }

    @Override
    void shedReplacedRows(Workspace project) throws Exception {
        project.sql("ALTER TABLE " + name + " COMPACT major");
    }

    @Override
    void step(Workspace project) throws Exception {
        step(project, random.nextInt(7));
    }

    /** No upsert: once its server is gone, the SDK's session waits for ever and keeps dialling the port. */
    @Override
    void interruptibleStep(Workspace project) throws Exception {
        step(project, random.nextInt(delta ? 6 : 7));
    }

    private void step(Workspace project, int kind) throws Exception {
        Map<String, Long> rows = new TreeMap<>();
        random.ints(8, 0, KEYS).forEach(id -> rows.put(Integer.toString(id), (long) random.nextInt(1000)));
        String values = rows.entrySet().stream()
                .map(row -> "(" + row.getKey() + "L, " + row.getValue() + "L, '" + MARK + "')")
                .collect(joining(", ", "VALUES ", " v (id, n, mark)"));
        int rest = random.nextInt(5);
        Predicate<String> chosen = id -> Integer.parseInt(id) % 5 == rest;
        // Without a key, only an overwrite keeps the ids unique.
        Consumer<Map<String, Long>> written = state -> {
            if (!delta) {
                state.clear();
            }
            state.putAll(rows);
        };
        List<Object[]> cells = rows.entrySet().stream()
                .map(row -> new Object[] {Long.valueOf(row.getKey()), row.getValue(), MARK})
                .toList();
        switch (kind) {
            case 0 ->
                sql(
                        project,
                        (delta ? "INSERT INTO " : "INSERT OVERWRITE TABLE ") + name + " SELECT * FROM " + values,
                        written);
            case 1 ->
                sql(
                        project,
                        "UPDATE " + name + " SET n = n + 1 WHERE id % 5 = " + rest,
                        state -> state.replaceAll((id, n) -> chosen.test(id) ? n + 1 : n));
            case 2 ->
                sql(
                        project,
                        "DELETE FROM " + name + " WHERE id % 5 = " + rest,
                        state -> state.keySet().removeIf(chosen));
            case 3 -> sql(project, "ALTER TABLE " + name + " COMPACT major", state -> {});
            case 6 ->
                write(
                        "a Tunnel write",
                        delta ? () -> upsert(project, cells) : Writes.stage(project, name, "", true, cells)::commit,
                        written);
            default ->
                sql(
                        project,
                        "MERGE INTO " + name + " t USING (SELECT * FROM " + values + ") s ON t.id = s.id"
                                + " WHEN MATCHED THEN UPDATE SET t.n = t.n + s.n"
                                + " WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.n, s.mark)",
                        state -> rows.forEach((id, n) -> state.merge(id, n, Long::sum)));
        }
    }

    @Override
    protected List<String> read(Workspace project) throws Exception {
        return Servers.lines(project, "SELECT id, n FROM " + name);
    }

    private void upsert(Workspace project, List<Object[]> rows) throws Exception {
        try (TableTunnel.UpsertSession session = project.tunnel()
                .buildUpsertSession(project.project(), name)
                .setNetworkThreadNum(1)
                .build()) {
            UpsertStream stream = session.buildUpsertStream().build();
            for (Object[] row : rows) {
                stream.upsert(Writes.filled(session.newRecord(), row));
            }
            stream.close();
            session.commit(false);
        }
    }
}
