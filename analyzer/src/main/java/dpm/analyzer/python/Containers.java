package dpm.analyzer.python;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Iteration, subscripts, and the methods of lists, sets and dictionaries. */
final class Containers {
    private final Interpreter run;

    Containers(Interpreter run) {
        this.run = run;
    }

    /** What iterating over the value gives. A list is returned itself. */
    Items items(Value value) {
        if (value instanceof Items items) {
            run.budget.spend(items.values.size());
            return items;
        } else if (value instanceof Dict dict) {
            return run.list(dict.entries().stream().map(Dict.Entry::key).toList(), dict.isExact());
        } else if (value instanceof Value.OneOf several) {
            List<Value> all = new ArrayList<>();
            for (Value choice : several.choices()) {
                all.addAll(choice.equals(Constant.NONE) ? List.of() : items(choice).values);
            }
            return run.list(all, false);
        } else if (value instanceof ClassObject type && type.isEnum()) {
            return run.list(
                    type.members.variables.values().stream()
                            .filter(Instance.class::isInstance)
                            .toList(),
                    true);
        } else if (value instanceof Instance record && record.type.extendsForeign("NamedTuple")) {
            return run.list(List.copyOf(record.attributes.variables.values()), true);
        } else if (value instanceof Instance object && run.classes.iterate(object) instanceof Items yielded) {
            return yielded;
        }
        boolean hidesValues = value instanceof Instance;
        return run.list(List.of(hidesValues ? Unknown.DYNAMIC : Unknown.from(value)), false);
    }

    void add(Items items, Value value) {
        if (items.shape == Expr.Shape.SET) {
            run.budget.spend(items.values.size() / 8);
            if (items.values.stream().anyMatch(held -> Boolean.TRUE.equals(Values.equal(held, value)))) {
                return;
            }
            items.exact &= Values.identity(value) != null;
        }
        items.add(value, run.journal);
    }

    /** As {@code dict.update} does, from a dictionary or from pairs. */
    void update(Dict dict, Value source) {
        if (!(source instanceof Items pairs)) {
            run.budget.spend(source instanceof Dict other ? other.size() : 1);
            dict.putAll(source, run.journal);
            return;
        }
        Runnable all = () -> {
            for (Value pair : List.copyOf(items(pairs).values)) {
                boolean known = pair instanceof Items two && two.exact && two.values.size() == 2;
                List<Value> parts = known
                        ? ((Items) pair).values
                        : List.of(Unknown.from(pair), items(pair).any());
                dict.put(parts.get(0), parts.get(1), run.journal);
            }
        };
        if (pairs.exact) {
            all.run();
        } else {
            run.journal.maybe(all);
        }
    }

    Value subscript(Expr.Subscript subscript, Activation in) {
        Value owner = run.expressions.evaluate(subscript.owner(), in);
        if (subscript.index() instanceof Expr.Slice slice) {
            Value lower = bound(slice.lower(), in);
            Value upper = bound(slice.upper(), in);
            boolean plain = bound(slice.step(), in).equals(Constant.NONE);
            return Values.across(owner, choice -> slice(choice, plain ? lower : Unknown.PLAIN, upper));
        }
        Value index = run.expressions.evaluate(subscript.index(), in);
        return index(owner, index, new Call(in, subscript, List.of(), null, false));
    }

    private Value bound(@Nullable Expr bound, Activation in) {
        return bound == null ? Constant.NONE : run.expressions.evaluate(bound, in);
    }

    private Value slice(Value owner, Value lower, Value upper) {
        int size = owner instanceof Items items && items.exact
                ? items.values.size()
                : owner instanceof Text text && text.hasValue() ? text.value.length() : -1;
        if (size < 0 || !(lower instanceof Constant first) || !(upper instanceof Constant last)) {
            return owner instanceof Items items ? run.list(items.values, false) : Unknown.from(owner);
        }
        int from = first.equals(Constant.NONE) ? 0 : clamped(first.number(), size);
        int to = Math.max(from, last.equals(Constant.NONE) ? size : clamped(last.number(), size));
        if (owner instanceof Items items) {
            run.budget.spend(to - from);
            return new Items(items.shape, items.values.subList(from, to), true, run.journal);
        }
        return ((Text) owner).slice(from, to);
    }

    private static int clamped(long position, int size) {
        return (int) Math.max(0, Math.min(size, position < 0 ? position + size : position));
    }

    Value index(Value owners, Value indices, Call site) {
        return Values.across(owners, indices, (owner, index) -> {
            if (owner instanceof Dict dict) {
                return lookUp(dict, index, site);
            } else if (owner instanceof Items items) {
                int at = position(items, index);
                return at >= 0 ? items.values.get(at) : items(items).any();
            } else if (owner instanceof Text text && index instanceof Constant at && at.number() != -1) {
                return slice(text, at, Constant.of(at.number() + 1));
            } else if (owner instanceof DataFrame frame) {
                return run.frames.subscript(frame, index, site);
            } else if (owner instanceof Column column) {
                return column.field(index);
            } else if (owner instanceof Instance object && object.type.find("__getitem__") != null) {
                return run.calls.method(object, "__getitem__", site.passing(List.of(index)));
            } else if (owner instanceof Instance object) {
                return index(items(object), index, site);
            } else if (owner instanceof Value.External generic && Libraries.within(generic.path(), "typing")) {
                return generic;
            } else if (owner instanceof Value.External modules && modules.path().equals("sys.modules")) {
                return Unknown.DYNAMIC;
            } else if (owner instanceof Reflection.Globals globals) {
                return run.attributes.byName(globals.module(), index, null, site);
            }
            return owner instanceof ClassObject type && !type.isEnum() ? type : Unknown.from(owner);
        });
    }

    private Value lookUp(Dict dict, Value key, Call site) {
        if (Values.identity(key) == null) {
            run.budget.spend(dict.size());
        }
        if (dict.factory != null && !Boolean.TRUE.equals(dict.contains(key))) {
            return setDefault(dict, key, run.calls.call(dict.factory, site.passing(List.of())));
        }
        return dict.get(key, null);
    }

    private Value setDefault(Dict dict, Value key, Value fallback) {
        Value value = dict.get(key, fallback);
        dict.put(key, Values.identity(key) == null ? fallback : value, run.journal);
        return value;
    }

    private static int position(Items items, Value index) {
        if (!items.exact || !(index instanceof Constant at)) {
            return -1;
        }
        long position = at.number() < 0 ? at.number() + items.values.size() : at.number();
        return position >= 0 && position < items.values.size() ? (int) position : -1;
    }

    Value store(Value owner, Value index, Value value, Call site) {
        if (owner instanceof Dict dict) {
            dict.put(index, value, run.journal);
            if (dict.mirrors != null) {
                run.reflection.set(dict.mirrors, index, value, site);
            }
        } else if (owner instanceof Items items) {
            int at = position(items, index);
            if (at >= 0) {
                boolean certain = run.journal.isCertainFor(items.born);
                items.values.set(at, certain ? value : Values.either(items.values.get(at), value));
            } else {
                items.exact = false;
                items.addAll(value instanceof Items slice ? slice : run.list(List.of(), true), run.journal);
                items.add(value, run.journal);
            }
        } else if (owner instanceof Instance object && object.type.find("__setitem__") != null) {
            run.calls.method(object, "__setitem__", site.passing(List.of(index, value)));
        } else if (owner instanceof Reflection.Globals globals) {
            run.reflection.set(globals.module(), index, value, site);
        } else {
            run.foreign.escape(value, site);
        }
        return value;
    }

    Value call(Items items, String method, Call call) {
        switch (method) {
            case "append", "add" -> add(items, call.value(0));
            case "extend", "update" -> items.addAll(items(call.value(0)), run.journal);
            case "insert" -> {
                int at = position(items, call.value(0));
                items.exact &= (at >= 0 || items.values.isEmpty()) && run.journal.isCertainFor(items.born);
                run.budget.spend(items.values.size() / 8);
                items.values.add(Math.max(at, 0), call.value(1));
            }
            case "pop" -> {
                int at = position(items, call.value(0, "", Constant.of(-1)));
                if (at >= 0 && run.journal.isCertainFor(items.born)) {
                    return items.values.remove(at);
                }
                items.exact = false;
                return items(items).any();
            }
            case "remove", "discard" -> remove(items, call.value(0));
            case "copy" -> {
                return new Items(items.shape, items(items).values, items.exact, run.journal);
            }
            case "union", "difference", "intersection" -> {
                Items result = run.list(items.values, false);
                call.positional()
                        .forEach(other -> result.addAll(items(method.equals("union") ? other : items), run.journal));
                return result;
            }
            case "index", "count" -> {
                return Unknown.PLAIN;
            }
            default -> {
                items.exact = false;
                return Unknown.from(items);
            }
        }
        return Constant.NONE;
    }

    private void remove(Items items, Value unwanted) {
        for (int i = 0; i < items(items).values.size() && run.journal.isCertainFor(items.born); i++) {
            Boolean equal = Values.equal(items.values.get(i), unwanted);
            if (equal == null) {
                break;
            } else if (equal) {
                items.values.remove(i);
                return;
            }
        }
        items.exact = false;
    }

    Value call(Dict dict, String method, Call call) {
        Value key = call.value(0);
        switch (method) {
            case "get" -> {
                return Values.across(key, choice -> dict.get(choice, call.value(1, "default", Constant.NONE)));
            }
            case "keys" -> {
                return items(dict);
            }
            case "values" -> {
                return run.list(dict.entries().stream().map(Dict.Entry::value).toList(), dict.isExact());
            }
            case "items" -> {
                List<Value> pairs = new ArrayList<>();
                dict.entries().forEach(entry -> pairs.add(run.tuple(List.of(entry.key(), entry.value()))));
                return run.list(pairs, dict.isExact());
            }
            case "setdefault" -> {
                return setDefault(dict, key, call.value(1, "default", Constant.NONE));
            }
            case "pop" -> {
                Call.Argument fallback = call.find(1, "default");
                Value value = dict.get(key, fallback == null ? null : fallback.value());
                dict.remove(key, run.journal);
                return value;
            }
            case "update" -> {
                Dict added = fill(new Dict(run.journal), call);
                update(dict, added);
                run.reflection.mirror(dict, added, call);
                return Constant.NONE;
            }
            case "copy" -> {
                Dict copy = new Dict(run.journal);
                update(copy, dict);
                return copy;
            }
            default -> {
                dict.loosen();
                return Unknown.DYNAMIC;
            }
        }
    }

    /** Takes the arguments of {@code dict(...)} or {@code update(...)}. */
    Dict fill(Dict dict, Call call) {
        for (Call.Argument argument : call.arguments()) {
            if (argument.name() == null) {
                update(dict, argument.value());
            } else {
                dict.put(call.text(argument.name()), argument.value(), run.journal);
            }
        }
        if (call.unlisted() != null) {
            dict.putAll(Unknown.from(call.unlisted()), run.journal);
        }
        return dict;
    }
}
