package dpm.analyzer.python;

import dpm.analyzer.model.Gap;
import dpm.analyzer.python.Value.External;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Python's built-in functions. */
final class Builtins {
    private final Interpreter run;

    Builtins(Interpreter run) {
        this.run = run;
    }

    Value call(String name, Call call) {
        Value first = call.value(0);
        return switch (name) {
            case "str" -> Values.across(first, value -> text(value, call));
            case "int" -> Values.across(first, Builtins::integer);
            case "bool" -> Values.ofTruth(Values.truth(first));
            case "len" -> Values.across(first, Builtins::length);
            case "list", "iter" -> collect(Expr.Shape.LIST, call);
            case "tuple" -> collect(Expr.Shape.TUPLE, call);
            case "set", "frozenset" -> collect(Expr.Shape.SET, call);
            case "dict" -> run.containers.fill(new Dict(run.journal), call);
            case "fromkeys" -> fromKeys(call);
            case "range" -> range(call);
            case "enumerate" -> enumerate(call);
            case "zip" -> zip(call.values(), call.unlisted() == null);
            case "sorted", "reversed" -> ordered(name.equals("reversed"), call);
            case "map" -> map(first, call.rest());
            case "filter" -> filter(call);
            case "next", "min", "max" -> pick(call);
            case "isinstance" -> Values.across(first, value -> Values.ofTruth(isInstance(value, call.value(1))));
            case "getattr" -> {
                Call.Argument fallback = call.find(2, "");
                yield run.attributes.byName(first, call.value(1), fallback == null ? null : fallback.value(), call);
            }
            case "setattr", "__setattr__" -> run.reflection.set(first, call.value(1), call.value(2), call);
            case "globals" -> new Reflection.Globals(call.in().module);
            case "locals", "vars" -> call.arguments().isEmpty() ? locals(call) : run.reflection.attributes(first, call);
            case "super" -> parent(call);
            case "type" -> first instanceof Instance object ? object.type : Unknown.PLAIN;
            case "staticmethod", "classmethod", "property" ->
                new Value.Descriptor(name, first, call.value(1, "fset", Constant.NONE));
            case "open" -> run.files.open(first);
            case "__import__" -> run.library.importModule(call);
            case "exec", "eval" -> computedCode(name, call);
            default -> Unknown.from(call.values());
        };
    }

    Value computedCode(String function, Call call) {
        run.ledger.gap(
                Gap.Kind.UNRESOLVED_NAME,
                call.span(),
                function,
                "`" + function
                        + "` runs code that is put together at run time, so its datasets and reads are not known."
                        + " Write that code out, or check it by hand.");
        return Unknown.PLAIN;
    }

    private static Value text(Value value, Call call) {
        boolean written = value instanceof Text || value instanceof Constant || value instanceof Value.FilePath;
        return written ? Strings.asText(value, call.code(), call.site()) : Unknown.from(value);
    }

    private static Value integer(Value value) {
        if (value instanceof Constant number) {
            return Constant.of(number.number());
        }
        String digits = StringMethods.known(value);
        return digits != null && digits.matches("-?[0-9]{1,18}")
                ? Constant.of(Long.parseLong(digits))
                : Unknown.from(value);
    }

    private static Value length(Value value) {
        if (value instanceof Items items && items.exact) {
            return Constant.of(items.values.size());
        } else if (value instanceof Dict dict && dict.isExact()) {
            return Constant.of(dict.size());
        }
        return value instanceof Text text && text.isKnown()
                ? Constant.of(text.value.codePointCount(0, text.value.length()))
                : Unknown.PLAIN;
    }

    private Value collect(Expr.Shape shape, Call call) {
        Items source = call.values().isEmpty() ? run.list(List.of(), true) : run.containers.items(call.value(0));
        Items result = new Items(shape, List.of(), source.exact, run.journal);
        source.values.forEach(value -> run.containers.add(result, value));
        return result;
    }

    private Value fromKeys(Call call) {
        Items keys = run.containers.items(call.value(0));
        Value value = call.value(1, "value", Constant.NONE);
        Dict dict = new Dict(run.journal);
        run.containers.update(
                dict,
                run.list(
                        keys.values.stream()
                                .<Value>map(key -> run.tuple(List.of(key, value)))
                                .toList(),
                        keys.exact));
        return dict;
    }

    private Value range(Call call) {
        List<Value> bounds = call.values();
        if (bounds.isEmpty() || !bounds.stream().allMatch(Constant.class::isInstance)) {
            return Unknown.from(bounds);
        }
        long[] numbers =
                bounds.stream().mapToLong(bound -> ((Constant) bound).number()).toArray();
        long from = numbers.length > 1 ? numbers[0] : 0;
        long to = numbers.length > 1 ? numbers[1] : numbers[0];
        long step = numbers.length > 2 ? numbers[2] : 1;
        if (step == 0 || ((double) to - (double) from) / (double) step > Limits.COLLECTION_SIZE) {
            return Unknown.PLAIN;
        }
        List<Value> values = new ArrayList<>();
        for (long i = from; (step > 0 ? i < to : i > to) && values.size() < Limits.COLLECTION_SIZE; i += step) {
            values.add(Constant.of(i));
        }
        return run.list(values, true);
    }

    private Value enumerate(Call call) {
        Items items = run.containers.items(call.value(0));
        Value start = call.value(1, "start", Constant.of(0));
        List<Value> pairs = new ArrayList<>();
        for (Value item : items.values) {
            Value index = items.exact && start instanceof Constant first
                    ? Constant.of(first.number() + pairs.size())
                    : Unknown.PLAIN;
            pairs.add(run.tuple(List.of(index, item)));
        }
        return run.list(pairs, items.exact);
    }

    private Items zip(List<Value> sources, boolean complete) {
        List<Items> columns = sources.stream().map(run.containers::items).toList();
        if (!complete) {
            return run.list(List.of(Unknown.DYNAMIC), false);
        } else if (!columns.stream().allMatch(column -> column.exact)) {
            return run.list(List.of(run.tuple(columns.stream().map(Items::any).toList())), false);
        }
        List<Value> rows = new ArrayList<>();
        int count =
                columns.stream().mapToInt(column -> column.values.size()).min().orElse(0);
        for (int i = 0; i < count; i++) {
            int row = i;
            rows.add(run.tuple(
                    columns.stream().map(column -> column.values.get(row)).toList()));
        }
        return run.list(rows, true);
    }

    private Value ordered(boolean reversed, Call call) {
        Items items = run.containers.items(call.value(0));
        Items result = run.list(items.values, items.exact);
        if (reversed) {
            Collections.reverse(result.values);
        } else if (call.values().size() == 1
                && items.values.stream().allMatch(item -> StringMethods.known(item) != null)) {
            result.values.sort(Comparator.comparing(Objects::toString));
        } else {
            result.exact = false;
        }
        return result;
    }

    /** Calls the function with one item of each of the call's arguments at a time. */
    Items map(Value function, Call sources) {
        Items rows = zip(sources.positional(), true);
        Items results = run.list(List.of(), rows.exact);
        if (sources.positional().size() == 1) {
            Items only = run.containers.items(sources.value(0));
            rows = run.list(
                    only.values.stream()
                            .<Value>map(item -> run.tuple(List.of(item)))
                            .toList(),
                    only.exact);
        }
        for (Value row : rows.values) {
            Runnable step =
                    () -> results.add(run.calls.call(function, sources.passing(((Items) row).values)), run.journal);
            if (rows.exact) {
                step.run();
            } else {
                run.journal.repeatedly(step);
            }
        }
        return results;
    }

    private Value filter(Call call) {
        Items items = run.containers.items(call.value(1));
        Items kept = run.list(List.of(), items.exact);
        for (Value item : List.copyOf(items.values)) {
            boolean plain = call.value(0).equals(Constant.NONE);
            Boolean truth = Values.truth(plain ? item : run.calls.call(call.value(0), call.passing(List.of(item))));
            kept.exact &= truth != null;
            if (truth == null || truth) {
                kept.values.add(item);
            }
        }
        return kept;
    }

    private Value pick(Call call) {
        List<Value> candidates = new ArrayList<>();
        for (Value value : call.positional()) {
            candidates.addAll(
                    value instanceof Items || value instanceof Dict
                            ? run.containers.items(value).values
                            : List.of(value));
        }
        return Values.either(candidates);
    }

    private static @Nullable Boolean isInstance(Value value, Value types) {
        List<Value> each = types instanceof Items several && several.exact ? several.values : List.of(types);
        boolean none = true;
        for (Value type : each) {
            Boolean is = isOfType(value, type);
            if (Boolean.TRUE.equals(is)) {
                return true;
            }
            none &= is != null;
        }
        return none ? false : null;
    }

    private static @Nullable Boolean isOfType(Value value, Value type) {
        if (value instanceof Instance object) {
            return type instanceof ClassObject known ? object.type.order.contains(known) : null;
        }
        String own = null;
        if (value instanceof Text text && !text.isWhollyUnknown()) {
            own = "str";
        } else if (value instanceof Dict) {
            own = "dict";
        } else if (value instanceof Items items) {
            own = items.shape == Expr.Shape.LIST ? "list" : items.shape == Expr.Shape.SET ? "set" : "tuple";
        } else if (value.equals(Constant.NONE)) {
            own = "NoneType";
        }
        if (own == null
                || !(type instanceof External builtIn)
                || !List.of("str", "dict", "list", "tuple", "set").contains(builtIn.last())) {
            return null;
        }
        return builtIn.last().equals(own);
    }

    private Value locals(Call call) {
        Activation in = call.in();
        return in.home.outer == null ? new Reflection.Globals(in.module) : run.reflection.copy(in.home, call);
    }

    private static Value parent(Call call) {
        if (call.value(0) instanceof ClassObject after) {
            return new Value.Super(call.value(1), after);
        }
        return Objects.requireNonNullElse(call.in().parent, Unknown.DYNAMIC);
    }
}
