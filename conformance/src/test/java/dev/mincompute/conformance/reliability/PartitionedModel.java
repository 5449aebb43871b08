package dev.mincompute.conformance.reliability;

import static java.util.stream.Collectors.joining;

import com.aliyun.odps.tunnel.TableTunnel;
import dev.mincompute.conformance.scenario.Workspace;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A partitioned table under SQL, batch and streaming uploads and DDL. A key is a partition and a row's id. */
final class PartitionedModel extends Model {
    private static final int PARTITIONS = 3;
    private long nextId;

    PartitionedModel(String name, long seed) {
        super(name, seed);
    }

    @Override
    void create(Workspace project) throws Exception {
        project.createTable(name, "(id BIGINT, n BIGINT, mark STRING) PARTITIONED BY (pt STRING)");
    }

    @Override
    void step(Workspace project) throws Exception {
        String pt = "p" + random.nextInt(PARTITIONS);
        String into = name + " PARTITION (pt = '" + pt + "')";
        List<Object[]> rows = newRows();
        Consumer<Map<String, Long>> empty = state -> state.keySet().removeIf(key -> key.startsWith(pt));
        Consumer<Map<String, Long>> append = state -> rows.forEach(row -> state.put(pt + "," + row[0], (Long) row[1]));
        boolean exists = state().keySet().stream().anyMatch(key -> key.startsWith(pt));
        switch (exists ? random.nextInt(10) : random.nextInt(2)) {
            case 0 ->
                sql(
                        project,
                        "INSERT INTO " + name
                                + " PARTITION (pt) (id, n, mark, pt) SELECT id, n, mark, concat('p', id % " + PARTITIONS
                                + ") FROM " + values(rows),
                        state -> rows.forEach(
                                row -> state.put("p" + (Long) row[0] % PARTITIONS + "," + row[0], (Long) row[1])));
            case 1 -> sql(project, "INSERT INTO " + into + " SELECT * FROM " + values(rows), append);
            case 2 ->
                sql(
                        project,
                        "INSERT OVERWRITE TABLE " + into + " SELECT * FROM " + values(rows),
                        empty.andThen(append));
            case 3 -> sql(project, "ALTER TABLE " + name + " DROP PARTITION (pt = '" + pt + "')", empty);
            case 4 -> sql(project, "ALTER TABLE " + into + " MERGE SMALLFILES", state -> {});
            case 5, 6 -> write("an upload", Writes.stage(project, name, "pt=" + pt, false, rows)::commit, append);
            case 7 ->
                write(
                        "an overwriting upload",
                        Writes.stage(project, name, "pt=" + pt, true, rows)::commit,
                        empty.andThen(append));
            case 8 -> write("a flush", () -> flush(project, pt, rows), append);
            default -> Writes.stage(project, name, "pt=" + pt, false, rows);
        }
    }

    @Override
    protected List<String> read(Workspace project) throws Exception {
        return Servers.lines(project, "SELECT pt, id, n FROM " + name + " WHERE pt > ''");
    }

    private List<Object[]> newRows() {
        return Stream.generate(() -> new Object[] {nextId++, (long) random.nextInt(1000), MARK})
                .limit(random.nextInt(3, 40))
                .toList();
    }

    private static String values(List<Object[]> rows) {
        return rows.stream()
                .map(row -> "(" + row[0] + "L, " + row[1] + "L, '" + row[2] + "')")
                .collect(joining(", ", "VALUES ", " v (id, n, mark)"));
    }

    private void flush(Workspace project, String pt, List<Object[]> rows) throws Exception {
        TableTunnel.StreamUploadSession session = project.tunnel()
                .buildStreamUploadSession(project.project(), name)
                .setPartitionSpec("pt=" + pt)
                .build();
        TableTunnel.StreamRecordPack pack = session.newRecordPack();
        for (Object[] row : rows) {
            pack.append(Writes.filled(session.newRecord(), row));
        }
        pack.flush();
    }
}
