package dpm.analyzer.python;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function of the sources, with the scope in which it was made. */
final class Closure implements Value {
    final Expr.Lambda function;
    final LocalModule module;
    final Code code;
    final Scope scope;
    final Map<String, Value> defaults;
    final Scope attributes;

    /** The class of which it is a method. */
    final @Nullable ClassObject owner;

    /** The function whose name it took through {@code functools.wraps}, or itself. */
    Closure namedAfter = this;

    boolean ran;

    Closure(Expr.Lambda function, Activation in, Map<String, Value> defaults, Journal journal) {
        this.function = function;
        this.module = in.module;
        this.code = in.code;
        // A method does not see the variables of its class.
        this.scope = in.building != null && in.home.outer != null ? in.home.outer : in.scope;
        this.defaults = defaults;
        this.attributes = new Scope(null, journal);
        this.owner = in.building;
        in.home.captured = true;
    }
}
