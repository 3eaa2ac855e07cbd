package dpm.analyzer.python.eval;

import dpm.analyzer.python.syntax.SyntaxTree.Expr;
import dpm.analyzer.python.value.Activation;
import dpm.analyzer.python.value.Call;
import dpm.analyzer.python.value.ClassObject;
import dpm.analyzer.python.value.Constant;
import dpm.analyzer.python.value.Dict;
import dpm.analyzer.python.value.Generator;
import dpm.analyzer.python.value.Instance;
import dpm.analyzer.python.value.Items;
import dpm.analyzer.python.value.LocalModule;
import dpm.analyzer.python.value.Text;
import dpm.analyzer.python.value.UnknownValue;
import dpm.analyzer.python.value.Value;
import dpm.analyzer.python.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Iteration and subscripts, and the making of dictionaries. */
public final class ItemAccess {
    private final Interpreter run;

    public ItemAccess(Interpreter run) {
        this.run = run;
    }

    /** What iterating over the value gives. It is exact only if the order is known, and then a list is returned itself. */
    public Items items(Value value) {
        Items members = members(value);
        return members.exact && !members.isSequence() ? run.list(members.values, false) : members;
    }

    /** The same for a caller that minds {@link Items#shuffled}. A list or set is returned itself. */
    public Items members(Value value) {
        if (value instanceof Items items) {
            run.budget.spend(items.values.size());
            return items.view == null ? items : items.view.get();
        } else if (value instanceof Generator generator) {
            return run.generators.drain(generator);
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
        } else if (value instanceof Instance object) {
            Value iterator = run.classes.iterate(object);
            return iterator instanceof Instance ? run.list(List.of(UnknownValue.DYNAMIC), false) : members(iterator);
        }
        Value claimed = run.libraries.claim(library -> library.iterate(value));
        return claimed instanceof Items items ? items : run.list(List.of(UnknownValue.from(value)), false);
    }

    /** As {@code dict.update} does, from a dictionary or from pairs. */
    public void update(Dict dict, Value given) {
        Value source = given instanceof Generator ? items(given) : given;
        if (!(source instanceof Items pairs)) {
            run.budget.spend(source instanceof Dict other ? other.size() : 1);
            dict.putAll(source, run.branches);
            return;
        }
        Runnable all = () -> {
            for (Value pair : List.copyOf(items(pairs).values)) {
                boolean known = pair instanceof Items two && two.exact && two.values.size() == 2;
                List<Value> parts = known
                        ? ((Items) pair).values
                        : List.of(UnknownValue.from(pair), items(pair).any());
                dict.put(parts.get(0), parts.get(1), run.branches);
            }
        };
        if (pairs.isSequence()) {
            all.run();
        } else {
            run.branches.maybe(all);
        }
    }

    public Value subscript(Expr.Subscript subscript, Activation in) {
        Value owner = run.expressions.evaluate(subscript.owner(), in);
        if (subscript.index() instanceof Expr.Slice slice) {
            Value lower = bound(slice.lower(), in);
            Value upper = bound(slice.upper(), in);
            Value step = bound(slice.step(), in);
            boolean plain = step.equals(Constant.NONE);
            if (owner instanceof Items items
                    && step.equals(Constant.of(-1))
                    && lower.equals(Constant.NONE)
                    && upper.equals(Constant.NONE)) {
                Items reversed = items.like(members(items).values, run.branches);
                Collections.reverse(reversed.values);
                return reversed;
            }
            return Values.across(owner, choice -> slice(choice, plain ? lower : UnknownValue.PLAIN, upper));
        }
        Value index = run.expressions.evaluate(subscript.index(), in);
        return index(owner, index, new Call(in, subscript, List.of(), null, false));
    }

    private Value bound(@Nullable Expr bound, Activation in) {
        if (bound == null) {
            return Constant.NONE;
        }
        Value value = run.expressions.evaluate(bound, in);
        run.choosesBy(value, bound, in);
        return value;
    }

    private Value slice(Value owner, Value lower, Value upper) {
        int size = owner instanceof Items items && items.isSequence()
                ? items.values.size()
                : owner instanceof Text text && text.hasValue() ? text.value.length() : -1;
        if (size < 0 || !(lower instanceof Constant first) || !(upper instanceof Constant last)) {
            return owner instanceof Items items ? run.list(items.values, false) : UnknownValue.from(owner);
        }
        int from = first.equals(Constant.NONE) ? 0 : clamped(first.number(), size);
        int to = Math.max(from, last.equals(Constant.NONE) ? size : clamped(last.number(), size));
        if (owner instanceof Items items) {
            run.budget.spend(to - from);
            return new Items(items.shape, items.values.subList(from, to), true, run.branches);
        }
        return ((Text) owner).slice(from, to);
    }

    private static int clamped(long position, int size) {
        return (int) Math.max(0, Math.min(size, position < 0 ? position + size : position));
    }

    public Value index(Value owners, Value indices, Call site) {
        run.choosesBy(indices, site.site(), site.in());
        return Values.across(owners, indices, (owner, index) -> {
            if (owner instanceof Dict dict) {
                return lookUp(dict, index, site);
            } else if (owner instanceof Items items) {
                int at = items.position(index);
                if (at < 0) {
                    run.statements.raises();
                }
                return at >= 0 ? items.values.get(at) : items(items).any();
            } else if (owner instanceof Text text && index instanceof Constant at) {
                return slice(text, at, at.number() == -1 ? Constant.NONE : Constant.of(at.number() + 1));

            } else if (owner instanceof Instance object && object.type.find("__getitem__") != null) {
                return run.calls.method(object, "__getitem__", site.passing(List.of(index)));
            } else if (owner instanceof Instance object) {
                return index(items(object), index, site);

            } else if (owner instanceof LocalModule.Globals globals) {
                return run.attributes.byName(globals.module(), index, null, site);
            }
            Value claimed = run.libraries.claim(library -> library.subscript(owner, index, site));
            if (claimed != null) {
                return claimed;
            }
            if (owner instanceof ClassObject type && type.find("__class_getitem__") != null) {
                return run.calls.call(
                        Objects.requireNonNull(type.find("__class_getitem__")), site.passing(List.of(type, index)));
            } else if (owner instanceof ClassObject type) {
                String name = Text.known(index);
                Value member = name == null ? null : type.find(name);
                return !type.isEnum()
                        ? type
                        : member != null ? member : items(type).any();
            }
            return UnknownValue.from(owner);
        });
    }

    private Value lookUp(Dict dict, Value key, Call site) {
        if (key.identity() == null) {
            run.branches.undecidedBy(key);
        }
        run.budget.spend(dict.candidates(key));
        if (dict.factory != null && !Boolean.TRUE.equals(dict.contains(key))) {
            return dict.setDefault(key, run.calls.call(dict.factory, site.passing(List.of())), run.branches);
        }
        if (!Boolean.TRUE.equals(dict.contains(key))) {
            run.statements.raises();
        }
        return dict.get(key, null);
    }

    public Value store(Value owner, Value index, Value value, Call site) {
        if (owner instanceof Dict dict) {
            dict.put(index, value, run.branches);
            if (dict.mirrors != null) {
                run.reflection.store(dict.mirrors, index, value, site);
            }
        } else if (owner instanceof Items items) {
            int at = items.position(index);
            if (at >= 0) {
                boolean certain = run.branches.changesCertainly(items.born);
                items.values.set(at, certain ? value : Values.either(items.values.get(at), value));
            } else {
                items.loosen(run.branches);
                items.addAll(value instanceof Items slice ? slice : run.list(List.of(), true), run.branches);
                items.add(value, run.branches);
            }
        } else if (owner instanceof Instance object && object.type.find("__setitem__") != null) {
            run.calls.method(object, "__setitem__", site.passing(List.of(index, value)));
        } else if (owner instanceof LocalModule.Globals globals) {
            run.reflection.set(globals.module(), index, value, site);
        } else if (!run.libraries.any(library -> library.stored(owner, index, value, site))) {
            run.escaped.stored("", value, site);
        }
        return value;
    }

    /** Takes the arguments of {@code dict(...)} or {@code update(...)}. */
    public Dict dict(Call call) {
        Dict dict = new Dict(run.branches);
        for (Call.Argument argument : call.arguments()) {
            if (argument.name() == null) {
                update(dict, argument.value());
            } else {
                dict.put(call.text(argument.name()), argument.value(), run.branches);
            }
        }
        if (call.unlisted() != null) {
            dict.putAll(UnknownValue.from(call.unlisted()), run.branches);
        }
        return dict;
    }
}
