package dpm.migration.plan;

import dpm.migration.workspace.WorkspaceException;
import java.util.List;
import java.util.Map;

/**
 * The plans of several pipelines.
 *
 * @param plans producers before their consumers
 * @param producers by pipeline id, the earlier pipelines of the batch whose tables it reads
 * @param leftOut those that were not chosen as ready
 * @param unreadable those for which no plan could be made
 */
public record BatchPlan(
        List<Plan> plans,
        Map<String, List<String>> producers,
        List<LeftOut> leftOut,
        List<Unreadable> unreadable,
        List<String> warnings) {
    /** A pipeline that is not part of the batch, and why. */
    public record LeftOut(String pipelineId, String name, String reason) {}

    /** A pipeline that could not be read. Its name is its id where unknown. */
    public record Unreadable(String pipelineId, String name, WorkspaceException failure) {}

    public List<Plan> executable() {
        return plans.stream().filter(Plan::isExecutable).toList();
    }
}
