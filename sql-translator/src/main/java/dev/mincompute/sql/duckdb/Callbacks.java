package dev.mincompute.sql.duckdb;

import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.catalog.Engine;
import dev.mincompute.sql.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Prints a call of Java code. Literal operands stay in Java and never travel through DuckDB. */
final class Callbacks {
    private Callbacks() {}

    static Sql call(Form.Java java, RexNode call, List<Sql> operands, Engine engine, Names names) {
        if (java.shortcut() == null) {
            return inJava(java, call, operands, engine, names);
        }
        // One template holds both ways, so that they share each operand.
        List<Sql> placeholders = IntStream.range(0, operands.size())
                .mapToObj(i -> Sql.atom("$" + i))
                .toList();
        String otherwise = DuckTypes.unlessNull(
                Sql.join(placeholders, " IS NOT NULL AND "),
                inJava(java, call, placeholders, engine, names).text());
        return Templates.fill("coalesce(" + java.shortcut() + ", " + otherwise + ")", operands, names)
                .fragileIf(true);
    }

    private static Sql inJava(Form.Java java, RexNode call, List<Sql> operands, Engine engine, Names names) {
        List<RexNode> nodes = Rex.operands(call);
        List<DataType> types = Rex.typesOf(nodes);
        DataType result = Rex.typeOf(call);
        @Nullable Object[] literals = new @Nullable Object[nodes.size()];
        List<Integer> sent = new ArrayList<>();
        for (int i = 0; i < nodes.size(); i++) {
            if (Rex.formOf(nodes.get(i)) instanceof Form.Literal literal) {
                literals[i] = literal.value();
            } else {
                sent.add(i);
            }
        }
        boolean propagatesNull = java.traits().contains(Form.Trait.PROPAGATES_NULL);
        UnaryOperator<@Nullable Object[]> decode = primitives -> {
            // Under the quick compiler, clone() is a call into the JVM.
            @Nullable Object[] arguments = Arrays.copyOf(literals, literals.length);
            for (int i = 0; i < primitives.length; i++) {
                Object primitive = primitives[i];
                int position = sent.get(i);
                arguments[position] =
                        primitive == null ? null : CallbackValues.fromPrimitive(primitive, types.get(position));
            }
            return arguments;
        };
        Engine.Body body = java.body() instanceof Engine.BatchBody batch
                ? batched(batch, decode, result)
                : primitives -> {
                    @Nullable Object[] arguments = decode.apply(primitives);
                    Object value = propagatesNull && hasNull(arguments)
                            ? null
                            : java.body().apply(arguments);
                    return value == null ? null : CallbackValues.toPrimitive(value, result);
                };
        Engine.Callback callback = new Engine.Callback(
                sent.stream().map(i -> CallbackValues.primitive(types.get(i))).toList(),
                CallbackValues.primitive(result),
                !java.traits().contains(Form.Trait.VOLATILE),
                body);
        List<String> arguments = sent.stream()
                .map(i -> Templates.fill(CallbackValues.sendTemplate(types.get(i)), List.of(operands.get(i)), names)
                        .text())
                .toList();
        Sql raw = Sql.computed(engine.call(callback, arguments), operands).fragileIf(true);
        return Templates.fill(CallbackValues.receiveTemplate(result), List.of(raw), names);
    }

    private static Engine.BatchBody batched(
            Engine.BatchBody body, UnaryOperator<@Nullable Object[]> decode, DataType result) {
        return rows -> {
            List<@Nullable Object> primitives = new ArrayList<>(rows.size());
            for (Object value : body.applyToAll(rows.stream().map(decode).toList())) {
                primitives.add(value == null ? null : CallbackValues.toPrimitive(value, result));
            }
            return primitives;
        };
    }

    private static boolean hasNull(@Nullable Object[] arguments) {
        for (Object argument : arguments) {
            if (argument == null) {
                return true;
            }
        }
        return false;
    }
}
