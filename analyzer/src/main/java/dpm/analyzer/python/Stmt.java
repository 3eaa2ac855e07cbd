package dpm.analyzer.python;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement in the small form. {@code match} and {@code assert} are expressed by the others. */
sealed interface Stmt {
    record Evaluate(Expr value) implements Stmt {}

    record Assign(List<Expr> targets, Expr value) implements Stmt {}

    /** An annotation, which in a class declares a field. An assignment follows if it has a value. */
    record Annotate(Expr target, Expr annotation) implements Stmt {}

    /** As in {@code a += b}, which is held as {@code a + b}. */
    record Augment(Expr.Binary operation) implements Stmt {}

    record Return(Expr value) implements Stmt {}

    record Raise(List<Expr> values) implements Stmt {}

    record Jump(boolean leavesLoop) implements Stmt {}

    record Delete(Expr target) implements Stmt {}

    record OuterNames(boolean global, List<String> names) implements Stmt {}

    /** An import statement, with {@code from} null for the plain form. A relative module keeps its periods. */
    record Import(int start, int end, @Nullable String from, List<Imported> names) implements Stmt {}

    /** A module or member that is imported, or {@code *}. */
    record Imported(
            int start, int end, String name, @Nullable String alias) {
        /** The variable that it sets. */
        String variable() {
            int period = name.indexOf('.');
            return alias != null ? alias : period < 0 ? name : name.substring(0, period);
        }
    }

    record Def(List<Expr> decorators, Expr.Lambda function, List<Expr> annotations) implements Stmt {}

    record ClassDef(List<Expr> decorators, String name, List<Expr> bases, List<Stmt> body) implements Stmt {}

    record If(Expr test, List<Stmt> then, List<Stmt> otherwise) implements Stmt {}

    record While(Expr test, List<Stmt> body, List<Stmt> otherwise) implements Stmt {}

    record For(Expr target, Expr source, List<Stmt> body, List<Stmt> otherwise) implements Stmt {}

    /** Each handler begins with statements that evaluate its exception type and set its variable. */
    record Try(List<Stmt> body, List<List<Stmt>> handlers, List<Stmt> otherwise, List<Stmt> last) implements Stmt {}

    /** One resource of a {@code with}. The body's statements follow it in the same block. */
    record Enter(Expr resource, @Nullable Expr target) implements Stmt {}

    /**
     * A statement that cannot be read.
     *
     * @param start of the first token that cannot be read
     * @param reason empty if the fault of another statement explains it
     * @param text the statement, as far as it was skipped
     * @param salvaged the statements inside it that could be read
     */
    record Broken(int start, int end, String reason, String text, List<Stmt> salvaged) implements Stmt {}
}
