package dpm.analyzer.python;

import dpm.analyzer.python.Call.Argument;
import dpm.analyzer.python.Value.External;
import java.util.ArrayList;
import java.util.List;

/** Evaluates a call's arguments, and hands it to the part that knows its callee. */
final class Calls {
    private final Interpreter run;

    Calls(Interpreter run) {
        this.run = run;
    }

    Value evaluate(Expr.Call call, Activation in) {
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
    Call spreading(Value mapping, Call call) {
        List<Argument> arguments = new ArrayList<>();
        List<Value> unlisted = new ArrayList<>();
        spreadKeywords(call.argument(mapping), arguments, unlisted);
        return new Call(call.in(), call.site(), arguments, unlisted.isEmpty() ? null : Values.either(unlisted), false);
    }

    private void spreadKeywords(Argument whole, List<Argument> arguments, List<Value> unlisted) {
        Dict merged = new Dict(run.journal);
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
            Value value = always ? entry.value() : Values.either(entry.value(), Unknown.PLAIN);
            arguments.add(new Argument(key.value, value, whole.code(), whole.written(), false));
        }
    }

    Value method(Value receiver, String name, Call call) {
        if (receiver instanceof DataFrame frame) {
            return run.frames.call(frame, name, call);
        } else if (receiver instanceof Column column) {
            return run.columns.call(column, name, call);
        } else if (receiver instanceof SparkObject spark) {
            return run.session.call(spark, name, call);
        } else if (receiver instanceof Text text) {
            return run.stringMethods.call(text, name, call);
        } else if (receiver instanceof Items items) {
            return run.containers.call(items, name, call);
        } else if (receiver instanceof Dict dict) {
            return run.containers.call(dict, name, call);
        } else if (receiver instanceof Value.FilePath file) {
            return run.files.call(file, name, call);
        } else if (receiver instanceof Unknown || receiver instanceof Constant) {
            return run.foreign.method(receiver, name, call);
        } else if (receiver instanceof Value.OneOf several) {
            List<Value> usable = several.choices().stream()
                    .filter(choice -> !choice.equals(Constant.NONE))
                    .toList();
            return run.journal.alternatives(usable, choice -> method(choice, name, call));
        } else if (receiver instanceof Reflection.Globals globals) {
            return run.reflection.call(globals, name, call);
        }
        Value member = run.attributes.get(receiver, name, call.callee(), call.in());
        return member instanceof Unknown unknown && receiver.equals(unknown.receiver)
                ? run.foreign.method(receiver, name, call)
                : call(member, call);
    }

    Value call(Value callee, Call call) {
        run.budget.descend();
        Value result = dispatch(callee, call);
        run.budget.depth--;
        return result;
    }

    private Value dispatch(Value callee, Call call) {
        if (callee instanceof External external) {
            return external(external, call);
        } else if (callee instanceof Closure closure) {
            return run.functions.invoke(closure, call);
        } else if (callee instanceof Value.Native function) {
            return function.apply(call);
        } else if (callee instanceof Value.Bound bound) {
            return call(bound.function(), call.after(bound.arguments()));
        } else if (callee instanceof Datasets.Query query) {
            return run.datasets.call(query, call);
        } else if (callee instanceof ClassObject type) {
            return run.classes.instantiate(type, call);
        } else if (callee instanceof Instance object && object.type.find("__call__") != null) {
            return method(object, "__call__", call);
        } else if (callee instanceof Value.OneOf several) {
            List<Value> usable = several.choices().stream()
                    .filter(choice -> !choice.equals(Constant.NONE))
                    .toList();
            return run.journal.alternatives(usable, choice -> call(choice, call));
        } else if (callee instanceof Unknown unknown && unknown.receiver != null) {
            return method(unknown.receiver, unknown.member, call);
        } else if (callee instanceof Value.Descriptor descriptor) {
            return call(descriptor.function(), call);
        }
        return run.foreign.call(callee, call);
    }

    private Value external(External function, Call call) {
        String path = function.path();
        Value result;
        if (path.startsWith(Libraries.FUNCTIONS) && !function.presumed()) {
            result = run.columns.function(function, call);
        } else if (Libraries.isPipelineApi(path)) {
            result = run.pipelines.call(function, call);
        } else if (path.startsWith("builtins.")) {
            result = run.builtins.call(function.last(), call);
        } else {
            result = path.startsWith("pyspark.")
                            || function.presumed()
                            || path.contains("Session")
                            || path.contains("DeltaTable")
                    ? run.session.function(function, call)
                    : null;
            result = result != null ? result : run.library.call(path, call);
        }
        return result != null ? result : run.foreign.call(function, call);
    }
}
