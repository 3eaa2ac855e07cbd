package dpm.analyzer.python;

/** Bounds on the work that Python code can cause. Passing one gives a gap or an unknown value, never silence. */
final class Limits {
    /** As in CPython. */
    static final int BRACKETS = 200;

    /** As in CPython. */
    static final int INDENTATION = 100;

    /** Operators, method calls and {@code elif} branches applied to one another in one statement. */
    static final int TREE_DEPTH = 3_000;

    static final int CALL_DEPTH = 200;

    /** Expressions and blocks in progress, over all calls. */
    static final int EVALUATION_DEPTH = 12_000;

    /** Each character of code that a file runs, its modules included, adds one more. */
    static final int STEPS = 5_000_000;

    static final int ALTERNATIVES = 64;
    static final int TEXT_LENGTH = 2_000_000;
    static final int COLLECTION_SIZE = 100_000;

    /** How deep values inside values are followed. Lists can hold themselves. */
    static final int VALUE_DEPTH = 24;

    private Limits() {}
}
