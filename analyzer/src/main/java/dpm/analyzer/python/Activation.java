package dpm.analyzer.python;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cell, class body or call in progress. */
final class Activation {
    final LocalModule module;
    final Code code;

    /** Where assignments go. */
    final Scope home;

    /** Where names are looked up: {@code home}, or a comprehension's scope inside it. */
    Scope scope;

    /** The scopes of the names declared {@code global} or {@code nonlocal}. */
    final Map<String, Scope> outerNames = new HashMap<>(0);

    /** The class whose body this is. */
    @Nullable
    ClassObject building;

    /** What {@code super()} gives here. */
    @Nullable
    Value parent;

    @Nullable
    Value returned;

    @Nullable
    Items yielded;

    /** Inside an f-string's field, where Python before 3.12 allows no further string in the same quotes. */
    boolean inField;

    Activation(LocalModule module, Code code, Scope home) {
        this.module = module;
        this.code = code;
        this.home = home;
        this.scope = home;
    }
}
