package dpm.analyzer.python;

import dpm.analyzer.model.Doubt;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What can be asked of any value, and how alternatives are kept. */
final class Values {
    private Values() {}

    static List<Value> choices(Value value) {
        return value instanceof Value.OneOf several ? several.choices() : List.of(value);
    }

    static Value either(Value one, Value other) {
        return one.equals(other) ? one : either(List.of(one, other));
    }

    /** DataFrames merge into one, as do columns and plain unknowns, so that loops over them stay small. */
    static Value either(List<Value> values) {
        if (values.size() == 1) {
            return values.get(0);
        }
        Set<Value> distinct = new LinkedHashSet<>();
        DataFrame frame = null;
        Column column = null;
        List<Value> unknowns = new ArrayList<>(0);
        for (Value value : values) {
            for (Value choice : choices(value)) {
                if (choice instanceof DataFrame next) {
                    frame = frame == null ? next : frame.or(next);
                } else if (choice instanceof Column next) {
                    column = column == null ? next : column.with(next);
                } else if (choice instanceof Unknown next && !mayBeCalledForRows(next)) {
                    unknowns.add(next);
                } else {
                    distinct.add(choice);
                }
            }
        }
        List<Value> choices = new ArrayList<>(distinct);
        if (frame != null) {
            choices.add(frame);
        }
        if (column != null) {
            choices.add(column);
        }
        if (!unknowns.isEmpty() || choices.isEmpty()) {
            choices.add(Unknown.from(unknowns));
        }
        if (choices.size() > Limits.ALTERNATIVES) {
            return blur(choices);
        }
        return choices.size() == 1 ? choices.get(0) : new Value.OneOf(choices);
    }

    private static boolean mayBeCalledForRows(Unknown unknown) {
        return unknown.receiver instanceof SparkObject
                || unknown.receiver instanceof DataFrame
                || unknown.receiver instanceof Items
                || unknown.receiver instanceof Dict
                || unknown.member.equals("table")
                || unknown.member.equals("sql");
    }

    /** One unknown in place of values that are too many to keep apart. Calling it is a gap, if one may be code. */
    static Value blur(List<Value> values) {
        List<Value> origins = new ArrayList<>(values);
        if (!values.stream()
                .allMatch(value -> value instanceof Text || value instanceof Constant || value instanceof Unknown)) {
            origins.add(Unknown.DYNAMIC);
        }
        return Unknown.from(origins);
    }

    static Value across(Value value, UnaryOperator<Value> operation) {
        if (!(value instanceof Value.OneOf several)) {
            return operation.apply(value);
        }
        List<Value> results = new ArrayList<>();
        for (Value choice : several.choices()) {
            results.add(operation.apply(choice));
        }
        return either(results);
    }

    static Value across(Value left, Value right, BinaryOperator<Value> operation) {
        if (!(left instanceof Value.OneOf || right instanceof Value.OneOf)) {
            return operation.apply(left, right);
        }
        return across(left, one -> across(right, other -> operation.apply(one, other)));
    }

    /** Null if it cannot be decided. A guessed value decides nothing. */
    static @Nullable Boolean truth(Value value) {
        if (value instanceof Constant constant) {
            return constant.number() != 0;
        } else if (value instanceof Text text) {
            boolean filled = text.pieces.stream()
                    .anyMatch(piece -> piece.doubt() == null && !piece.value().isEmpty());
            return (filled || text.isKnown()) ? filled : null;
        } else if (value instanceof Items items) {
            return items.exact ? !items.values.isEmpty() : null;
        } else if (value instanceof Dict dict) {
            return (dict.size() == 0 || dict.isExact()) ? dict.size() > 0 : null;
        } else if (value instanceof Value.OneOf several) {
            Boolean first = truth(several.choices().get(0));
            return (first != null && several.choices().stream().allMatch(choice -> first.equals(truth(choice))))
                    ? first
                    : null;
        } else if (value instanceof Instance instance) {
            return (instance.type.find("__bool__") == null && instance.type.find("__len__") == null) ? true : null;
        }
        return (value instanceof Closure || value instanceof SparkObject || value instanceof ClassObject) ? true : null;
    }

    static Value ofTruth(@Nullable Boolean truth) {
        return truth == null ? Unknown.PLAIN : Constant.of(truth);
    }

    /** An object that is equal for equal values, or null if equality cannot be decided. */
    static @Nullable Object identity(Value value) {
        if (value instanceof Text text) {
            return text.isKnown() ? text.value : null;
        } else if (value instanceof Constant constant) {
            return constant.kind() == Constant.Kind.NONE ? constant : Constant.of(constant.number());
        } else if (value instanceof Items items && items.exact && items.shape == Expr.Shape.TUPLE) {
            List<Object> parts = new ArrayList<>();
            for (Value item : items.values) {
                Object part = item instanceof Items ? null : identity(item);
                if (part == null) {
                    return null;
                }
                parts.add(part);
            }
            return parts;
        }
        return value instanceof ClassObject || (value instanceof Instance member && member.type.isEnum())
                ? value
                : null;
    }

    /** Null if it cannot be decided. */
    static @Nullable Boolean equal(Value left, Value right) {
        if (left.equals(Constant.NONE) != right.equals(Constant.NONE)) {
            Value other = left.equals(Constant.NONE) ? right : left;
            boolean mayBeNone = other instanceof Unknown
                    || other instanceof Value.OneOf
                    || other instanceof Column
                    || (other instanceof Value.External external && !Libraries.isPipelineApi(external.path()))
                    || (other instanceof Text text && text.isWhollyUnknown());
            return mayBeNone ? null : false;
        }
        Object one = identity(left);
        Object other = identity(right);
        // A member of a string enumeration equals a string.
        boolean comparable = (left instanceof Instance) == (right instanceof Instance);
        return (comparable && one != null && other != null) ? one.equals(other) : null;
    }

    static @Nullable Doubt doubt(Value value) {
        if (value instanceof Text text) {
            return text.doubt;
        }
        return value instanceof Unknown unknown ? unknown.doubt : null;
    }

    static Text guessed(Text text, Doubt guess) {
        return text.hasValue() ? new Text(List.of(text.pieces.get(0).becoming(text.value, guess))) : text;
    }

    /** The reads behind a value, or behind the values directly in it. */
    static Lineage lineage(Value value) {
        if (value instanceof Value.OneOf || value instanceof Items) {
            Lineage all = Lineage.NONE;
            for (Value inner : value instanceof Items items ? items.values : choices(value)) {
                all = all.and(ownLineage(inner));
            }
            return all;
        }
        return ownLineage(value);
    }

    private static Lineage ownLineage(Value value) {
        if (value instanceof DataFrame frame) {
            return frame.lineage();
        } else if (value instanceof Unknown unknown) {
            return unknown.lineage;
        } else if (value instanceof Column column) {
            return column.lineage();
        } else if (value instanceof Value.External external && Libraries.isUnreadable(external)) {
            return Lineage.of(new Lineage.Foreign(external.path(), null));
        }
        return Lineage.NONE;
    }

    /** The value itself and everything that it holds, each once. */
    static List<Value> contents(Value value, Budget budget) {
        if (value instanceof Text || value instanceof Constant) {
            return List.of(value);
        }
        List<Value> all = new ArrayList<>(List.of(value));
        Set<Value> seen = new LinkedHashSet<>();
        for (int i = 0; i < all.size(); i++) {
            Value next = all.get(i);
            budget.spend(1);
            if (next instanceof Value.OneOf several) {
                all.addAll(several.choices());
            } else if (next instanceof Items items && seen.add(items)) {
                all.addAll(items.values);
            } else if (next instanceof Dict dict && seen.add(dict)) {
                dict.entries().forEach(entry -> all.add(entry.value()));
            } else if (next instanceof Instance instance && seen.add(instance)) {
                all.addAll(instance.attributes.variables.values());
            }
        }
        return all;
    }
}
