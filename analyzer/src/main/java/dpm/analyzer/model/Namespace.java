package dpm.analyzer.model;

import org.jspecify.annotations.Nullable;

/** The catalog and schema chosen by {@code USE}; null where none was. An unknown one holds a placeholder. */
public record Namespace(@Nullable String catalog, @Nullable String schema) {
    public static final Namespace NONE = new Namespace(null, null);

    public boolean isSet() {
        return catalog != null || schema != null;
    }
}
