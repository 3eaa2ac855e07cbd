package dpm.analyzer.python.eval;

import dpm.analyzer.python.syntax.SyntaxTree.Expr;
import dpm.analyzer.python.value.Activation;
import dpm.analyzer.python.value.Bound;
import dpm.analyzer.python.value.Call;
import dpm.analyzer.python.value.Call.Argument;
import dpm.analyzer.python.value.ClassObject;
import dpm.analyzer.python.value.Closure;
import dpm.analyzer.python.value.Constant;
import dpm.analyzer.python.value.Descriptor;
import dpm.analyzer.python.value.Dict;
import dpm.analyzer.python.value.External;
import dpm.analyzer.python.value.Generator;
import dpm.analyzer.python.value.Instance;
import dpm.analyzer.python.value.Items;
import dpm.analyzer.python.value.LocalModule;
import dpm.analyzer.python.value.NativeFunction;
import dpm.analyzer.python.value.Text;
import dpm.analyzer.python.value.UnknownValue;
import dpm.analyzer.python.value.Value;
import dpm.analyzer.python.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Evaluates a call's arguments, and hands it to the part that knows its callee. */
public final class CallDispatcher {
    /** Functions that tell the date, in any library. Plain {@code time()} serves to measure durations. */
    private static final Set<String> CLOCKS =
            Library.words("today now utcnow localtime gmtime strftime fromtimestamp utcfromtimestamp");

    private final Interpreter run;

    public CallDispatcher(Interpreter run) {
        this.run = run;
    }

    public Value evaluate(Expr.Call call, Activation in) {
        if (call.callee() instanceof Expr.Attribute method) {
            Value receiver = run.expressions.evaluate(method.owner(), in);
            return method(receiver, method.name(), arguments(call, in));
        }
        Value callee = run.expressions.evaluate(call.callee(), in);
        return call(callee, arguments(call, in));
    }

    private Call arguments(Expr.Call call, Activation in) {
        List<Argument> arguments = new ArrayList<>(call.arguments().size());
        List<Value> unlisted = new ArrayList<>();
        for (int i = 0; i < call.arguments().size(); i++) {
            Expr written = call.arguments().get(i);
            if (written instanceof Expr.Keyword keyword) {
                Value value = run.expressions.evaluate(keyword.value(), in);
                arguments.add(new Argument(keyword.name(), value, in.code, keyword.value(), !in.inField));
            } else if (written instanceof Expr.Starred starred) {
                Value value = run.expressions.evaluate(starred.value(), in);
                Argument whole = new Argument(null, value, in.code, starred, false);
                if (starred.mapping()) {
                    spreadKeywords(whole, arguments, unlisted);
                } else {
                    Items items = run.containers.items(value);
                    items.values.forEach(item -> {
                        if (items.exact && unlisted.isEmpty()) {
                            arguments.add(whole.holding(item));
                        } else {
                            unlisted.add(item);
                        }
                    });
                }
            } else if (unlisted.isEmpty()) {
                arguments.add(new Argument(null, run.expressions.evaluate(written, in), in.code, written, !in.inField));
            } else {
                unlisted.add(run.expressions.evaluate(written, in));
            }
        }
        return new Call(in, call, arguments, unlisted.isEmpty() ? null : Values.either(unlisted), false);
    }

    /** The call with the entries of a dictionary as its only arguments. */
    public Call spreading(Value mapping, Call call) {
        List<Argument> arguments = new ArrayList<>();
        List<Value> unlisted = new ArrayList<>();
        spreadKeywords(call.argument(mapping), arguments, unlisted);
        return new Call(call.in(), call.site(), arguments, unlisted.isEmpty() ? null : Values.either(unlisted), false);
    }

    private void spreadKeywords(Argument whole, List<Argument> arguments, List<Value> unlisted) {
        if (whole.value() instanceof LocalModule.Globals globals) {
            spreadKeywords(
                    whole.holding(Dict.of(
                            globals.module().globals,
                            new Call(
                                    new Activation(globals.module(), whole.code(), globals.module().globals),
                                    whole.written(),
                                    List.of(),
                                    null,
                                    false),
                            run.branches,
                            run.budget)),
                    arguments,
                    unlisted);
            return;
        }
        Dict merged = new Dict(run.branches);
        run.containers.update(merged, whole.value());
        boolean alternatives = whole.value() instanceof Value.OneOf;
        for (Dict.Entry entry : merged.entries()) {
            if (!(entry.key() instanceof Text key && key.hasValue())) {
                unlisted.add(entry.value());
                continue;
            }
            boolean always = entry.certain()
                    || (alternatives
                            && Values.choices(whole.value()).stream()
                                    .allMatch(choice ->
                                            choice instanceof Dict dict && Boolean.TRUE.equals(dict.contains(key))));
            // Where the entry is absent the parameter's default holds, which is not known here.
            Value value = always ? entry.value() : Values.either(entry.value(), UnknownValue.PLAIN);
            arguments.add(new Argument(key.value, value, whole.code(), whole.written(), false));
        }
    }

    public Value method(Value receiver, String name, Call given) {
        boolean ofSources = receiver instanceof Instance
                || receiver instanceof ClassObject
                || receiver instanceof ClassObject.Super
                || receiver instanceof LocalModule;
        Call call = ofSources || receiver instanceof External || receiver instanceof Value.OneOf
                ? given
                : run.generators.listed(given, !(receiver instanceof UnknownValue));
        if (name.equals("get") && !ofSources) {
            run.choosesBy(call.value(0), call.site(), call.in());
        }
        Value claimed = run.libraries.claim(library -> library.method(receiver, name, call));
        if (claimed != null) {
            return claimed;
        } else if (receiver instanceof UnknownValue || receiver instanceof Constant) {
            return run.unmodelled.method(receiver, name, call);
        } else if (receiver instanceof Value.OneOf several) {
            List<Value> usable = several.choices().stream()
                    .filter(choice -> !choice.equals(Constant.NONE))
                    .toList();
            return run.branches.alternatives(usable, choice -> method(choice, name, call));
        }
        Value member = run.attributes.get(receiver, name, call.callee(), call.in());
        return member instanceof UnknownValue unknown && receiver.equals(unknown.receiver)
                ? run.unmodelled.method(receiver, name, call)
                : call(member, call);
    }

    public Value call(Value callee, Call call) {
        run.budget.descend();
        Value result = dispatch(callee, call);
        run.budget.ascend();
        return result;
    }

    private Value dispatch(Value callee, Call call) {
        if (callee instanceof External external) {
            return callExternal(external, call);
        } else if (callee instanceof Closure closure) {
            return run.functions.invoke(closure, call);
        } else if (callee instanceof NativeFunction function) {
            return function.apply(call);
        } else if (callee instanceof Bound bound) {
            return call(bound.function(), call.after(bound.arguments()));

        } else if (callee instanceof ClassObject type) {
            return run.classes.instantiate(type, call);
        } else if (callee instanceof Instance object && object.type.find("__call__") != null) {
            return method(object, "__call__", call);
        } else if (callee instanceof Value.OneOf several) {
            List<Value> usable = several.choices().stream()
                    .filter(choice -> !choice.equals(Constant.NONE))
                    .toList();
            return run.branches.alternatives(usable, choice -> call(choice, call));
        } else if (callee instanceof UnknownValue unknown && unknown.receiver != null) {
            return method(unknown.receiver, unknown.member, call);
        } else if (callee instanceof Descriptor descriptor) {
            return call(descriptor.function(), call);
        } else if (callee instanceof Generator) {
            // A context manager that decorates a function.
            return run.unmodelled.call(UnknownValue.DYNAMIC, call);
        }
        return run.unmodelled.call(callee, call);
    }

    private Value callExternal(External function, Call given) {
        Call listed = run.libraries.any(library -> library.takesGenerators(function))
                ? given
                : run.generators.listed(given, true);
        Value claimed = run.libraries.claim(library -> library.call(function, listed));
        Value result = claimed != null ? claimed : run.unmodelled.call(function, listed);
        return result instanceof UnknownValue unknown && CLOCKS.contains(function.last())
                ? unknown.dated(true)
                : result;
    }
}
