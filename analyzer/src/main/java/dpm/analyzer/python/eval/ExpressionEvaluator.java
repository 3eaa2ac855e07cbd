package dpm.analyzer.python.eval;

import dpm.analyzer.python.syntax.SyntaxTree.Expr;
import dpm.analyzer.python.value.Activation;
import dpm.analyzer.python.value.Call;
import dpm.analyzer.python.value.Constant;
import dpm.analyzer.python.value.Dict;
import dpm.analyzer.python.value.External;
import dpm.analyzer.python.value.Items;
import dpm.analyzer.python.value.Text;
import dpm.analyzer.python.value.UnknownValue;
import dpm.analyzer.python.value.Value;
import dpm.analyzer.python.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates expressions. */
public final class ExpressionEvaluator {
    private final Interpreter run;

    public ExpressionEvaluator(Interpreter run) {
        this.run = run;
    }

    public Value evaluate(Expr expr, Activation in) {
        run.budget.descend();
        Value value = dispatch(expr, in);
        run.budget.ascend();
        return value;
    }

    /** The truth of a test, or null if the code has to go both ways. */
    public @Nullable Boolean decide(Expr test, Activation in) {
        return run.decide(evaluate(test, in), test, in);
    }

    private Value dispatch(Expr expr, Activation in) {
        if (expr instanceof Expr.Call call) {
            return run.calls.evaluate(call, in);
        } else if (expr instanceof Expr.Attribute attribute) {
            return run.attributes.get(evaluate(attribute.owner(), in), attribute.name(), attribute, in);
        } else if (expr instanceof Expr.Identifier identifier) {
            Value value = in.scope.find(identifier.name());
            value = value != null ? value : unbound(identifier, in);
            if (value instanceof External external) {
                run.missing.mentioned(external, () -> in.code.span(identifier));
            }
            return value;
        } else if (expr instanceof Expr.Str string) {
            return run.strings.evaluate(string, in);
        } else if (expr instanceof Expr.Literal literal) {
            return constant(literal);
        } else if (expr instanceof Expr.Binary binary) {
            return binary(binary, in);
        } else if (expr instanceof Expr.Display display) {
            return display(display, in);
        } else if (expr instanceof Expr.Subscript subscript) {
            return run.containers.subscript(subscript, in);
        } else if (expr instanceof Expr.Comprehension comprehension) {
            return comprehension(comprehension, in);
        } else if (expr instanceof Expr.Conditional choice) {
            return conditional(choice, in);
        } else if (expr instanceof Expr.Unary unary) {
            return unary(unary, in);
        } else if (expr instanceof Expr.Lambda lambda) {
            return run.functions.define(lambda, in);
        } else if (expr instanceof Expr.Starred starred) {
            return UnknownValue.from(evaluate(starred.value(), in));
        }
        return UnknownValue.PLAIN;
    }

    /** A name that the sources do not bind: a built-in, one that the platform supplies, or one from elsewhere. */
    private Value unbound(Expr.Identifier identifier, Activation in) {
        Call site = new Call(in, identifier, List.of(), null, false);
        Value claimed = run.libraries.claim(library -> library.global(identifier.name(), site));
        return claimed != null ? claimed : run.unmodelled.global(identifier.name(), in.module);
    }

    private static Value constant(Expr.Literal literal) {
        return switch (literal.kind()) {
            case NONE -> Constant.NONE;
            case TRUE -> Constant.TRUE;
            case FALSE -> Constant.FALSE;
            case INTEGER -> Constant.of(literal.number());
            case NUMBER -> UnknownValue.NUMBER;
            case OTHER -> UnknownValue.PLAIN;
        };
    }

    private Value binary(Expr.Binary binary, Activation in) {
        if (binary.operator().equals(":=")) {
            Value value = evaluate(binary.right(), in);
            run.assignments.assign(binary.left(), value, in);
            return value;
        }
        Value left = evaluate(binary.left(), in);
        if (binary.operator().equals("and") || binary.operator().equals("or")) {
            return shortCircuit(binary, left, in);
        }
        return run.operations.apply(binary, left, evaluate(binary.right(), in), in);
    }

    private Value shortCircuit(Expr.Binary binary, Value left, Activation in) {
        boolean stopsOn = binary.operator().equals("or");
        Boolean truth = run.decide(left, binary.left(), in);
        if (truth != null) {
            return truth == stopsOn ? left : evaluate(binary.right(), in);
        }
        int depth = run.branches.depth();
        run.branches.begin();
        Value right = evaluate(binary.right(), in);
        run.branches.endMaybe(depth);
        if (stopsOn && left instanceof Text guess && guess.doubt() != null && guess.hasValue()) {
            if (!guess.value.isEmpty()) {
                return guess;
            } else if (right instanceof Text other) {
                return Values.guessed(other, guess.doubt());
            }
        }
        List<Value> kept = Values.choices(left).stream()
                .filter(choice -> !Boolean.valueOf(!stopsOn).equals(choice.truth()))
                .toList();
        return Values.either(Values.either(kept), right);
    }

    private Value conditional(Expr.Conditional choice, Activation in) {
        Boolean truth = decide(choice.test(), in);
        if (truth != null) {
            return evaluate(truth ? choice.then() : choice.otherwise(), in);
        }
        return run.branches.alternatives(List.of(true, false), holds -> {
            narrow(choice.test(), holds, in);
            return evaluate(holds ? choice.then() : choice.otherwise(), in);
        });
    }

    /** In a branch of a test such as {@code x is None}, drops the alternatives of {@code x} that cannot lead there. */
    public void narrow(Expr test, boolean holds, Activation in) {
        if (test instanceof Expr.Unary not && not.operator().equals("not")) {
            narrow(not.value(), !holds, in);
            return;
        }
        Expr.Binary comparison = test instanceof Expr.Binary binary && isPlain(binary.right()) ? binary : null;
        if (!((comparison == null ? test : comparison.left()) instanceof Expr.Identifier variable)
                || !(in.scope.variables.get(variable.name()) instanceof Value.OneOf several)) {
            return;
        }
        List<Value> possible = several.choices().stream()
                .filter(choice -> {
                    Value result = comparison == null
                            ? choice
                            : run.operations.apply(comparison, choice, evaluate(comparison.right(), in), in);
                    return !Boolean.valueOf(!holds).equals(result.truth());
                })
                .toList();
        if (!possible.isEmpty()) {
            run.branches.set(in.scope, variable.name(), Values.either(possible));
        }
    }

    private static boolean isPlain(Expr expr) {
        return expr instanceof Expr.Literal
                || (expr instanceof Expr.Str string && string.parts().stream().allMatch(Expr.Chunk.class::isInstance));
    }

    private Value unary(Expr.Unary unary, Activation in) {
        Value value = evaluate(unary.value(), in);
        switch (unary.operator()) {
            case "not" -> {
                Boolean truth = value.truth();
                return truth == null ? UnknownValue.number(value).dated(value.hasDatedTruth()) : Constant.of(!truth);
            }
            case "await" -> {
                return value;
            }
            case "yield", "yield from" -> {
                if (in.yielded != null && unary.operator().equals("yield")) {
                    in.yielded.accept(value);
                } else if (in.yielded != null) {
                    run.loops.each(value, in.yielded);
                }
                return UnknownValue.PLAIN;
            }
            default -> {
                if (value instanceof Constant number && unary.operator().equals("-")) {
                    return Constant.of(-number.number());
                }
                Value claimed = run.libraries.claim(library -> library.unary(value));
                return claimed != null ? claimed : UnknownValue.number(value);
            }
        }
    }

    private Value display(Expr.Display display, Activation in) {
        Value collection = empty(display.shape());
        for (Expr item : display.items()) {
            add(collection, item, in);
        }
        return collection;
    }

    private Value empty(Expr.Shape shape) {
        return shape == Expr.Shape.DICT ? new Dict(run.branches) : new Items(shape, List.of(), true, run.branches);
    }

    private void add(Value collection, Expr item, Activation in) {
        if (collection instanceof Items items) {
            if (item instanceof Expr.Starred starred) {
                Items more = run.containers.members(evaluate(starred.value(), in));
                items.exact &= more.exact;
                items.shuffled |= !more.isSequence();
                List.copyOf(more.values).forEach(value -> items.include(value, run.branches, run.budget));
            } else {
                items.include(evaluate(item, in), run.branches, run.budget);
            }
        } else if (item instanceof Expr.Binary entry) {
            ((Dict) collection).put(evaluate(entry.left(), in), evaluate(entry.right(), in), run.branches);
        } else {
            run.containers.update((Dict) collection, evaluate(((Expr.Starred) item).value(), in));
        }
    }

    private Value comprehension(Expr.Comprehension comprehension, Activation outer) {
        Value source = evaluate(comprehension.clauses().get(0).source(), outer);
        int born = run.branches.ages.tick();
        Activation in = outer.inside(run.branches.newScope(outer.scope));
        if (comprehension.shape() == Expr.Shape.GENERATOR) {
            outer.home.captured = true;
            return run.generators.make(
                    new Call(outer, comprehension, List.of(), null, false),
                    born,
                    consumer -> clauses(
                            comprehension.clauses(),
                            source,
                            () -> consumer.accept(evaluate(comprehension.item(), in)),
                            in));
        }
        Value collection = empty(comprehension.shape());
        if (collection instanceof Items result && source instanceof Items items && items.exact && !items.isSequence()) {
            // Each round certainly gives its items. Only their order is unknown, and what the rounds leave behind.
            result.shuffled = true;
            for (Value item : List.copyOf(items.values)) {
                Items[] part = new Items[1];
                run.branches.sometime(() -> {
                    part[0] = run.list(List.of(), true);
                    clauses(
                            comprehension.clauses(),
                            run.list(List.of(item), true),
                            () -> add(part[0], comprehension.item(), in),
                            in);
                });
                result.exact &= part[0].exact;
                part[0].values.forEach(value -> result.include(value, run.branches, run.budget));
            }
        } else {
            clauses(comprehension.clauses(), source, () -> add(collection, comprehension.item(), in), in);
        }
        return collection;
    }

    /** Runs the clauses, the first of them over {@code source}. */
    private void clauses(List<Expr.Clause> clauses, Value source, Runnable body, Activation in) {
        Expr.Clause clause = clauses.get(0);
        run.loops.each(source, item -> {
            int depth = run.branches.depth();
            run.assignments.assignIn(in.scope, clause.target(), item, in);
            if (clause.conditions().stream().allMatch(condition -> mayHold(condition, in))) {
                if (clauses.size() == 1) {
                    body.run();
                } else {
                    clauses(
                            clauses.subList(1, clauses.size()),
                            evaluate(clauses.get(1).source(), in),
                            body,
                            in);
                }
            }
            run.branches.endMaybe(depth);
        });
    }

    /** Opens a region, which the caller ends, if the condition cannot be decided. */
    private boolean mayHold(Expr condition, Activation in) {
        Boolean truth = decide(condition, in);
        if (truth == null) {
            run.branches.begin();
        }
        return truth == null || truth;
    }
}
