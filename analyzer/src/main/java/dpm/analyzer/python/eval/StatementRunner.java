package dpm.analyzer.python.eval;

import dpm.analyzer.python.syntax.SyntaxTree.Expr;
import dpm.analyzer.python.syntax.SyntaxTree.Stmt;
import dpm.analyzer.python.value.Activation;
import dpm.analyzer.python.value.BranchState;
import dpm.analyzer.python.value.Call;
import dpm.analyzer.python.value.Condition;
import dpm.analyzer.python.value.Generator;
import dpm.analyzer.python.value.Instance;
import dpm.analyzer.python.value.UnknownValue;
import dpm.analyzer.python.value.Value;
import dpm.analyzer.python.value.Values;
import dpm.analyzer.python.value.VariableScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Runs statements. Each gives the set of ways in which it may end, which is empty if it always raises. */
public final class StatementRunner {
    public static final int NEXT = 1;
    public static final int RETURN = 2;
    public static final int BREAK = 4;
    public static final int CONTINUE = 8;

    private final Interpreter run;
    private Runnable onRaise = () -> {};

    public StatementRunner(Interpreter run) {
        this.run = run;
    }

    public int block(List<Stmt> block, Activation in) {
        run.budget.descend();
        int depth = run.branches.depth();
        int exits = 0;
        int ending = NEXT;
        for (int i = 0; i < block.size() && (ending & NEXT) != 0; i++) {
            if (ending != NEXT) {
                // The statement before may have left the block.
                run.branches.begin();
            }
            ending = execute(block.get(i), in);
            exits |= ending & ~NEXT;
        }
        run.branches.endMaybe(depth);
        run.budget.ascend();
        return exits | ending;
    }

    public int execute(Stmt statement, Activation in) {
        run.budget.spend(1);
        if (statement instanceof Stmt.Assign assign) {
            Value value = run.expressions.evaluate(assign.value(), in);
            for (Expr target : assign.targets()) {
                run.assignments.assign(target, value, in);
            }
        } else if (statement instanceof Stmt.Evaluate evaluate) {
            run.unmodelled.discarded = evaluate.value();
            run.expressions.evaluate(evaluate.value(), in);
        } else if (statement instanceof Stmt.Return result) {
            Value value = run.expressions.evaluate(result.value(), in);
            in.returned = in.returned == null ? value : Values.either(in.returned, value);
            return RETURN;
        } else if (statement instanceof Stmt.Def def) {
            List<Value> decorators = evaluateAll(def.decorators(), in);
            Value function = run.functions.define(def.function(), in);
            run.assignments.set(def.function().name(), decorate(function, def.decorators(), decorators, in), in);
        } else if (statement instanceof Stmt.If choice) {
            return choose(choice, in);
        } else if (statement instanceof Stmt.For loop) {
            return run.loops.run(loop, in);
        } else if (statement instanceof Stmt.While loop) {
            return run.loops.run(loop, in);
        } else if (statement instanceof Stmt.Try attempt) {
            int ending = attempt(attempt, in);
            int last = block(attempt.last(), in);
            return (last & NEXT) == 0 ? last : ending | (last & ~NEXT);
        } else if (statement instanceof Stmt.With with) {
            return within(with, in);
        } else if (statement instanceof Stmt.Raise raise) {
            evaluateAll(raise.values(), in);
            return 0;
        } else if (statement instanceof Stmt.Jump jump) {
            return jump.leavesLoop() ? BREAK : CONTINUE;
        } else if (statement instanceof Stmt.Broken broken) {
            salvage(broken, in);
        } else {
            declare(statement, in);
        }
        return NEXT;
    }

    private void declare(Stmt statement, Activation in) {
        if (statement instanceof Stmt.Import imported) {
            run.imports.execute(imported, in);
        } else if (statement instanceof Stmt.Augment augment) {
            run.assignments.augment(augment.operation(), in);
        } else if (statement instanceof Stmt.ClassDef def) {
            List<Value> decorators = evaluateAll(def.decorators(), in);
            Value type = run.classes.define(def, in);
            run.assignments.set(def.name(), decorate(type, def.decorators(), decorators, in), in);
        } else if (statement instanceof Stmt.Annotate annotate) {
            if (in.building != null && annotate.target() instanceof Expr.Identifier field) {
                in.building.annotations.put(field.name(), in.code.excerpt(annotate.annotation()));
            }

        } else if (statement instanceof Stmt.Delete delete) {
            run.assignments.delete(delete.target(), in);
        } else if (statement instanceof Stmt.OuterNames outer) {
            for (String name : outer.names()) {
                VariableScope holder = outer.global() || in.home.outer == null ? null : in.home.outer.holder(name);
                in.outerNames.put(name, holder == null ? in.module.globals : holder);
            }
        }
    }

    /** Runs what could be read of a broken statement, without letting it end the block or return a value. */
    private void salvage(Stmt.Broken broken, Activation in) {
        Activation apart = new Activation(in.module, in.code, in.home);
        run.branches.maybe(() -> broken.salvaged().forEach(statement -> execute(statement, apart)));
        if (apart.returned != null || broken.text().startsWith("return")) {
            Value unread = UnknownValue.from(apart.returned == null ? UnknownValue.PLAIN : apart.returned);
            in.returned = in.returned == null ? unread : Values.either(in.returned, unread);
        }
    }

    private List<Value> evaluateAll(List<Expr> expressions, Activation in) {
        List<Value> values = new ArrayList<>(expressions.size());
        for (Expr expression : expressions) {
            values.add(run.expressions.evaluate(expression, in));
        }
        return values;
    }

    private Value decorate(Value plain, List<Expr> written, List<Value> decorators, Activation in) {
        Value value = plain;
        for (int i = decorators.size() - 1; i >= 0; i--) {
            Call.Argument argument = new Call.Argument(null, value, in.code, written.get(i), false);
            value = run.calls.call(decorators.get(i), new Call(in, written.get(i), List.of(argument), null, true));
        }
        return value;
    }

    private int choose(Stmt.If choice, Activation in) {
        Boolean truth = run.expressions.decide(choice.test(), in);
        if (truth != null) {
            return block(truth ? choice.then() : choice.otherwise(), in);
        }
        List<BranchState.Branch> branches = new ArrayList<>(2);
        int endings = 0;
        Condition.Fork fork = run.branches.fork(2);
        for (boolean holds : List.of(true, false)) {
            run.branches.begin(fork);
            run.expressions.narrow(choice.test(), holds, in);
            endings |= endBranch(block(holds ? choice.then() : choice.otherwise(), in), branches, in);
        }
        run.branches.join(branches);
        return endings;
    }

    /** Keeps what a branch wrote, as far as later code can see it. */
    private int endBranch(int ending, List<BranchState.Branch> branches, Activation in) {
        Map<BranchState.Slot, Value> changes = run.branches.undo();
        if (ending != 0) {
            boolean localsAreDead = ending == RETURN && !in.home.captured;
            branches.add(new BranchState.Branch(changes, localsAreDead ? in.home : null));
        }
        return ending;
    }

    private int within(Stmt.With with, Activation in) {
        Value resource = run.expressions.evaluate(with.resource(), in);
        int depth = run.branches.depth();
        int[] endings = {0};
        boolean[] entered = {false};
        Consumer<Value> body = value -> {
            entered[0] = true;
            if (with.target() != null) {
                run.assignments.assign(with.target(), value, in);
            }
            // Around a yield, a try may catch what the body raises.
            endings[0] |= block(with.body(), in) | (run.branches.depth() > depth ? NEXT : 0);
        };
        run.branches.alternatives(
                resource instanceof Value.OneOf several
                                && several.choices().stream().anyMatch(StatementRunner::runsCode)
                        ? several.choices()
                        : List.of(resource),
                manager -> {
                    if (manager instanceof Generator generator) {
                        run.loops.each(generator, body);
                    } else if (runsCode(manager)) {
                        Call call = new Call(in, with.resource(), List.of(), null, false);
                        Value value = run.calls.method(manager, "__enter__", call);
                        Map<BranchState.Slot, Value> passed = run.branches.beginAttempt();
                        body.accept(value);
                        Map<BranchState.Slot, Value> written = run.branches.undo();
                        Map<BranchState.Slot, Value> before = new HashMap<>();
                        written.keySet()
                                .forEach(slot -> before.put(
                                        slot, slot.scope().variables.getOrDefault(slot.name(), UnknownValue.PLAIN)));
                        run.branches.merge(List.of(written));
                        if (!Boolean.FALSE.equals(run.calls
                                .method(manager, "__exit__", call.passingAnything())
                                .truth())) {
                            // It may swallow an exception from any point of the body.
                            Map<BranchState.Slot, Value> any = new LinkedHashMap<>(passed);
                            any.replaceAll((slot, values) -> Values.either(values, before.getOrDefault(slot, values)));
                            run.branches.merge(List.of(any, Map.of()));
                        }
                    } else {
                        body.accept(manager);
                    }
                    return manager;
                });
        if (!entered[0]) {
            body.accept(UnknownValue.DYNAMIC);
        }
        return endings[0];
    }

    private static boolean runsCode(Value manager) {
        return manager instanceof Generator
                || (manager instanceof Instance object && object.type.find("__enter__") != null);
    }

    private int attempt(Stmt.Try attempt, Activation in) {
        if (attempt.handlers().size() == 1
                && !attempt.body().isEmpty()
                && run.libraries.any(library -> library.fails(attempt.body().get(0), in))) {
            return block(attempt.handlers().get(0), in);
        }
        if (attempt.handlers().stream().allMatch(StatementRunner::endsByRaising)) {
            int ending = finish(block(attempt.body(), in), attempt, in);
            attempt.handlers().forEach(handler -> run.branches.maybe(() -> block(handler, in)));
            return ending;
        }
        Map<BranchState.Slot, Value> passed = run.branches.beginAttempt();
        int ending = catching(attempt.body(), in);
        boolean cannotFail = attempt.body().stream()
                .allMatch(statement -> run.libraries.any(library -> library.succeeded(statement, in)));
        Map<BranchState.Slot, Value> written = run.branches.undo();
        if (cannotFail) {
            run.branches.merge(List.of(written));
            return finish(ending, attempt, in);
        }
        List<BranchState.Branch> branches = new ArrayList<>();
        Condition.Fork fork = run.branches.fork(1 + attempt.handlers().size());
        run.branches.begin(fork);
        run.branches.merge(List.of(written));
        int endings = endBranch(finish(ending, attempt, in), branches, in);
        for (List<Stmt> handler : attempt.handlers()) {
            run.branches.begin(fork);
            run.branches.merge(List.of(passed, Map.of()));
            endings |= endBranch(block(handler, in), branches, in);
        }
        run.branches.join(branches);
        return endings;
    }

    private int catching(List<Stmt> body, Activation in) {
        int[] ending = {0};
        Runnable outer = onRaise;
        try {
            run.branches.runningAhead(further -> {
                onRaise = further;
                ending[0] = block(body, in);
            });
        } finally {
            onRaise = outer;
        }
        return ending[0];
    }

    /** Notes an exception that an expression raises, so that the rest of a {@code try} is not taken for proven. */
    public void raises() {
        onRaise.run();
    }

    private int finish(int bodyEnding, Stmt.Try attempt, Activation in) {
        return (bodyEnding & NEXT) == 0 ? bodyEnding : (bodyEnding & ~NEXT) | block(attempt.otherwise(), in);
    }

    private static boolean endsByRaising(List<Stmt> handler) {
        Stmt firstThatMatters = handler.stream()
                .filter(statement -> !(statement instanceof Stmt.Evaluate || statement instanceof Stmt.Assign))
                .findFirst()
                .orElse(null);
        return firstThatMatters instanceof Stmt.Raise;
    }
}
