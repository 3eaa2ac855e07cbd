package dpm.analyzer.python;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs statements. Each gives the set of ways in which it may end, which is empty if it always raises. */
final class Statements {
    static final int NEXT = 1;
    static final int RETURN = 2;
    static final int BREAK = 4;
    static final int CONTINUE = 8;

    private final Interpreter run;

    Statements(Interpreter run) {
        this.run = run;
    }

    int block(List<Stmt> block, Activation in) {
        run.budget.descend();
        int depth = run.journal.depth();
        int exits = 0;
        int ending = NEXT;
        for (int i = 0; i < block.size() && (ending & NEXT) != 0; i++) {
            if (ending != NEXT) {
                // The statement before may have left the block.
                run.journal.begin();
            }
            ending = execute(block.get(i), in);
            exits |= ending & ~NEXT;
        }
        run.journal.endMaybe(depth);
        run.budget.depth--;
        return exits | ending;
    }

    int execute(Stmt statement, Activation in) {
        run.budget.spend(1);
        if (statement instanceof Stmt.Assign assign) {
            Value value = run.expressions.evaluate(assign.value(), in);
            for (Expr target : assign.targets()) {
                run.assignments.assign(target, value, in);
            }
        } else if (statement instanceof Stmt.Evaluate evaluate) {
            run.foreign.discarded = evaluate.value();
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
                in.building.declare(field.name());
            }
        } else if (statement instanceof Stmt.Enter enter) {
            Value entered = run.classes.enter(run.expressions.evaluate(enter.resource(), in), enter.resource(), in);
            if (enter.target() != null) {
                run.assignments.assign(enter.target(), entered, in);
            }
        } else if (statement instanceof Stmt.Delete delete) {
            run.assignments.delete(delete.target(), in);
        } else if (statement instanceof Stmt.OuterNames outer) {
            for (String name : outer.names()) {
                Scope holder = outer.global() || in.home.outer == null ? null : in.home.outer.holder(name);
                in.outerNames.put(name, holder == null ? in.module.globals : holder);
            }
        }
    }

    /** Runs what could be read of a broken statement, without letting it end the block or return a value. */
    private void salvage(Stmt.Broken broken, Activation in) {
        Activation apart = new Activation(in.module, in.code, in.home);
        run.journal.maybe(() -> broken.salvaged().forEach(statement -> execute(statement, apart)));
        if (apart.returned != null || broken.text().startsWith("return")) {
            Value unread = Unknown.from(apart.returned == null ? Unknown.PLAIN : apart.returned);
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
        Boolean truth = Values.truth(run.expressions.evaluate(choice.test(), in));
        if (truth != null) {
            return block(truth ? choice.then() : choice.otherwise(), in);
        }
        List<Journal.Branch> branches = new ArrayList<>(2);
        int endings = 0;
        for (boolean holds : List.of(true, false)) {
            run.journal.begin();
            run.expressions.narrow(choice.test(), holds, in);
            endings |= endBranch(block(holds ? choice.then() : choice.otherwise(), in), branches, in);
        }
        run.journal.join(branches);
        return endings;
    }

    /** Keeps what a branch wrote, as far as later code can see it. */
    private int endBranch(int ending, List<Journal.Branch> branches, Activation in) {
        Map<Journal.Slot, Value> changes = run.journal.undo();
        if (ending != 0) {
            boolean localsAreDead = ending == RETURN && !in.home.captured;
            branches.add(new Journal.Branch(changes, localsAreDead ? in.home : null));
        }
        return ending;
    }

    private int attempt(Stmt.Try attempt, Activation in) {
        if (attempt.handlers().stream().allMatch(Statements::endsByRaising)) {
            int ending = finish(block(attempt.body(), in), attempt, in);
            attempt.handlers().forEach(handler -> run.journal.maybe(() -> block(handler, in)));
            return ending;
        }
        Map<Journal.Slot, Value> passed = run.journal.beginAttempt();
        int ending = block(attempt.body(), in);
        boolean cannotFail = attempt.body().stream().allMatch(statement -> succeeded(statement, in));
        Map<Journal.Slot, Value> written = run.journal.undo();
        if (cannotFail) {
            run.journal.merge(List.of(written));
            return finish(ending, attempt, in);
        }
        List<Journal.Branch> branches = new ArrayList<>();
        run.journal.begin();
        run.journal.merge(List.of(written));
        int endings = endBranch(finish(ending, attempt, in), branches, in);
        for (List<Stmt> handler : attempt.handlers()) {
            run.journal.begin();
            run.journal.merge(List.of(passed, Map.of()));
            endings |= endBranch(block(handler, in), branches, in);
        }
        run.journal.join(branches);
        return endings;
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

    /** The two things that pipelines guard with a fallback, and that are known to work: its imports and its settings. */
    private static boolean succeeded(Stmt statement, Activation in) {
        if (statement instanceof Stmt.Import imported) {
            return imported.names().stream()
                    .allMatch(name -> in.scope.find(name.variable()) instanceof Value.External external
                            && Libraries.within(external.path(), Libraries.DLT));
        }
        if (statement instanceof Stmt.Return result) {
            return isSetting(result.value()) && in.returned instanceof Text text && text.isKnown();
        }
        return statement instanceof Stmt.Assign assign
                && isSetting(assign.value())
                && assign.targets().get(0) instanceof Expr.Identifier variable
                && in.scope.find(variable.name()) instanceof Text text
                && text.isKnown();
    }

    private static boolean isSetting(Expr value) {
        return value instanceof Expr.Call call
                && call.callee() instanceof Expr.Attribute get
                && get.owner() instanceof Expr.Attribute conf
                && conf.name().equals("conf");
    }
}
