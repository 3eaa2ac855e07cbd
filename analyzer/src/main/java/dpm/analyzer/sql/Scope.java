package dpm.analyzer.sql;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that a query block, a {@code WITH} clause or a lambda brings in. All are in lower case. */
final class Scope {
    final @Nullable Scope parent;
    final List<Relation> relations = new ArrayList<>(2);
    final Map<String, Output> ctes = new HashMap<>(0);
    final List<String> parameters = new ArrayList<>(0);

    /** The block's select items that have an alias. */
    final Map<String, Output.Content> aliases = new HashMap<>(0);

    Output output = Output.UNKNOWN;

    /** It may hold more relations than are listed. */
    boolean incomplete;

    /** The scope whose common table expressions can be seen here, besides this one's. */
    private final @Nullable Scope outer;

    Scope(@Nullable Scope parent) {
        this(parent, parent);
    }

    private Scope(@Nullable Scope parent, @Nullable Scope outer) {
        this.parent = parent;
        this.outer = outer;
    }

    /** For a subquery in this block's {@code FROM} that is not lateral, and for the pipe step after an alias. */
    Scope sibling() {
        return new Scope(parent, ctes.isEmpty() ? outer : this);
    }

    @Nullable
    Output cte(String name) {
        for (Scope scope = this; scope != null; scope = scope.outer) {
            Output found = scope.ctes.get(name);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** The nearest relation that this word qualifies. */
    @Nullable
    Relation relation(String qualifier) {
        for (Scope scope = this; scope != null; scope = scope.parent) {
            for (Relation relation : scope.relations) {
                if (relation.qualifier().equals(qualifier)) {
                    return relation;
                }
            }
        }
        return null;
    }

    /** The rows of all of its relations. */
    Output input() {
        Output all = Output.UNKNOWN;
        for (Relation relation : relations) {
            all = all.with(relation.output);
        }
        return all;
    }
}
