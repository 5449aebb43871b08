package dev.mincompute.sql.algebra;

import java.util.function.Supplier;
import org.apache.calcite.plan.Strong;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.type.ReturnTypes;
import org.jspecify.annotations.Nullable;

/** The Calcite operator of a {@link Form}. */
final class FormOperator extends SqlSpecialOperator {
    private final Form form;
    private final Bounded.@Nullable Rule rule;

    FormOperator(Form form, RelDataType type, Bounded.@Nullable Rule rule) {
        super(form.getClass().getSimpleName(), SqlKind.OTHER_FUNCTION, 0, true, ReturnTypes.explicit(type), null, null);
        this.form = form;
        this.rule = rule;
    }

    Bounded.@Nullable Rule rule() {
        return rule;
    }

    Form form() {
        return form;
    }

    @Override
    public boolean isDeterministic() {
        return !form.traits().contains(Form.Trait.VOLATILE);
    }

    @Override
    public Supplier<Strong.Policy> getStrongPolicyInference() {
        return () -> form.traits().contains(Form.Trait.PROPAGATES_NULL) ? Strong.Policy.ANY : Strong.Policy.AS_IS;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FormOperator operator && form.equals(operator.form);
    }

    @Override
    public int hashCode() {
        return form.hashCode();
    }
}
