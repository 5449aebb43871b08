package dev.mincompute.sql.functions;

import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.error.CompileErrors;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.error.SqlException;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import dev.mincompute.sql.types.Values;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Builds maps in DuckDB, which itself refuses a NULL or repeated key in words of its own. */
final class MapBuilder {
    private static final String POLICY_SETTING = "odps.sql.map.key.dedup.policy";
    private static final String LAST_WINS = "last_win";

    private static final String OF_LAST_KEYS = "invoke(lambda kept: map(list_select(ks, kept), list_select(vs, kept)), "
            + ListSql.lastPositions("ks") + ")";
    private static final String OF_KEYED_ENTRIES =
            "invoke(lambda ks, vs: CASE WHEN %s THEN %s ELSE map(ks, vs) END, %s, %s)"
                    .formatted(ListSql.hasRepeats("ks"), OF_LAST_KEYS, ListSql.field("$0", 0), ListSql.field("$0", 1));

    private final FunctionCall call;
    private final boolean lastWins;

    private MapBuilder(FunctionCall call, String policy) {
        this.call = call;
        if (!isPolicy(policy)) {
            throw call.error("the policy for repeated map keys must be exception or last_win, not " + policy);
        }
        this.lastWins = policy.equalsIgnoreCase(LAST_WINS);
    }

    static boolean isPolicy(String text) {
        return text.equalsIgnoreCase(LAST_WINS) || text.equalsIgnoreCase("exception");
    }

    /** Treats repeated keys as the job's settings say. */
    static MapBuilder bySetting(FunctionCall call) {
        return new MapBuilder(call, call.settings().text(POLICY_SETTING, LAST_WINS));
    }

    /** Treats repeated keys as the call's first argument says. */
    static MapBuilder byFirstArgument(FunctionCall call) {
        return new MapBuilder(call, String.valueOf(call.constant(0)));
    }

    static MapBuilder lastWinning(FunctionCall call) {
        return new MapBuilder(call, LAST_WINS);
    }

    /** The type of a map of these, if the key is one that a map can have. */
    static DataType type(FunctionCall call, DataType key, DataType value) {
        if (key.isNested() || key.is(Kind.JSON)) {
            throw CompileErrors.argumentType(
                    call.at(),
                    "the key of a map must have a primitive type, but function " + call.name() + " is given " + key);
        }
        return DataType.map(key, value);
    }

    /** A template for the map of two lists, each of which it evaluates once. */
    String ofLists(String keys, String values) {
        String repeated = lastWins
                ? OF_LAST_KEYS
                : DuckLiterals.raise(invalid("a repeated key, which the policy exception forbids"));
        return """
                invoke(lambda ks, vs: CASE WHEN ks IS NULL OR vs IS NULL THEN NULL WHEN len(ks) <> len(vs) THEN %s \
                WHEN %s THEN %s WHEN %s THEN %s ELSE map(ks, vs) END, %s, %s)""".formatted(
                        call.badValueSql(invalid("keys and values that differ in number")),
                        ListSql.hasNull("ks"),
                        call.badValueSql(nullKey(call)),
                        ListSql.hasRepeats("ks"),
                        repeated,
                        keys,
                        values);
    }

    /** The map of an array of structs of key and value. */
    RexNode ofEntries(RexNode entries) {
        DataType entry = Rex.typeOf(entries).element();
        return Rex.sql(
                type(call, entry.key(), entry.value()),
                ofLists(ListSql.field("$0", 0), ListSql.field("$0", 1)),
                entries);
    }

    /** The same for entries whose keys are never NULL. */
    RexNode ofKeyedEntries(RexNode entries) {
        RexNode map = ofEntries(entries);
        return lastWins ? Rex.sql(Rex.typeOf(map), OF_KEYED_ENTRIES, entries) : map;
    }

    /** A map's value for a key of its type. DuckDB is slow to build a map, so one that cannot fail is not built. */
    static RexNode lookUp(FunctionCall call, DataType value) {
        RexNode map = call.argument(0);
        return Rex.formOf(map) instanceof Form.Template built && built.sql().equals(OF_KEYED_ENTRIES)
                ? call.with(List.of(Rex.operands(map).get(0), call.argument(1)))
                        .sql(value, "invoke(lambda es, k: list_filter(es, lambda e: e['f0'] = k)[-1]['f1'], $0, $1)")
                : call.sql(value, "map_extract_value($0, $1)");
    }

    /** The entries of an array of maps, one map after the other. */
    static RexNode entriesOfAll(RexNode maps) {
        return Rex.sql(
                DataType.array(Rex.typeOf(maps).element().entry()),
                "flatten(list_transform($0, lambda m: " + entries("m") + "))",
                maps);
    }

    /** A template for a map's entries as structs of ours. */
    static String entries(String map) {
        return "list_transform(map_entries(" + map + "), lambda e: {'f0': e['key'], 'f1': e['value']})";
    }

    interface Combiner {
        @Nullable
        Object combine(List<@Nullable Object> values);
    }

    /** Maps each key of the entries to what the combiner makes of its values. A NULL key is a bad value. */
    static RexNode grouped(FunctionCall call, RexNode entries, DataType value, Combiner combiner) {
        DataType type = type(call, Rex.typeOf(entries).element().key(), value);
        return call.with(List.of(entries)).java(type, arguments -> {
            Map<Object, List<@Nullable Object>> groups = new LinkedHashMap<>();
            for (Object entry : arguments.list(0)) {
                Object key = entry == null ? null : Values.list(entry).get(0);
                if (entry == null || key == null) {
                    return call.badValue(nullKey(call));
                }
                groups.computeIfAbsent(comparable(key), unused -> new ArrayList<>())
                        .add(Values.list(entry).get(1));
            }
            Map<Object, @Nullable Object> map = new LinkedHashMap<>();
            for (Map.Entry<Object, List<@Nullable Object>> group : groups.entrySet()) {
                Object key =
                        group.getKey() instanceof Bytes bytes ? HexFormat.of().parseHex(bytes.hex()) : group.getKey();
                map.put(key, combiner.combine(group.getValue()));
            }
            return map;
        });
    }

    /** A key that equals another exactly when DuckDB would say so. */
    private static Object comparable(Object key) {
        if (key instanceof Double number) {
            return number + 0.0;
        }
        if (key instanceof Float number) {
            return number + 0.0f;
        }
        return key instanceof byte[] bytes ? new Bytes(HexFormat.of().formatHex(bytes)) : key;
    }

    private record Bytes(String hex) {}

    private static SqlException nullKey(FunctionCall call) {
        return RuntimeErrors.invalidArgument("function " + call.name() + " met a NULL map key");
    }

    private SqlException invalid(String found) {
        return RuntimeErrors.invalidArgument("function " + call.name() + " met " + found);
    }
}
