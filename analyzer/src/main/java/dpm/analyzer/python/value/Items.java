package dpm.analyzer.python.value;

import dpm.analyzer.python.syntax.SyntaxTree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A list, tuple or set. */
public final class Items implements Value.Holder {
    public final Expr.Shape shape;
    public final List<Value> values;
    public final int born;

    /** False if these are only the values that it may hold, in no certain number or order. */
    public boolean exact;

    /** Their order is not known, as in a set. */
    public boolean shuffled;

    /** If it is a view of a dictionary, gives what that holds now. */
    public @Nullable Supplier<Items> view;

    public Items(Expr.Shape shape, List<Value> values, boolean exact, BranchState branches) {
        this.shape = shape;
        this.values = new ArrayList<>(values);
        this.exact = exact;
        this.shuffled = shape == Expr.Shape.SET;
        this.born = branches.ages.now();
    }

    public void add(Value value, BranchState branches) {
        exact &= branches.changesCertainly(born);
        if (values.size() < EvaluationLimits.COLLECTION_SIZE) {
            values.add(value);
        } else {
            int last = values.size() - 1;
            values.set(last, Values.blur(List.of(values.get(last), value)));
            exact = false;
        }
    }

    /** As {@code append} does, or as {@code add} does for a set. */
    public void include(Value value, BranchState branches, StepBudget budget) {
        if (shape == Expr.Shape.SET) {
            budget.spend(values.size() / 8);
            if (values.stream().anyMatch(held -> Boolean.TRUE.equals(Values.equal(held, value)))) {
                return;
            }
            exact &= value.identity() != null;
        }
        add(value, branches);
    }

    public void addAll(Items more, BranchState branches) {
        exact &= more.exact;
        shuffled |= more.shuffled && more.values.size() > 1;
        for (Value value : List.copyOf(more.values)) {
            add(value, branches);
        }
    }

    /** Whether its values and their order are known. */
    public boolean isSequence() {
        return exact && (!shuffled || values.size() < 2);
    }

    /** Other values in a collection like this one. */
    public Items like(List<Value> others, BranchState branches) {
        Items copy = new Items(shape, others, exact, branches);
        copy.shuffled = shuffled;
        return copy;
    }

    /** It has changed in a way that is not followed, and gained no value. */
    public void loosen(BranchState branches) {
        branches.changesCertainly(born);
        exact = false;
    }

    /** Any one of its values. */
    public Value any() {
        return Values.either(values);
    }

    /** Where an index certainly points, or -1. */
    public int position(Value index) {
        if (!isSequence() || !(index instanceof Constant at)) {
            return -1;
        }
        long position = at.number() < 0 ? at.number() + values.size() : at.number();
        return position >= 0 && position < values.size() ? (int) position : -1;
    }

    @Override
    public @Nullable Boolean truth() {
        return exact ? !values.isEmpty() : null;
    }

    @Override
    public @Nullable Object identity() {
        if (!exact || shape != Expr.Shape.TUPLE) {
            return null;
        }
        List<Object> parts = new ArrayList<>();
        for (Value item : values) {
            Object part = item instanceof Items ? null : item.identity();
            if (part == null) {
                return null;
            }
            parts.add(part);
        }
        return parts;
    }

    /** As in {@code (today.month, today.day)}. Only scalars count, since a collection may hold itself. */
    @Override
    public boolean isDated() {
        return values.stream().anyMatch(value -> value instanceof UnknownValue && value.isDated());
    }

    @Override
    public RowLineage heldLineage() {
        return Value.lineageOf(values);
    }

    @Override
    public boolean keepsMethods() {
        return true;
    }

    @Override
    public List<Value> held() {
        return values;
    }
}
