package dpm.migration.plan;

import dpm.analyzer.engine.Scan;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about a plan.
 *
 * @param sparkCatalog null for the workspace's default catalog
 * @param local scans of local sources; a pipeline in them that is linked by its id is compared with the deployed code
 */
public record PlanOptions(
        @Nullable String sparkCatalog, Set<Waiver> waivers, boolean skipFirstUpdate, List<Scan> local) {
    public static final PlanOptions DEFAULTS = new PlanOptions(null, Set.of(), false, List.of());
}
