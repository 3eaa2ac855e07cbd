package dpm.analyzer.python;

import java.util.ArrayList;
import java.util.List;

/** A list, tuple or set. */
final class Items implements Value {
    final Expr.Shape shape;
    final List<Value> values;
    final int born;

    /** False if these are only the values that it may hold, in no certain number or order. */
    boolean exact;

    Items(Expr.Shape shape, List<Value> values, boolean exact, Journal journal) {
        this.shape = shape;
        this.values = new ArrayList<>(values);
        this.exact = exact;
        this.born = journal.now();
    }

    void add(Value value, Journal journal) {
        exact &= journal.isCertainFor(born);
        if (values.size() < Limits.COLLECTION_SIZE) {
            values.add(value);
        } else {
            int last = values.size() - 1;
            values.set(last, Values.blur(List.of(values.get(last), value)));
            exact = false;
        }
    }

    void addAll(Items more, Journal journal) {
        exact &= more.exact;
        for (Value value : List.copyOf(more.values)) {
            add(value, journal);
        }
    }

    /** Any one of its values. */
    Value any() {
        return Values.either(values);
    }
}
