package dpm.analyzer.python.eval;

import dpm.analyzer.python.syntax.SyntaxTree.Expr;
import dpm.analyzer.python.syntax.SyntaxTree.Expr.Parameter;
import dpm.analyzer.python.syntax.SyntaxTree.Expr.Parameter.Role;
import dpm.analyzer.python.value.Activation;
import dpm.analyzer.python.value.Call;
import dpm.analyzer.python.value.ClassObject;
import dpm.analyzer.python.value.Closure;
import dpm.analyzer.python.value.Constant;
import dpm.analyzer.python.value.Dict;
import dpm.analyzer.python.value.EvaluationLimits;
import dpm.analyzer.python.value.Items;
import dpm.analyzer.python.value.Text;
import dpm.analyzer.python.value.UnknownValue;
import dpm.analyzer.python.value.Value;
import dpm.analyzer.python.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Makes and runs the functions of the sources. */
public final class SourceFunctions {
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

    /** The first closure of each {@code def} */
    public final List<Closure> defined = new ArrayList<>();

    private final Set<Expr.Lambda> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    public SourceFunctions(Interpreter run) {
        this.run = run;
    }

    public Closure define(Expr.Lambda function, Activation in) {
        Map<String, Value> defaults = new HashMap<>(0);
        for (Parameter parameter : function.parameters()) {
            if (parameter.fallback() != null) {
                defaults.put(parameter.name(), run.expressions.evaluate(parameter.fallback(), in));
            }
        }
        Closure closure = new Closure(function, in, defaults, run.branches);
        if (seen.add(function)) {
            defined.add(closure);
        }
        return closure;
    }

    public boolean wasCalled(Closure closure) {
        return called.contains(closure.function);
    }

    public Value invoke(Closure closure, Call call) {
        called.add(closure.function);
        closure.ran = true;
        int born = closure.function.generator() ? run.branches.ages.tick() : 0;
        Activation in = new Activation(closure.module, closure.code, run.branches.newScope(closure.scope));
        bind(closure, call, in.home.variables);
        if (!closure.function.generator()) {
            return execute(closure, call, in);
        }
        return run.generators.make(call, born, consumer -> {
            in.yielded = value -> {
                // The consumer does not run inside this call.
                Running paused = stack.remove(stack.size() - 1);
                try {
                    consumer.accept(value);
                } finally {
                    stack.add(paused);
                }
            };
            if (execute(closure, call, in) instanceof UnknownValue deeper
                    && in.returned == null
                    && !deeper.equals(UnknownValue.PLAIN)) {
                run.branches.maybe(() -> consumer.accept(deeper));
            }
        });
    }

    private Value execute(Closure closure, Call call, Activation in) {
        Running earlier = null;
        for (Running running : stack) {
            earlier = running.is(closure.function) ? running : earlier;
        }
        // Recursion whose end cannot be decided runs once more, for all deeper levels at once.
        boolean undecided = earlier != null && run.branches.depth() > earlier.regions() && !isShrinking(call);
        if (undecided && earlier != null && earlier.widened()) {
            return UnknownValue.from(call.values());
        } else if (stack.size() >= EvaluationLimits.CALL_DEPTH) {
            run.unfollowed(
                    call.span(),
                    closure.function.name(),
                    "Calls of `" + closure.function.name() + "` are nested deeper than the limit of "
                            + EvaluationLimits.CALL_DEPTH
                            + ", so what they read is not known.");
            return UnknownValue.PLAIN;
        }
        if (undecided) {
            in.home.variables.replaceAll((name, value) ->
                    value instanceof Text || value instanceof Constant ? UnknownValue.from(value) : value);
        }
        if (closure.owner != null && !in.home.variables.isEmpty()) {
            in.parent =
                    new ClassObject.Super(in.home.variables.values().iterator().next(), closure.owner);
        }

        stack.add(new Running(closure.function, run.branches.depth(), undecided));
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
        if (in.returned == null) {
            return ending == 0 ? UnknownValue.PLAIN : Constant.NONE;
        }
        return (ending & StatementRunner.NEXT) == 0 ? in.returned : Values.either(in.returned, Constant.NONE);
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
                    rest.add(call.unlisted(), run.branches);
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
                Value unlisted = call.unlisted() == null ? UnknownValue.PLAIN : call.unlisted();
                if (unlisted.equals(UnknownValue.PLAIN)) {
                    unlisted = Objects.requireNonNullElse(
                            run.libraries.claim(library -> library.guessParameter(parameter.name())), unlisted);
                }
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
        return run.containers.dict(new Call(call.in(), call.site(), rest, call.unlisted(), false));
    }
}
