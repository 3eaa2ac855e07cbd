package dpm.analyzer.python;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A module among the sources while it runs and afterwards, or a package's folder. */
final class LocalModule implements Value {
    /** Null for a folder without {@code __init__.py}. */
    final @Nullable Form form;

    /** The folder that holds the module, or that is the package. */
    final String folder;

    final boolean isPackage;
    final Scope globals;

    /** The modules outside the sources from which it imports {@code *}. */
    final List<String> stars = new ArrayList<>(0);

    /** Whether the expression is a decorator, or its value is called at once. */
    boolean isApplied(Expr expr) {
        return form != null && form.dlt().symbols.applied.contains(expr);
    }

    LocalModule(@Nullable Form form, String folder, boolean isPackage, Journal journal) {
        this.form = form;
        this.folder = folder;
        this.isPackage = isPackage;
        this.globals = new Scope(null, journal);
    }
}
