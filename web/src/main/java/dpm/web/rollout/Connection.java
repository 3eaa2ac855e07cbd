package dpm.web.rollout;

import dpm.analyzer.model.Mode;
import dpm.migration.deployed.Concurrently;
import dpm.migration.journal.Journal;
import dpm.migration.workspace.Pipeline;
import dpm.migration.workspace.Workspace;
import dpm.migration.workspace.WorkspaceException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The workspace, if one is configured, and the journal that the command line uses too.
 *
 * @param absence why there is no workspace, and how to configure one
 * @param sparkCatalog null for the workspace's default catalog
 */
public record Connection(
        @Nullable Workspace workspace,
        String absence,
        Journal journal,
        @Nullable String sparkCatalog) {
    private static final int READS_AT_ONCE = 16;

    public Workspace require() {
        if (workspace == null) {
            throw new WorkspaceException(WorkspaceException.Kind.NOT_CONFIGURED, absence);
        }
        return workspace;
    }

    /** Empty without a workspace. */
    public String host() {
        return workspace == null ? "" : workspace.host();
    }

    /** The mode of each of these pipelines that the workspace has, and lets the user see. */
    public Map<String, Mode> modes(Set<String> pipelineIds) {
        if (workspace == null) {
            return Map.of();
        }
        return Concurrently.map(List.copyOf(pipelineIds), READS_AT_ONCE, this::read).stream()
                .flatMap(Optional::stream)
                .collect(Collectors.toMap(Pipeline::id, Pipeline::mode));
    }

    private Optional<Pipeline> read(String id) {
        return require().find(Workspace.pipelinePath(id), Map.of()).map(json -> new Pipeline(id, json));
    }
}
