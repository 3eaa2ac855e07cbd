package dpm.analyzer.settings;

import dpm.analyzer.model.Mode;
import dpm.analyzer.model.trace.Trace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user says beside the settings files.
 *
 * @param common the values for all pipelines
 * @param environment for {@code BUNDLE_VAR_x} and {@code TF_VAR_x}
 * @param migrated each {@code NAME} or {@code NAME@TARGET}; an empty string stands for all
 * @param supplied by pipeline id, what was entered for that pipeline alone
 * @param workspaceModes by {@code pipeline_id}, the mode that a linked workspace reports
 * @param traces beside those that {@code dpm.yml} lists
 */
public record ScanOptions(
        Supplied common,
        Map<String, String> variables,
        Map<String, String> environment,
        @Nullable String target,
        List<String> migrated,
        Map<String, Supplied> supplied,
        Map<String, Mode> workspaceModes,
        List<Trace> traces) {
    public static final ScanOptions NONE =
            new ScanOptions(Supplied.NOTHING, Map.of(), Map.of(), null, List.of(), Map.of(), Map.of(), List.of());

    public static ScanOptions of(Supplied common) {
        return new ScanOptions(common, Map.of(), Map.of(), null, List.of(), Map.of(), Map.of(), List.of());
    }

    /** For deployed code, of which the workspace tells the rest. */
    public static ScanOptions ofSparkCatalog(@Nullable String sparkCatalog) {
        return of(new Supplied(null, null, sparkCatalog, Map.of()));
    }

    public @Nullable String sparkCatalog() {
        return common.sparkCatalog();
    }

    public ScanOptions withVariables(Map<String, String> variables, Map<String, String> environment) {
        return new ScanOptions(common, variables, environment, target, migrated, supplied, workspaceModes, traces);
    }

    public ScanOptions withSelection(@Nullable String target, List<String> migrated) {
        return new ScanOptions(common, variables, environment, target, migrated, supplied, workspaceModes, traces);
    }

    public ScanOptions withSupplied(Map<String, Supplied> supplied) {
        return new ScanOptions(common, variables, environment, target, migrated, supplied, workspaceModes, traces);
    }

    public ScanOptions withWorkspaceModes(Map<String, Mode> workspaceModes) {
        return new ScanOptions(common, variables, environment, target, migrated, supplied, workspaceModes, traces);
    }

    public ScanOptions withTraces(List<Trace> traces) {
        return new ScanOptions(common, variables, environment, target, migrated, supplied, workspaceModes, traces);
    }

    /** Fills unknown settings. It never replaces a known value. */
    public record Supplied(
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String sparkCatalog,
            Map<String, String> conf) {
        public static final Supplied NOTHING = new Supplied(null, null, null, Map.of());

        /** These values, and the other's where one is missing. */
        public Supplied over(Supplied other) {
            Map<String, String> both = new LinkedHashMap<>(other.conf);
            both.putAll(conf);
            return new Supplied(
                    first(catalog, other.catalog),
                    first(schema, other.schema),
                    first(sparkCatalog, other.sparkCatalog),
                    both);
        }
    }

    /** An empty flag, as from an unset shell variable, gives nothing. */
    static @Nullable String first(@Nullable String preferred, @Nullable String other) {
        return preferred != null && !preferred.isBlank() ? preferred : other != null && !other.isBlank() ? other : null;
    }
}
