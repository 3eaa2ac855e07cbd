package dpm.analyzer.lineage;

import dpm.analyzer.model.Name;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A table's full name. A catalog or schema that is not known is null. */
public record TableName(@Nullable String catalog, @Nullable String schema, String table) {
    /** Fills in what a name of up to three parts leaves out. */
    static TableName complete(Name name, @Nullable String catalog, @Nullable String schema) {
        int size = name.size();
        return new TableName(
                size > 2 ? String.join(".", name.parts().subList(0, size - 2)) : catalog,
                size > 1 ? name.parts().get(size - 2) : schema,
                name.last());
    }

    public boolean isKnown() {
        return catalog != null && schema != null;
    }

    public String key() {
        return toString().toLowerCase(Locale.ROOT);
    }

    /** Whether some choice of the unknown parts makes the two the same table. */
    boolean mayBe(TableName other) {
        return table.equalsIgnoreCase(other.table) && agree(catalog, other.catalog) && agree(schema, other.schema);
    }

    private static boolean agree(@Nullable String one, @Nullable String other) {
        return one == null || other == null || one.equalsIgnoreCase(other);
    }

    @Override
    public String toString() {
        return describe("?", "?");
    }

    /** The full name, with the given words in place of the unknown parts. */
    public String describe(String unknownCatalog, String unknownSchema) {
        return (catalog == null ? unknownCatalog : show(catalog)) + "."
                + (schema == null ? unknownSchema : show(schema)) + "." + show(table);
    }

    private static String show(String part) {
        return part.contains("${") ? part : Name.quote(part);
    }
}
