package dev.mincompute.sql.functions;

import com.google.common.base.Ascii;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.duckdb.DuckTypes;
import dev.mincompute.sql.json.JsonWriter;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.apache.calcite.rex.RexNode;

/** Has DuckDB write the values that it spells as {@link JsonEncoder} does: those of text, integers and booleans. */
final class JsonSpelling {
    private final List<RexNode> operands = new ArrayList<>();
    private final boolean keepsNullFields;

    private JsonSpelling(boolean keepsNullFields) {
        this.keepsNullFields = keepsNullFields;
    }

    static boolean existsFor(DataType type) {
        if (!type.is(Kind.STRUCT)) {
            return isPlain(type);
        }
        return type.fieldNames().stream().map(Ascii::toLowerCase).distinct().count()
                        == type.children().size()
                && type.children().stream().allMatch(JsonSpelling::existsFor);
    }

    /** The JSON text of the call's argument. */
    static RexNode of(FunctionCall call, boolean keepsNullFields) {
        JsonSpelling spelling = new JsonSpelling(keepsNullFields);
        spelling.operands.add(call.argument(0));
        String template = spelling.text("$0", call.type(0));
        return call.with(spelling.operands).sql(DataType.STRING, template);
    }

    private static boolean isPlain(DataType type) {
        return switch (type.kind()) {
            case STRING, BOOLEAN -> true;
            case ARRAY -> isPlain(type.element());
            case MAP -> (type.key().is(Kind.STRING) || type.key().isInteger()) && isPlain(type.value());
            default -> type.isInteger();
        };
    }

    /** NULL for NULL. DuckDB does not know the names of a struct's fields, and would keep those that are NULL. */
    private String text(String value, DataType type) {
        if (!type.is(Kind.STRUCT)) {
            return "CAST(to_json(" + value + ") AS VARCHAR)";
        }
        StringJoiner members = new StringJoiner(", ", "'{' || concat_ws(',', ", ") || '}'");
        for (int i = 0; i < type.children().size(); i++) {
            String field = text(value + "['f" + i + "']", type.children().get(i));
            members.add("$" + operands.size() + " || " + (keepsNullFields ? "coalesce(" + field + ", 'null')" : field));
            operands.add(Rex.string(
                    '"' + JsonWriter.escaped(Ascii.toLowerCase(type.fieldNames().get(i))) + "\":"));
        }
        return DuckTypes.unlessNull(value, members.toString());
    }
}
