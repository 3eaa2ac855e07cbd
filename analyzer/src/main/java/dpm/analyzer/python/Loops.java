package dpm.analyzer.python;

import static dpm.analyzer.python.Statements.BREAK;
import static dpm.analyzer.python.Statements.CONTINUE;
import static dpm.analyzer.python.Statements.NEXT;
import static dpm.analyzer.python.Statements.RETURN;

import java.util.List;

/** Runs loops round by round while they can be followed, and in general once they cannot. */
final class Loops {
    /** A {@code while} that is still true after this many rounds is treated as one whose end is unknown. */
    private static final int ROUNDS_FOLLOWED = 1_000;

    private final Interpreter run;

    Loops(Interpreter run) {
        this.run = run;
    }

    /** One loop in progress. */
    private final class Rounds {
        private final List<Stmt> body;
        private final Activation in;
        private final int depth = run.journal.depth();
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
                run.journal.begin();
            } else if (exits != 0 && goesOn) {
                run.journal.endMaybe(depth);
                run.journal.begin();
            }
            exits |= ending & (BREAK | RETURN);
        }

        void uncertain() {
            exits |= run.statements.block(body, in) & (BREAK | RETURN);
        }

        int end(List<Stmt> otherwise) {
            run.journal.endMaybe(depth);
            if (exits != 0) {
                run.journal.begin();
            }
            int ending = goesOn ? run.statements.block(otherwise, in) : 0;
            run.journal.endMaybe(depth);
            return ending | (exits & RETURN) | ((exits & BREAK) != 0 ? NEXT : 0);
        }
    }

    int run(Stmt.For loop, Activation in) {
        Value iterable = run.expressions.evaluate(loop.source(), in);
        Items source = run.containers.items(iterable);
        boolean exact = source.exact;
        Rounds rounds = new Rounds(loop.body(), in);
        // A list that grows while it is walked is followed as long as its growth is certain.
        int size = source.values.size();
        for (int i = 0; i < (source.exact ? source.values.size() : size) && rounds.goesOn; i++) {
            Value item = i < source.values.size() ? source.values.get(i) : Unknown.PLAIN;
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

    private void repeat(Stmt.For loop, Value item, Rounds rounds, Activation in) {
        if (item instanceof Text text && text.hasValue()) {
            run.journal.maybe(() -> {
                run.assignments.assign(loop.target(), item, in);
                rounds.uncertain();
            });
        } else {
            run.assignments.assign(loop.target(), item, in);
            run.journal.repeatedly(rounds::uncertain);
        }
    }

    int run(Stmt.While loop, Activation in) {
        Rounds rounds = new Rounds(loop.body(), in);
        for (int round = 0; rounds.goesOn; round++) {
            Boolean truth = Values.truth(run.expressions.evaluate(loop.test(), in));
            if (Boolean.FALSE.equals(truth)) {
                break;
            } else if (truth != null && rounds.exits == 0 && round < ROUNDS_FOLLOWED) {
                rounds.certain();
            } else {
                run.journal.repeatedly(() -> {
                    rounds.uncertain();
                    run.expressions.evaluate(loop.test(), in);
                });
                break;
            }
        }
        return rounds.end(loop.otherwise());
    }
}
