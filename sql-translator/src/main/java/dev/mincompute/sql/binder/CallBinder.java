package dev.mincompute.sql.binder;

import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Laziness;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.catalog.UserFunction;
import dev.mincompute.sql.error.CompileErrors;
import dev.mincompute.sql.error.Diagnostics;
import dev.mincompute.sql.error.SqlException;
import dev.mincompute.sql.functions.CallSite;
import dev.mincompute.sql.functions.FunctionCall;
import dev.mincompute.sql.functions.FunctionKind;
import dev.mincompute.sql.functions.FunctionLibrary;
import dev.mincompute.sql.functions.NativeAggregate;
import dev.mincompute.sql.functions.OrderKeys;
import dev.mincompute.sql.functions.UserCalls;
import dev.mincompute.sql.syntax.Expression;
import dev.mincompute.sql.syntax.Identifier;
import dev.mincompute.sql.syntax.SortKey;
import dev.mincompute.sql.syntax.SqlParser;
import dev.mincompute.sql.syntax.Window;
import dev.mincompute.sql.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds one function call, with its lambdas and the clauses of an aggregate or window call. */
final class CallBinder implements CallSite {
    private final ExpressionBinder expressions;
    private final Binding binding;
    private final Expression.Call call;
    private final Expression.Modifiers modifiers;
    private final @Nullable UserFunction userFunction;
    private final FunctionKind kind;
    private final Set<Integer> boundLambdas = new HashSet<>();
    private boolean standsAlone;
    private int aliasCount;

    CallBinder(ExpressionBinder enclosing, Expression.Call call) {
        this.call = call;
        this.modifiers = call.modifiers();
        this.binding = enclosing.binding();
        this.userFunction = userFunction(binding, call).orElse(null);
        this.kind = kindOf(binding, call).orElseThrow(() -> UnemulatedFunctions.unknown(call.at(), call.name()));
        this.expressions = isGroupAggregate() ? enclosing.in(enclosing.scope().preferringColumns()) : enclosing;
    }

    static boolean isTableFunction(Binding binding, Expression expression) {
        return expression instanceof Expression.Call call
                && kindOf(binding, call).equals(Optional.of(FunctionKind.TABLE));
    }

    /** A user's function hides the built-in of its name, which {@code ::name} still calls. */
    private static Optional<UserFunction> userFunction(Binding binding, Expression.Call call) {
        return call.builtInOnly() ? Optional.empty() : RoutineCalls.userFunction(binding, call.at(), call.name());
    }

    private static Optional<FunctionKind> kindOf(Binding binding, Expression.Call call) {
        return userFunction(binding, call)
                .map(UserCalls::kindOf)
                .or(() -> FunctionLibrary.BUILT_IN.kindOf(call.name()));
    }

    RexNode bindValue() {
        if (kind == FunctionKind.TABLE) {
            throw error("table function " + call.name() + " must stand alone in the select list or in a LATERAL VIEW");
        }
        return bind();
    }

    /** Binds a table function to its array of structs. */
    RexNode bindRows(int aliases) {
        aliasCount = aliases;
        if (kind != FunctionKind.TABLE) {
            throw error("function " + call.name() + " is not a table function");
        }
        return bind();
    }

    /** As {@link #bindRows}. The result may be a call on one aggregate of the whole input. */
    RexNode bindRowsAlone(int aliases) {
        standsAlone = true;
        return bindRows(aliases);
    }

    @Override
    public int aliasCount() {
        return aliasCount;
    }

    @Override
    public boolean standsAlone() {
        return standsAlone;
    }

    private RexNode bind() {
        checkModifiers();
        List<RexNode> arguments = Diagnostics.each(
                call.arguments(),
                argument -> argument instanceof Expression.Lambda
                        ? Rex.literal(null, DataType.VOID)
                        : bindOperand(argument));
        FunctionCall bound = new FunctionCall(call.at(), call.name(), arguments, binding.environment(), this);
        RexNode result =
                userFunction == null ? FunctionLibrary.BUILT_IN.bind(bound) : UserCalls.bind(userFunction, bound);
        if (boundLambdas.size()
                < call.arguments().stream()
                        .filter(Expression.Lambda.class::isInstance)
                        .count()) {
            throw error("function " + call.name() + " takes no lambda there");
        }
        if (modifiers.over() != null) {
            binding.keywords().countClause();
        }
        if (modifiers.distinct()) {
            binding.keywords().countClause();
        }
        return result;
    }

    private void checkModifiers() {
        if (modifiers.star() && !call.name().equals("count")) {
            throw error("function " + call.name() + " does not take *");
        }
        if (kind == FunctionKind.WINDOW && modifiers.over() == null) {
            throw error("window function " + call.name() + " needs an OVER clause");
        }
        boolean aggregateClauses = modifiers.distinct()
                || modifiers.filter() != null
                || !modifiers.withinGroup().isEmpty();
        if (kind != FunctionKind.AGGREGATE
                && (aggregateClauses || (modifiers.over() != null && kind != FunctionKind.WINDOW))) {
            throw error("function " + call.name() + " is not an aggregate function");
        }
    }

    private boolean isGroupAggregate() {
        return kind == FunctionKind.AGGREGATE && modifiers.over() == null;
    }

    private RexNode bindOperand(Expression operand) {
        if (isGroupAggregate() || kind == FunctionKind.TABLE) {
            return expressions.bindPerRow(operand, "the arguments of " + call.name());
        }
        return modifiers.over() == null
                ? expressions.bind(operand)
                : expressions.bindWithoutWindows(operand, "another window function");
    }

    @Override
    public DataType resolveType(String spelling) {
        return Types.resolve(SqlParser.type(spelling), binding.settings());
    }

    @Override
    public boolean star() {
        return modifiers.star();
    }

    @Override
    public Optional<RexNode> lambda(int index, List<DataType> parameterTypes) {
        if (!(call.arguments().get(index) instanceof Expression.Lambda lambda)) {
            return Optional.empty();
        }
        if (lambda.parameters().size() != parameterTypes.size()) {
            throw CompileErrors.semantic(
                    lambda.at(),
                    "the lambda of function " + call.name() + " needs " + parameterTypes.size() + " parameters");
        }
        boundLambdas.add(index);
        return Optional.of(binding.lambdaVariables().lambda(parameterTypes, values -> bindBody(lambda, values)));
    }

    private RexNode bindBody(Expression.Lambda lambda, List<RexNode> values) {
        Map<String, RexNode> names = new HashMap<>();
        for (int i = 0; i < values.size(); i++) {
            Identifier name = lambda.parameters().get(i);
            if (names.put(name.text(), values.get(i)) != null) {
                throw CompileErrors.semantic(name.at(), "parameter " + name.text() + " is repeated in the lambda");
            }
        }
        RexNode body = expressions.in(expressions.scope().withParameters(names)).bind(lambda.body());
        if (Rex.contains(body, Form.Subquery.class)) {
            throw CompileErrors.notEmulated(lambda.at(), "a subquery inside a lambda");
        }
        Predicate<RexNode> spansRows =
                part -> Rex.formOf(part) instanceof Form.Aggregation || Rex.formOf(part) instanceof Form.Over;
        if (Rex.contains(body, spansRows.and(part -> Rex.contains(part, values::contains)))) {
            throw CompileErrors.semantic(
                    lambda.at(), "an aggregate or window function cannot use the parameters of a lambda");
        }
        return body;
    }

    @Override
    public boolean has(Clause clause) {
        Window over = modifiers.over();
        return switch (clause) {
            case DISTINCT -> modifiers.distinct();
            case WITHIN_GROUP -> !modifiers.withinGroup().isEmpty();
            case FILTER -> modifiers.filter() != null;
            case WINDOW_ORDER ->
                over != null && !expressions.window(over).orderBy().isEmpty();
        };
    }

    @Override
    public RexNode aggregate(NativeAggregate function, DataType type, List<RexNode> arguments) {
        List<RexNode> operands = new ArrayList<>(arguments);
        List<Form.Direction> order = bindKeys(modifiers.withinGroup(), operands);
        if (!order.isEmpty() && !function.is(NativeAggregate.Option.ORDERABLE)) {
            throw error("function " + call.name() + " does not take a WITHIN GROUP clause");
        }
        if (modifiers.distinct() && !arguments.containsAll(operands)) {
            throw error(
                    "with DISTINCT, the keys of WITHIN GROUP must be arguments of " + call.name() + ", in their type");
        }
        boolean distinct = modifiers.distinct() || function.is(NativeAggregate.Option.DISTINCT);
        if (distinct) {
            arguments.stream()
                    .filter(argument -> !Rex.typeOf(argument).hasEquality())
                    .forEach(argument -> ExpressionBinder.asKey(call.at(), argument));
        }
        List<RexNode> conditions = new ArrayList<>();
        Optional.ofNullable(function.condition()).ifPresent(conditions::add);
        Expression filter = modifiers.filter();
        if (filter != null) {
            RexNode wanted = expressions.asCondition(filter, bindOperand(filter));
            UnaryOperator<RexNode> spared = value -> Laziness.guarded(value, List.of(wanted));
            operands.replaceAll(spared);
            conditions.replaceAll(spared);
            conditions.add(wanted);
        }
        if (!conditions.isEmpty()) {
            operands.add(Rex.and(conditions));
        }
        Form.Aggregation aggregation = new Form.Aggregation(
                function.name(),
                arguments.size(),
                distinct,
                order,
                !conditions.isEmpty(),
                function.is(NativeAggregate.Option.IGNORE_NULLS),
                function.constants());
        Window over = modifiers.over();
        if (over == null) {
            return Rex.call(aggregation, type, operands);
        }
        Window window = expressions.window(over);
        operands.addAll(partitionKeys(window));
        int partitionKeys = window.partitionBy().size();
        if (function.is(NativeAggregate.Option.SHUFFLED)) {
            operands.add(Rex.sql(DataType.DOUBLE, "random()", List.of(), Form.Trait.VOLATILE));
            List<Form.Direction> byChance = List.of(new Form.Direction(false, true));
            return Rex.call(
                    new Form.Over(aggregation, partitionKeys, byChance, Form.Frame.WHOLE_PARTITION), type, operands);
        }
        List<Form.Direction> windowOrder = bindKeys(window.orderBy(), operands);
        Form.Frame frame = function.is(NativeAggregate.Option.FRAMELESS)
                ? null
                : new FrameBinder(expressions, window).bind(operands);
        return Rex.call(new Form.Over(aggregation, partitionKeys, windowOrder, frame), type, operands);
    }

    @Override
    public RexNode oncePerPartition(RexNode result) {
        Window window = modifiers.over() == null ? null : expressions.window(modifiers.over());
        return window != null && window.orderBy().isEmpty() && window.frame() == null
                ? Windowing.fromFirstRow(result, partitionKeys(window))
                : result;
    }

    private List<RexNode> partitionKeys(Window window) {
        return window.partitionBy().stream()
                .map(key -> ExpressionBinder.asKey(key.at(), bindOperand(key)))
                .toList();
    }

    private List<Form.Direction> bindKeys(List<SortKey> keys, List<RexNode> operands) {
        for (SortKey key : keys) {
            RexNode value = ExpressionBinder.asKey(key.expression().at(), bindOperand(key.expression()));
            // Under DISTINCT, the key must be the argument itself.
            operands.add(call.modifiers().distinct() ? value : OrderKeys.of(value));
        }
        return keys.stream().map(Form.Direction::of).toList();
    }

    private SqlException error(String detail) {
        return CompileErrors.semantic(call.at(), detail);
    }
}
