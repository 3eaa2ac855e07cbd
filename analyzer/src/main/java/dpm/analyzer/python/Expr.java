package dpm.analyzer.python;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression in the small form. Offsets are in its cell, and leave out parentheses around the whole. */
sealed interface Expr {
    int start();

    int end();

    record Identifier(int start, int end, String name) implements Expr {}

    /** A number, {@code None}, a truth value, or something without a value of interest, such as bytes. */
    record Literal(int start, int end, Value value) implements Expr {}

    /** Adjacent string literals and f-strings. Escapes are decoded when it is evaluated. */
    record Str(int start, int end, List<Part> parts) implements Expr {}

    /** A stretch of a string. */
    sealed interface Part {}

    record Chunk(int start, int end, Quoting quoting) implements Part {}

    /**
     * A replacement field, with its braces.
     *
     * @param conversion such as {@code r}; {@code =} for a field that shows its own code; else a space
     */
    record Field(int start, int end, Quoting quoting, Expr value, char conversion, List<Part> format) implements Part {}

    record Attribute(int start, int end, Expr owner, String name) implements Expr {}

    record Subscript(int start, int end, Expr owner, Expr index) implements Expr {}

    record Slice(
            int start,
            int end,
            @Nullable Expr lower,
            @Nullable Expr upper,
            @Nullable Expr step) implements Expr {}

    record Call(int start, int end, Expr callee, List<Expr> arguments) implements Expr {}

    /** An argument given by name. */
    record Keyword(int start, int end, String name, Expr value) implements Expr {}

    /** {@code *value}, or {@code **value} if it is a mapping. */
    record Starred(int start, int end, Expr value, boolean mapping) implements Expr {}

    /** Also {@code await}, {@code yield} and {@code yield from}. */
    record Unary(int start, int end, String operator, Expr value) implements Expr {}

    /** Also {@code and}, {@code or}, {@code :=}, and {@code :} for a dictionary's entry. */
    record Binary(int start, int end, String operator, Expr left, Expr right) implements Expr {}

    record Conditional(int start, int end, Expr test, Expr then, Expr otherwise) implements Expr {}

    /** A lambda, or what a {@code def} makes. It spans the function's name. */
    record Lambda(int start, int end, String name, List<Parameter> parameters, List<Stmt> body, boolean generator)
            implements Expr {}

    /** A function's parameter. */
    record Parameter(String name, Role role, @Nullable Expr fallback) {
        enum Role {
            POSITIONAL_ONLY,
            EITHER,
            KEYWORD_ONLY,
            MORE_POSITIONAL,
            MORE_KEYWORDS
        }
    }

    /** The kinds of collection. A generator expression counts as a list. */
    enum Shape {
        LIST,
        TUPLE,
        SET,
        DICT
    }

    record Display(int start, int end, Shape shape, List<Expr> items) implements Expr {}

    record Comprehension(int start, int end, Shape shape, Expr item, List<Clause> clauses) implements Expr {}

    record Clause(Expr target, Expr source, List<Expr> conditions) {}
}
