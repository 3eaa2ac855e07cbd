package dpm.analyzer.python;

/** {@code None}, a truth value or a whole number. */
record Constant(Kind kind, long number) implements Value {
    static final Constant NONE = new Constant(Kind.NONE, 0);
    static final Constant TRUE = new Constant(Kind.BOOLEAN, 1);
    static final Constant FALSE = new Constant(Kind.BOOLEAN, 0);

    enum Kind {
        NONE,
        BOOLEAN,
        INTEGER
    }

    static Constant of(long number) {
        return new Constant(Kind.INTEGER, number);
    }

    static Constant of(boolean truth) {
        return truth ? TRUE : FALSE;
    }

    @Override
    public String toString() {
        return switch (kind) {
            case NONE -> "None";
            case BOOLEAN -> number == 0 ? "False" : "True";
            case INTEGER -> Long.toString(number);
        };
    }
}
