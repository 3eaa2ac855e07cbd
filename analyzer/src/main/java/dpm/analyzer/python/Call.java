package dpm.analyzer.python;

import dpm.analyzer.model.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of one call.
 *
 * @param site the call, or the decorator
 * @param unlisted stands for further arguments of unknown number or name, if there may be any
 * @param decorating the one argument is the function or class below a decorator
 */
record Call(
        Activation in,
        Expr site,
        List<Argument> arguments,
        @Nullable Value unlisted,
        boolean decorating) {
    /**
     * One argument.
     *
     * @param written the expression that supplies it
     * @param direct that expression is the argument itself, and text in double quotes may be put before it
     */
    record Argument(@Nullable String name, Value value, Code code, Expr written, boolean direct) {
        Span span() {
            return code.span(written);
        }

        Argument holding(Value other) {
            return new Argument(null, other, code, written, false);
        }
    }

    Code code() {
        return in.code;
    }

    Span span() {
        return in.code.span(site);
    }

    Expr callee() {
        return site instanceof Expr.Call call ? call.callee() : site;
    }

    String calleeName() {
        return in.code.callee(callee());
    }

    Argument argument(Value value) {
        return new Argument(null, value, in.code, site, false);
    }

    /** Another call made on behalf of this one, with these positional arguments. */
    Call passing(List<Value> values) {
        return new Call(in, site, values.stream().map(this::argument).toList(), null, false);
    }

    /** Another call made on behalf of this one, of whose arguments nothing is known. */
    Call passingAnything() {
        return new Call(in, site, List.of(), Unknown.PLAIN, false);
    }

    /** The same call without its first argument. */
    Call rest() {
        return new Call(in, site, arguments.subList(Math.min(1, arguments.size()), arguments.size()), unlisted, false);
    }

    /** The same call with earlier arguments. Of two with one name, the later holds. */
    Call after(List<Argument> earlier) {
        List<Argument> all = new ArrayList<>(earlier.size() + arguments.size());
        for (Argument argument : earlier) {
            if (argument.name() == null || keyword(argument.name()) == null) {
                all.add(argument);
            }
        }
        all.addAll(arguments);
        return new Call(in, site, all, unlisted, false);
    }

    List<Value> positional() {
        List<Value> values = new ArrayList<>(arguments.size());
        for (Argument argument : arguments) {
            if (argument.name() == null) {
                values.add(argument.value());
            }
        }
        return values;
    }

    List<Value> values() {
        List<Value> values = new ArrayList<>(arguments.size() + 1);
        for (Argument argument : arguments) {
            values.add(argument.value());
        }
        if (unlisted != null) {
            values.add(unlisted);
        }
        return values;
    }

    @Nullable
    Argument keyword(String name) {
        for (Argument argument : arguments) {
            if (name.equals(argument.name())) {
                return argument;
            }
        }
        return null;
    }

    /** The argument at this position or of this name; an unknown one if it may be among the unlisted. */
    @Nullable
    Argument find(int position, String name) {
        int seen = 0;
        for (Argument argument : arguments) {
            if (argument.name() == null ? seen++ == position : name.equals(argument.name())) {
                return argument;
            }
        }
        return unlisted == null ? null : argument(unlisted);
    }

    Value value(int position, String name, Value fallback) {
        Argument argument = find(position, name);
        return argument == null ? fallback : argument.value();
    }

    Value value(int position) {
        return value(position, "", Unknown.PLAIN);
    }

    Text text(String value) {
        return Text.computed(value, in.code, site, null);
    }
}
