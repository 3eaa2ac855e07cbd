package dpm.analyzer.python;

import dpm.analyzer.model.Gap;
import dpm.analyzer.python.Expr.Parameter;
import dpm.analyzer.python.Expr.Parameter.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes and runs the functions of the sources. */
final class Functions {
    /** A call in progress, and how many undecided branches were open when it began. */
    private record Running(Expr.Lambda function, int regions, boolean widened) {
        @SuppressWarnings("ReferenceEquality") // Equality would compare whole function bodies.
        boolean is(Expr.Lambda other) {
            return function == other;
        }
    }

    private final Interpreter run;
    private final List<Running> stack = new ArrayList<>();
    private final Set<Expr.Lambda> called = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The first closure of each {@code def} of the file under evaluation. */
    final List<Closure> defined = new ArrayList<>();

    private final Set<Expr.Lambda> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    Functions(Interpreter run) {
        this.run = run;
    }

    Closure define(Expr.Lambda function, Activation in) {
        Map<String, Value> defaults = new HashMap<>(0);
        for (Parameter parameter : function.parameters()) {
            if (parameter.fallback() != null) {
                defaults.put(parameter.name(), run.expressions.evaluate(parameter.fallback(), in));
            }
        }
        Closure closure = new Closure(function, in, defaults, run.journal);
        if (in.module.form != null && in.module.form.path().equals(run.entry.path()) && seen.add(function)) {
            defined.add(closure);
        }
        return closure;
    }

    boolean wasCalled(Closure closure) {
        return called.contains(closure.function);
    }

    Value invoke(Closure closure, Call call) {
        called.add(closure.function);
        closure.ran = true;
        Running earlier = null;
        for (Running running : stack) {
            earlier = running.is(closure.function) ? running : earlier;
        }
        // Recursion whose end cannot be decided runs once more, for all deeper levels at once.
        boolean undecided = earlier != null && run.journal.depth() > earlier.regions() && !isShrinking(call);
        if (undecided && earlier != null && earlier.widened()) {
            return Unknown.from(call.values());
        } else if (stack.size() >= Limits.CALL_DEPTH) {
            run.ledger.gap(
                    Gap.Kind.UNRESOLVED_NAME,
                    call.span(),
                    closure.function.name(),
                    "Calls of `" + closure.function.name() + "` are nested deeper than the limit of "
                            + Limits.CALL_DEPTH + ", so what they read is not known. Check their reads by hand.");
            return Unknown.PLAIN;
        }
        Activation in = new Activation(closure.module, closure.code, new Scope(closure.scope, run.journal));
        bind(closure, call, in.home.variables);
        if (undecided) {
            in.home.variables.replaceAll(
                    (name, value) -> value instanceof Text || value instanceof Constant ? Unknown.from(value) : value);
        }
        if (closure.owner != null && !in.home.variables.isEmpty()) {
            in.parent = new Value.Super(in.home.variables.values().iterator().next(), closure.owner);
        }
        in.yielded = closure.function.generator() ? run.list(List.of(), true) : null;
        stack.add(new Running(closure.function, run.journal.depth(), undecided));
        try {
            int ending = run.statements.block(closure.function.body(), in);
            return result(in, ending);
        } finally {
            stack.remove(stack.size() - 1);
        }
    }

    /** Decorators wrap one function in several closures of one {@code def}, and calling through them does end. */
    private static boolean isShrinking(Call call) {
        return call.callee() instanceof Expr.Identifier name
                && call.in().home.outer != null
                && call.in().home.outer.outer != null
                && call.in().home.outer.variables.get(name.name()) instanceof Closure inner
                && !inner.scope.equals(call.in().home.outer);
    }

    private static Value result(Activation in, int ending) {
        if (in.yielded != null) {
            return in.yielded;
        } else if (in.returned == null) {
            return ending == 0 ? Unknown.PLAIN : Constant.NONE;
        }
        return (ending & Statements.NEXT) == 0 ? in.returned : Values.either(in.returned, Constant.NONE);
    }

    private void bind(Closure closure, Call call, Map<String, Value> variables) {
        List<Value> positional = call.positional();
        List<Parameter> parameters = closure.function.parameters();
        int next = 0;
        for (Parameter parameter : parameters) {
            Role role = parameter.role();
            Call.Argument named = role == Role.POSITIONAL_ONLY ? null : call.keyword(parameter.name());
            Value value;
            if (role == Role.MORE_POSITIONAL) {
                Items rest = run.tuple(positional.subList(next, positional.size()));
                next = positional.size();
                if (call.unlisted() != null) {
                    rest.add(call.unlisted(), run.journal);
                    rest.exact = false;
                }
                value = rest;
            } else if (role == Role.MORE_KEYWORDS) {
                value = remainingKeywords(parameters, call);
            } else if (role != Role.KEYWORD_ONLY && next < positional.size()) {
                value = positional.get(next++);
            } else if (named != null) {
                value = named.value();
            } else {
                Value fallback = closure.defaults.get(parameter.name());
                Value unlisted = call.unlisted() == null ? Unknown.PLAIN : call.unlisted();
                unlisted = unlisted.equals(Unknown.PLAIN) && parameter.name().equals("spark")
                        ? SparkObject.SESSION
                        : unlisted;
                value = fallback == null
                        ? unlisted
                        : call.unlisted() == null ? fallback : Values.either(fallback, unlisted);
            }
            variables.put(parameter.name(), value);
        }
    }

    private Dict remainingKeywords(List<Parameter> parameters, Call call) {
        List<Call.Argument> rest = call.arguments().stream()
                .filter(argument -> argument.name() != null
                        && parameters.stream()
                                .noneMatch(parameter -> parameter.name().equals(argument.name())
                                        && (parameter.role() == Role.EITHER || parameter.role() == Role.KEYWORD_ONLY)))
                .toList();
        return run.containers.fill(
                new Dict(run.journal), new Call(call.in(), call.site(), rest, call.unlisted(), false));
    }
}
