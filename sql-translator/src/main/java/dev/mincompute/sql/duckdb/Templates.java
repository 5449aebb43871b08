package dev.mincompute.sql.duckdb;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Fills a {@link Form.Template}, evaluating each operand once and outside any TRY or lambda of the template's. */
final class Templates {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$(\\d+)");

    /** DuckDB's time and memory to bind double with each lambda within another. */
    private static final int DEEP_LAMBDAS = 3;

    private Templates() {}

    static Sql fill(String template, List<Sql> operands, Names names) {
        List<MatchResult> placeholders = PLACEHOLDER.matcher(template).results().toList();
        int[] uses = new int[operands.size()];
        placeholders.forEach(placeholder -> uses[Integer.parseInt(placeholder.group(1))]++);

        boolean encloses = template.contains("TRY(") || template.contains("lambda ");
        BitSet bound = toBind(operands, uses, encloses);
        int lambdas = 0;
        List<String> texts = new ArrayList<>();
        List<String> variables = new ArrayList<>();
        List<Sql> values = new ArrayList<>();
        for (int i = 0; i < uses.length; i++) {
            Sql operand = operands.get(i);
            if (bound.get(i)) {
                String variable = names.variable();
                variables.add(variable);
                values.add(operand);
                texts.add(variable);
            } else {
                texts.add(operand.text());
                lambdas = Math.max(lambdas, operand.lambdas() + (bound.isEmpty() ? 0 : 1));
            }
        }
        String body = substitute(template, placeholders, texts);
        String sql = !bound.isEmpty()
                ? "invoke(lambda " + String.join(", ", variables) + ": " + body + ", " + Sql.join(values, ", ") + ")"
                : body;
        return Sql.computed(sql, operands)
                .fragileIf(template.contains("error("))
                .nesting(lambdas);
    }

    /** The operands that are computed first, and named by variables. The others end up within the lambda that does so. */
    private static BitSet toBind(List<Sql> operands, int[] uses, boolean encloses) {
        BitSet bound = new BitSet();
        for (int i = 0; i < uses.length; i++) {
            Sql operand = operands.get(i);
            boolean keptOut = encloses && (operand.fragile() || operand.hasSubquery() || isDeep(operand));
            bound.set(i, operand.shape() == Sql.Shape.COMPUTED && (uses[i] > 1 || keptOut));
        }
        if (bound.isEmpty() || (!encloses && areBetterCopied(operands, bound))) {
            return new BitSet();
        }
        for (int i = 0; i < uses.length; i++) {
            Sql operand = operands.get(i);
            if (operand.hasSubquery() || (isDeep(operand) && !operand.fragile())) {
                bound.set(i);
            }
        }
        return bound;
    }

    /** A deep operand that can fail may not be computed first, so it is spared a further lambda if the copies are small. */
    private static boolean areBetterCopied(List<Sql> operands, BitSet repeated) {
        int longestDeep = 0;
        for (int i = 0; i < operands.size(); i++) {
            Sql operand = operands.get(i);
            if (!repeated.get(i) && isDeep(operand) && operand.fragile()) {
                longestDeep = Math.max(longestDeep, operand.text().length());
            }
        }
        List<Sql> copied = repeated.stream().mapToObj(operands::get).toList();
        return copied.stream().allMatch(Sql::repeatable)
                && copied.stream().mapToLong(operand -> operand.text().length()).sum() < longestDeep / 2;
    }

    private static boolean isDeep(Sql operand) {
        return operand.shape() == Sql.Shape.COMPUTED && operand.lambdas() >= DEEP_LAMBDAS;
    }

    private static String substitute(String template, List<MatchResult> placeholders, List<String> texts) {
        StringBuilder sql = new StringBuilder();
        int copied = 0;
        for (MatchResult placeholder : placeholders) {
            sql.append(template, copied, placeholder.start()).append(texts.get(Integer.parseInt(placeholder.group(1))));
            copied = placeholder.end();
        }
        return sql.append(template, copied, template.length()).toString();
    }
}
