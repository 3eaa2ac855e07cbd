package dpm.analyzer.python.eval;

import static dpm.analyzer.python.eval.StatementRunner.BREAK;
import static dpm.analyzer.python.eval.StatementRunner.CONTINUE;
import static dpm.analyzer.python.eval.StatementRunner.NEXT;
import static dpm.analyzer.python.eval.StatementRunner.RETURN;

import dpm.analyzer.python.syntax.SyntaxTree.Stmt;
import dpm.analyzer.python.value.Activation;
import dpm.analyzer.python.value.Generator;
import dpm.analyzer.python.value.Items;
import dpm.analyzer.python.value.Text;
import dpm.analyzer.python.value.UnknownValue;
import dpm.analyzer.python.value.Value;
import dpm.analyzer.python.value.Values;
import java.util.List;
import java.util.function.Consumer;

/** Runs loops round by round while they can be followed, and in general once they cannot. */
public final class Loops {
    /** A {@code while} that is still true after this many rounds is treated as one whose end is unknown. */
    private static final int ROUNDS_FOLLOWED = 1_000;

    private final Interpreter run;

    public Loops(Interpreter run) {
        this.run = run;
    }

    /** One loop in progress. */
    private final class Rounds {
        private final List<Stmt> body;
        private final Activation in;
        private final int depth = run.branches.depth();
        private int exits;
        private boolean goesOn = true;

        Rounds(List<Stmt> body, Activation in) {
            this.body = body;
            this.in = in;
        }

        void certain() {
            int ending = run.statements.block(body, in);
            goesOn = (ending & (NEXT | CONTINUE)) != 0;
            if (exits == 0 && (ending & (BREAK | RETURN)) != 0 && goesOn) {
                run.branches.begin();
            } else if (exits != 0 && goesOn) {
                run.branches.endMaybe(depth);
                run.branches.begin();
            }
            exits |= ending & (BREAK | RETURN);
        }

        boolean asked(Runnable assign) {
            if (goesOn && exits == 0) {
                assign.run();
                int ending = run.statements.block(body, in);
                goesOn = (ending & (NEXT | CONTINUE)) != 0 || run.branches.depth() > depth;
                exits |= ending & (BREAK | RETURN);
            } else if (goesOn) {
                run.branches.maybe(() -> {
                    assign.run();
                    uncertain();
                });
            }
            return goesOn && exits == 0;
        }

        void uncertain() {
            exits |= run.statements.block(body, in) & (BREAK | RETURN);
        }

        int end(List<Stmt> otherwise) {
            run.branches.endMaybe(depth);
            if (exits != 0) {
                run.branches.begin();
            }
            int ending = goesOn ? run.statements.block(otherwise, in) : 0;
            run.branches.endMaybe(depth);
            return ending | (exits & RETURN) | ((exits & BREAK) != 0 ? NEXT : 0);
        }
    }

    public int run(Stmt.For loop, Activation in) {
        Value iterable = run.expressions.evaluate(loop.source(), in);
        Rounds rounds = new Rounds(loop.body(), in);
        if (iterable instanceof Generator generator) {
            run.generators.feed(generator, item -> rounds.asked(() -> run.assignments.assign(loop.target(), item, in)));
            return rounds.end(loop.otherwise());
        }
        Items source = run.containers.members(iterable);
        if (source.exact && !source.isSequence()) {
            inAnyOrder(source, item -> {
                run.assignments.assign(loop.target(), item, in);
                rounds.uncertain();
            });
            return rounds.end(loop.otherwise());
        }
        boolean exact = source.exact;
        // A list that grows while it is walked is followed as long as its growth is certain.
        int size = source.values.size();
        for (int i = 0; i < (source.exact ? source.values.size() : size) && rounds.goesOn; i++) {
            Value item = i < source.values.size() ? source.values.get(i) : UnknownValue.PLAIN;
            if (exact) {
                run.assignments.assign(loop.target(), item, in);
                rounds.certain();
            } else {
                repeat(loop, item, rounds, in);
            }
        }
        if (!source.exact && source.values.size() > size) {
            repeat(loop, Values.either(List.copyOf(source.values.subList(size, source.values.size()))), rounds, in);
        }
        return rounds.end(loop.otherwise());
    }

    private void inAnyOrder(Items source, Consumer<Value> round) {
        List<Value> values = List.copyOf(source.values);
        run.branches.repeatedly(
                run.branches.condition(),
                () -> values.forEach(item -> run.branches.sometime(() -> round.accept(item))));
    }

    /** Does something for each value that iterating gives, as surely as it is given. */
    public void each(Value iterable, Consumer<Value> round) {
        if (iterable instanceof Generator generator) {
            run.generators.feed(generator, item -> {
                round.accept(item);
                return true;
            });
            return;
        }
        Items source = run.containers.members(iterable);
        boolean ordered = source.isSequence();
        boolean exact = source.exact;
        for (Value item : List.copyOf(source.values)) {
            if (ordered) {
                round.accept(item);
            } else if (exact) {
                run.branches.sometime(() -> round.accept(item));
            } else {
                run.branches.maybe(() -> round.accept(item));
            }
        }
    }

    private void repeat(Stmt.For loop, Value item, Rounds rounds, Activation in) {
        if (item instanceof Text text && text.hasValue()) {
            run.branches.maybe(() -> {
                run.assignments.assign(loop.target(), item, in);
                rounds.uncertain();
            });
        } else {
            run.assignments.assign(loop.target(), item, in);
            run.branches.repeatedly(rounds::uncertain);
        }
    }

    public int run(Stmt.While loop, Activation in) {
        Rounds rounds = new Rounds(loop.body(), in);
        for (int round = 0; rounds.goesOn; round++) {
            Boolean truth = run.expressions.decide(loop.test(), in);
            if (Boolean.FALSE.equals(truth)) {
                break;
            } else if (truth != null && rounds.exits == 0 && round < ROUNDS_FOLLOWED) {
                rounds.certain();
            } else {
                run.branches.repeatedly(() -> {
                    rounds.uncertain();
                    run.expressions.evaluate(loop.test(), in);
                });
                break;
            }
        }
        return rounds.end(loop.otherwise());
    }
}
