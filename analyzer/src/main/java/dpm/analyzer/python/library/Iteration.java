package dpm.analyzer.python.library;

import dpm.analyzer.python.eval.Evaluator;
import dpm.analyzer.python.eval.Library;
import dpm.analyzer.python.syntax.SyntaxTree.Expr;
import dpm.analyzer.python.value.Call;
import dpm.analyzer.python.value.Call.Argument;
import dpm.analyzer.python.value.Constant;
import dpm.analyzer.python.value.EvaluationLimits;
import dpm.analyzer.python.value.Generator;
import dpm.analyzer.python.value.Items;
import dpm.analyzer.python.value.Text;
import dpm.analyzer.python.value.UnknownValue;
import dpm.analyzer.python.value.UnknownValue.Nature;
import dpm.analyzer.python.value.Value;
import dpm.analyzer.python.value.Value.FilePath;
import dpm.analyzer.python.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The built-in functions that iterate, and those of {@code itertools}. */
public final class Iteration {
    private static final Set<String> LAZY = Library.words("all any enumerate filter iter map next zip");

    private final Evaluator evaluator;

    public Iteration(Evaluator evaluator) {
        this.evaluator = evaluator;
    }

    /** Whether the built-in takes values from a generator only as they are needed. */
    public static boolean isLazy(String function) {
        return LAZY.contains(function);
    }

    /** Null for a built-in that is not one of these. */
    public @Nullable Value builtIn(String name, Call call) {
        Value first = call.value(0);
        return switch (name) {
            case "list" -> collect(Expr.Shape.LIST, call);
            case "tuple" -> collect(Expr.Shape.TUPLE, call);
            case "set", "frozenset" -> collect(Expr.Shape.SET, call);
            case "range" -> range(call);
            case "iter" -> first instanceof Generator ? first : once(first, call);
            case "next" -> next(first, call.find(1, ""));
            case "enumerate" -> enumerate(first, call);
            case "zip" -> once(zip(evaluator.listed(call)), call);
            case "map" -> map(first, call.rest());
            case "filter" -> filter(first, call);
            case "sorted" -> sorted(evaluator.members(first), call, evaluator);
            case "reversed" -> {
                Items items = evaluator.iterate(first);
                Items result = evaluator.list(items.values, items.exact);
                Collections.reverse(result.values);
                yield once(result, call);
            }
            case "min", "max" -> extreme(call);
            case "any", "all" ->
                quantified(
                        name.equals("any"),
                        evaluator.members(evaluator.listed(call).value(0)));
            case "sum" -> sum(evaluator.iterate(first), call);
            default -> null;
        };
    }

    /** Null for a function of {@code itertools} that has no model. */
    public @Nullable Value tool(String name, Call call) {
        return switch (name) {
            case "chain" -> once(chain(evaluator.list(call.values(), call.unlisted() == null)), call);
            case "chain.from_iterable" -> once(chain(evaluator.iterate(call.value(0))), call);
            case "product" -> call.values().size() == call.positional().size() ? once(product(call), call) : null;
            case "starmap" ->
                evaluator.lazily(
                        call,
                        consumer -> evaluator.each(call.value(1), row -> {
                            Items arguments = evaluator.iterate(row);
                            consumer.accept(evaluator.call(
                                    call.value(0),
                                    arguments.exact ? call.passing(arguments.values) : call.passingAnything()));
                        }));
            case "islice", "cycle" -> evaluator.list(evaluator.iterate(call.value(0)).values, false);
            default -> null;
        };
    }

    private Generator once(Value iterable, Call call) {
        return evaluator.lazily(call, consumer -> evaluator.each(iterable, consumer));
    }

    private Value collect(Expr.Shape shape, Call call) {
        Items source = call.values().isEmpty() ? evaluator.list(List.of(), true) : evaluator.members(call.value(0));
        Items result = new Items(shape, List.of(), source.exact, evaluator.branches());
        result.shuffled |= source.shuffled;
        source.values.forEach(value -> result.include(value, evaluator.branches(), evaluator.budget()));
        return result;
    }

    private Value range(Call call) {
        List<Value> bounds = call.values();
        if (bounds.stream().anyMatch(Value::isDated)) {
            evaluator.choosesByDate(call);
        }
        Value unknown = evaluator.list(List.of(UnknownValue.from(bounds).being(Nature.NUMBER)), false);
        if (bounds.isEmpty() || !bounds.stream().allMatch(Constant.class::isInstance)) {
            return unknown;
        }
        long[] numbers =
                bounds.stream().mapToLong(bound -> ((Constant) bound).number()).toArray();
        long from = numbers.length > 1 ? numbers[0] : 0;
        long to = numbers.length > 1 ? numbers[1] : numbers[0];
        long step = numbers.length > 2 ? numbers[2] : 1;
        if (step == 0 || ((double) to - (double) from) / (double) step > EvaluationLimits.COLLECTION_SIZE) {
            return unknown;
        }
        List<Value> values = new ArrayList<>();
        for (long i = from;
                (step > 0 ? i < to : i > to) && values.size() < EvaluationLimits.COLLECTION_SIZE;
                i += step) {
            values.add(Constant.of(i));
        }
        return evaluator.list(values, true);
    }

    private Value next(Value iterators, @Nullable Argument fallback) {
        return evaluator.branches().alternatives(Values.choices(iterators), iterator -> {
            Items rest = iterator instanceof Generator generator
                    ? evaluator.runAhead(generator)
                    : evaluator.iterate(iterator);
            if (iterator instanceof Generator generator && rest.exact && !rest.values.isEmpty()) {
                rest.exact = evaluator.branches().changesCertainly(generator.born);
                return rest.exact ? rest.values.remove(0) : rest.values.get(0);
            }
            List<Value> candidates = new ArrayList<>(rest.values);
            candidates.addAll(fallback == null ? List.of() : List.of(fallback.value()));
            return Values.either(candidates);
        });
    }

    private Value enumerate(Value source, Call call) {
        Value start = call.value(1, "start", Constant.of(0));
        return evaluator.lazily(call, consumer -> {
            int depth = evaluator.branches().depth();
            Value[] index = {start instanceof Constant ? start : UnknownValue.NUMBER};
            evaluator.each(source, item -> {
                Value current = evaluator.branches().depth() == depth ? index[0] : UnknownValue.NUMBER;
                index[0] = current instanceof Constant number ? Constant.of(number.number() + 1) : current;
                consumer.accept(evaluator.tuple(List.of(current, item)));
            });
        });
    }

    private Items zip(Call call) {
        List<Items> columns = call.positional().stream().map(evaluator::iterate).toList();
        if (call.unlisted() != null) {
            return evaluator.list(List.of(UnknownValue.DYNAMIC), false);
        } else if (!columns.stream().allMatch(column -> column.exact)) {
            return evaluator.list(
                    List.of(evaluator.tuple(columns.stream().map(Items::any).toList())), false);
        }
        List<Value> rows = new ArrayList<>();
        int count =
                columns.stream().mapToInt(column -> column.values.size()).min().orElse(0);
        for (int i = 0; i < count; i++) {
            int row = i;
            rows.add(evaluator.tuple(
                    columns.stream().map(column -> column.values.get(row)).toList()));
        }
        return evaluator.list(rows, true);
    }

    /** Calls the function with one item of each of the call's arguments at a time. */
    public Value map(Value function, Call sources) {
        boolean single = sources.positional().size() == 1;
        Value rows = single ? sources.value(0) : zip(evaluator.listed(sources));
        return evaluator.lazily(
                sources,
                consumer -> evaluator.each(
                        rows,
                        row -> consumer.accept(evaluator.call(
                                function,
                                single
                                        ? sources.passing(List.of(row))
                                        : row instanceof Items values
                                                ? sources.passing(values.values)
                                                : sources.passingAnything()))));
    }

    private Value filter(Value test, Call call) {
        return evaluator.lazily(
                call,
                consumer -> evaluator.each(call.value(1), item -> {
                    Boolean truth = evaluator.decide(
                            test.equals(Constant.NONE) ? item : evaluator.call(test, call.passing(List.of(item))),
                            call);
                    if (truth == null) {
                        evaluator.branches().maybe(() -> consumer.accept(item));
                    } else if (truth) {
                        consumer.accept(item);
                    }
                }));
    }

    /** As {@code sorted} does, with the options of the call. */
    static Items sorted(Items items, Call call, Evaluator evaluator) {
        Value function = call.value(-1, "key", Constant.NONE);
        Boolean reverse = call.value(-1, "reverse", Constant.FALSE).truth();
        IdentityHashMap<Value, String> keys = new IdentityHashMap<>();
        boolean known = true;
        for (Value item : List.copyOf(items.values)) {
            String key = sortKey(
                    function.equals(Constant.NONE) ? item : evaluator.call(function, call.passing(List.of(item))));
            known &= key != null;
            keys.put(item, String.valueOf(key));
        }
        Items result = evaluator.list(items.values, items.exact);
        boolean hasTies = new HashSet<>(keys.values()).size() < keys.size();
        result.shuffled = !known || reverse == null || (items.shuffled && hasTies);
        Comparator<Value> order = Comparator.comparing(item -> keys.getOrDefault(item, ""));
        if (!result.shuffled) {
            result.values.sort(Boolean.TRUE.equals(reverse) ? order.reversed() : order);
        }
        return result;
    }

    /** A string that sorts as the value does among its like, or null. */
    private static @Nullable String sortKey(Value value) {
        if (value instanceof Constant number && number.number() >= 0) {
            return String.format(Locale.ROOT, "%019d", number.number());
        } else if (value instanceof FilePath file) {
            return file.path().replace('/', '\0');
        } else if (value instanceof Items tuple && tuple.isSequence()) {
            List<@Nullable String> parts = new ArrayList<>();
            tuple.values.forEach(part -> parts.add(part instanceof Items ? null : sortKey(part)));
            return parts.contains(null) ? null : String.join("\0", parts);
        }
        return Text.known(value);
    }

    private Value extreme(Call call) {
        List<Value> given = call.positional();
        List<Value> candidates = new ArrayList<>(given.size() == 1 ? evaluator.iterate(given.get(0)).values : given);
        Argument fallback = call.find(-1, "default");
        candidates.addAll(fallback == null ? List.of() : List.of(fallback.value()));
        return Values.either(candidates);
    }

    private static Value quantified(boolean decisive, Items items) {
        List<@Nullable Boolean> truths = new ArrayList<>();
        items.values.forEach(value -> truths.add(value.truth()));
        if (truths.contains(decisive)) {
            return items.exact ? Constant.of(decisive) : UnknownValue.NUMBER;
        }
        return truths.contains(null) ? UnknownValue.number(items.any()) : Constant.of(!decisive);
    }

    private Value sum(Items items, Call call) {
        Value total = call.value(1, "start", Constant.of(0));
        for (Value value : List.copyOf(items.values)) {
            total = evaluator.operate("+", total, value, call);
        }
        if (items.exact || total instanceof Value.Mergeable) {
            return total;
        }
        return total instanceof Items all ? evaluator.list(all.values, false) : UnknownValue.oneOf(List.of(total));
    }

    private Value chain(Items sources) {
        Items all = evaluator.list(List.of(), sources.exact);
        sources.values.forEach(source -> all.addAll(evaluator.members(source), evaluator.branches()));
        return all;
    }

    private Value product(Call call) {
        List<Value> rows = List.of(evaluator.tuple(List.of()));
        boolean exact = true;
        for (Value source : call.positional()) {
            Items items = evaluator.iterate(source);
            exact &= items.exact;
            List<Value> longer = new ArrayList<>();
            for (Value row : rows) {
                for (Value item : items.values) {
                    Items next = evaluator.tuple(((Items) row).values);
                    evaluator.budget().spend(4 + next.values.size());
                    next.values.add(item);
                    longer.add(next);
                }
            }
            rows = longer;
        }
        return evaluator.list(rows, exact);
    }
}
