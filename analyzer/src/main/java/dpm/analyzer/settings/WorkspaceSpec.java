package dpm.analyzer.settings;

import dpm.analyzer.model.Fact;
import dpm.analyzer.model.Mode;
import dpm.analyzer.model.Span;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline's specification, as a workspace reports it.
 *
 * @param schema its {@code schema}, or else its {@code target}
 * @param sparkConf the {@code spark_conf} of its clusters, merged
 * @param defaultCatalog the workspace's default catalog; null when unknown
 */
public record WorkspaceSpec(
        String pipelineId,
        String name,
        Mode mode,
        @Nullable String catalog,
        @Nullable String schema,
        Map<String, String> configuration,
        Map<String, String> sparkConf,
        @Nullable String defaultCatalog) {
    /** Its settings, given the sources that were fetched and a gap for each that was not. */
    public PipelineSettings settings(
            Span declaredAt, List<String> sources, List<String> importRoots, List<Fact> gaps, Options options) {
        throw new UnsupportedOperationException();
    }
}
