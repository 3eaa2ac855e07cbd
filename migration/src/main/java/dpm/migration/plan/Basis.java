package dpm.migration.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a plan was made from, and so what its run is bound to. It is stored in the journal.
 *
 * @param settings a digest of the pipeline's settings
 * @param sources a digest of its sources and the modules they import
 * @param givenCatalog the Spark catalog that the user named, if any
 * @param sparkCatalog the one that was used; null if it is unknown
 * @param publishes its tables as {@code catalog.schema.table}, in lower case
 * @param reads the tables it reads, likewise
 */
public record Basis(
        String settings,
        String sources,
        @Nullable String givenCatalog,
        @Nullable String sparkCatalog,
        List<String> publishes,
        List<String> reads) {}
