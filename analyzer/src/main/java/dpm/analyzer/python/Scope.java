package dpm.analyzer.python;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables of a module, call, class or object. Write them through the {@link Journal}. */
final class Scope {
    final Map<String, Value> variables = new LinkedHashMap<>();
    final @Nullable Scope outer;
    final int born;

    /** A function made here can read these variables after the call has returned. */
    boolean captured;

    Scope(@Nullable Scope outer, Journal journal) {
        this.outer = outer;
        this.born = journal.now();
    }

    /** The nearest scope that has the variable. */
    @Nullable
    Scope holder(String name) {
        Scope scope = this;
        while (scope != null && !scope.variables.containsKey(name)) {
            scope = scope.outer;
        }
        return scope;
    }

    /** Whether a scope inside the module's has the variable. */
    boolean hasLocal(String name) {
        Scope holder = holder(name);
        return holder != null && holder.outer != null;
    }

    @Nullable
    Value find(String name) {
        for (Scope scope = this; scope != null; scope = scope.outer) {
            Value value = scope.variables.get(name);
            if (value != null) {
                return value;
            }
        }
        return null;
    }
}
