package dpm.analyzer.python.value;

import dpm.analyzer.model.Doubt;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known of a Python object. Code that meets a kind it has no meaning for treats it as unknown. */
public interface Value {
    /** One of several values, as after an {@code if} that cannot be decided. */
    record OneOf(List<Value> choices) implements Value {
        @Override
        public @Nullable Boolean truth() {
            Boolean first = choices.get(0).truth();
            return (first != null && choices.stream().allMatch(choice -> first.equals(choice.truth()))) ? first : null;
        }

        @Override
        public RowLineage heldLineage() {
            return lineageOf(choices);
        }

        @Override
        public boolean isDated() {
            return choices.stream().anyMatch(Value::isDated);
        }

        @Override
        public boolean mayBeNone() {
            return true;
        }
    }

    /** A {@code pathlib} path, or the file opened at it. */
    record FilePath(String path) implements Value {
        /** Stands for wherever the repository's root is deployed. */
        public static final String ROOT = "/<repository>";

        @Override
        public Boolean truth() {
            return true;
        }
    }

    /** A number as a format writes it, on its way into a string. */
    record Rendered(String digits) implements Value {}

    /** A value that holds others, and may hold itself. */
    interface Holder extends Value {
        Collection<Value> held();
    }

    /** A value whose alternatives are kept as one, so that loops over them stay small. */
    interface Mergeable extends Value {
        /** Values of one rank merge. Among alternatives, the lower rank stands first. */
        int rank();

        /** This value or the other, which has the same rank. */
        Mergeable merge(Mergeable other);
    }

    /** Null if it cannot be decided. A guessed value decides nothing. */
    default @Nullable Boolean truth() {
        return null;
    }

    /** An object that is equal for equal values, or null if equality cannot be decided. */
    default @Nullable Object identity() {
        return null;
    }

    /** Whether what stands here in truth may be {@code None}. */
    default boolean mayBeNone() {
        return false;
    }

    /** Why it is unknown or only guessed, if the user can settle that. */
    default @Nullable Doubt doubt() {
        return null;
    }

    /** Whether it is computed from the present date or time, and so may be another in the next run. */
    default boolean isDated() {
        return false;
    }

    /** Whether a test of it may differ in the next run. Of a date itself, a test asks only whether there is one. */
    default boolean hasDatedTruth() {
        return Values.choices(this).stream()
                .anyMatch(choice -> choice.isDated() && UnknownValue.natureOf(choice) != UnknownValue.Nature.MOMENT);
    }

    /** The reads behind the value itself. */
    default RowLineage lineage() {
        return RowLineage.NONE;
    }

    /** The reads behind the value, or behind the values directly in it. */
    default RowLineage heldLineage() {
        return lineage();
    }

    /** Whether it is certainly the rows of a query. */
    default boolean isRows() {
        return false;
    }

    /** Whether a method that is taken of it without a call must stay apart from other unknown values. */
    default boolean keepsMethods() {
        return false;
    }

    static RowLineage lineageOf(List<Value> values) {
        RowLineage all = RowLineage.NONE;
        for (Value value : values) {
            all = all.and(value.lineage());
        }
        return all;
    }
}
