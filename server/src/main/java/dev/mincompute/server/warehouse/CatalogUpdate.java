package dev.mincompute.server.warehouse;

import com.google.common.base.Equivalence;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.mincompute.server.warehouse.CatalogRows.BackupRow;
import dev.mincompute.server.warehouse.CatalogRows.PageRow;
import dev.mincompute.server.warehouse.CatalogRows.PartitionRow;
import dev.mincompute.server.warehouse.CatalogRows.ResourceRow;
import dev.mincompute.server.warehouse.CatalogRows.SegmentRow;
import dev.mincompute.server.warehouse.CatalogRows.TableRow;
import dev.mincompute.server.warehouse.CatalogRows.VersionRow;
import dev.mincompute.sql.catalog.PartitionKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The catalog rows that one commit removes and adds: as many as it changed, however large its tables are. */
final class CatalogUpdate {
    private static final int PAGE_SEGMENTS = 16;

    private final Set<String> droppedOwners = new HashSet<>();
    private final Set<Key> removed = new HashSet<>();
    private final Map<Key, Object> added = new LinkedHashMap<>();

    record Row(String owner, String key, String body) {}

    /** The owner is a project's name, or {@code #} and a table's id. */
    private record Key(String owner, Class<?> form, Object name) {
        String text() {
            return CatalogTables.kindOf(form) + "/" + name;
        }
    }

    CatalogUpdate(Changes changes, boolean projectIsStored) {
        ProjectState.Header before = changes.before().header();
        if (changes.after() == null) {
            droppedOwners.add(before.name());
        } else if (!projectIsStored || !changes.after().header().equals(before)) {
            change(before, changes.after().header());
        }
        changes.tables().forEach(this::change);
        changes.removedBackups()
                .forEach(backup -> removed.add(new Key(before.name(), BackupRow.class, backup.number())));
        changes.addedBackups().forEach(backup -> put(before.name(), backup.number(), BackupRow.of(backup)));
    }

    /** In the order in which they must be appended. */
    List<Row> rows(Function<Object, String> json) {
        List<Row> rows = new ArrayList<>();
        droppedOwners.forEach(owner -> rows.add(new Row(owner, "", "")));
        Sets.difference(removed, added.keySet()).forEach(key -> rows.add(new Row(key.owner(), key.text(), "")));
        added.forEach((key, value) -> rows.add(new Row(key.owner(), key.text(), json.apply(value))));
        return rows;
    }

    private void change(ProjectState.Header before, ProjectState.Header after) {
        String owner = after.name();
        put(owner, "", after.withResources(Map.of()));
        Set<Map.Entry<String, Resource>> had = before.resources().entrySet();
        Set<Map.Entry<String, Resource>> has = after.resources().entrySet();
        Sets.difference(had, has).forEach(entry -> removed.add(new Key(owner, ResourceRow.class, entry.getKey())));
        Sets.difference(has, had).forEach(entry -> put(owner, entry.getKey(), ResourceRow.of(entry.getValue())));
    }

    private void change(Changes.TableChange change) {
        String owner = "#" + change.tableId();
        Table before = change.before();
        Table after = change.after();
        if (after == null) {
            droppedOwners.add(owner);
            return;
        }
        put(owner, "", TableRow.of(after));
        Stream.concat(Stream.of(after.store()), change.gained().stream().map(Segment::store))
                .filter(store -> before == null || !store.equals(before.store()))
                .forEach(store -> put(owner, store.id(), store));
        History.commitsOnlyIn(before, after)
                .forEach(commit -> removed.add(new Key(owner, VersionRow.class, commit.version())));
        History.commitsOnlyIn(after, before)
                .forEach(
                        commit -> put(owner, commit.version(), new VersionRow(after.id(), commit.map(SegmentRow::of))));
        change.partitions()
                .forEach(key -> change(owner, after, key, before == null ? List.of() : before.segmentsOf(key)));
    }

    private void change(String owner, Table table, PartitionKey key, List<Segment> before) {
        String name = String.join("/", key.values());
        List<Segment> after = table.segmentsOf(key);
        List<List<Segment>> oldPages = fullPages(before);
        List<List<Segment>> pages = fullPages(after);
        for (int page = 0; page < Math.max(pages.size(), oldPages.size()); page++) {
            if (page >= pages.size()) {
                removed.add(new Key(owner, PageRow.class, name + "/" + page));
            } else if (page >= oldPages.size() || !isSame(pages.get(page), oldPages.get(page))) {
                put(
                        owner,
                        name + "/" + page,
                        new PageRow(table.id(), key, page, Lists.transform(pages.get(page), SegmentRow::of)));
            }
        }
        removed.add(new Key(owner, PartitionRow.class, name));
        List<Segment> last = after.subList(pages.size() * PAGE_SEGMENTS, after.size());
        table.partition(key).ifPresent(partition -> put(owner, name, PartitionRow.of(table.id(), partition, last)));
    }

    private static List<List<Segment>> fullPages(List<Segment> segments) {
        return Lists.partition(segments, PAGE_SEGMENTS).subList(0, segments.size() / PAGE_SEGMENTS);
    }

    /** Equal segments may differ in their marks. */
    private static boolean isSame(List<Segment> page, List<Segment> other) {
        return Equivalence.identity().<Segment>pairwise().equivalent(page, other);
    }

    private void put(String owner, Object name, Object row) {
        added.put(new Key(owner, row.getClass(), name), row);
    }
}
