package dpm.analyzer.lineage;

import dpm.analyzer.model.Name;
import org.jspecify.annotations.Nullable;

/**
 * What a read reads in one mode.
 *
 * @param table null for what has no published name
 * @param dataset the pipeline's own dataset, if the read is a dependency on one
 */
public record Meaning(
        Kind kind,
        Name name,
        @Nullable TableName table,
        @Nullable Dataset dataset) {
    /** What sort of thing it is. */
    public enum Kind {
        DATASET,
        TABLE,
        SPARK_VIEW,
        /** A dataset of the pipeline that none of its sources defines. */
        UNDEFINED,
        /** The name could not be computed. */
        UNKNOWN
    }

    @Override
    public String toString() {
        if (table != null) {
            return table.toString();
        }
        return switch (kind) {
            case SPARK_VIEW -> name.plain() + " (Spark view)";
            case UNDEFINED -> name.plain() + " (not found)";
            case UNKNOWN -> "?";
            case DATASET, TABLE -> name.plain();
        };
    }
}
