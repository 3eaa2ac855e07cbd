package dpm.analyzer.python;

/** Counts the steps and the depth of one evaluation. */
final class Budget {
    /** Ends the top-level statement or dataset function that passed a limit. */
    static final class Exhausted extends RuntimeException {
        private static final long serialVersionUID = 1;

        final String limit;

        Exhausted(String limit) {
            super(limit, null, false, false);
            this.limit = limit;
        }
    }

    private static final int SECOND_CHANCES = 10;

    private long steps = Limits.STEPS;
    private int secondChances = SECOND_CHANCES;
    int depth;

    void grant(int more) {
        steps += more;
    }

    void spend(int count) {
        steps -= count;
        if (steps < 0) {
            throw new Exhausted("the limit of " + Limits.STEPS + " evaluation steps");
        }
    }

    void descend() {
        spend(1);
        if (++depth > Limits.EVALUATION_DEPTH) {
            throw new Exhausted("the limit of " + Limits.EVALUATION_DEPTH + " nested evaluations");
        }
    }

    /** Lets the code after a runaway statement be read too, a few times. */
    void recover() {
        if (steps < 0 && secondChances-- > 0) {
            steps = Limits.STEPS / SECOND_CHANCES;
        }
    }

    boolean isSpent() {
        return steps < 0;
    }
}
