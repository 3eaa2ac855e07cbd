package dpm.web.rollout;

import dpm.migration.plan.BatchPlan;
import dpm.migration.plan.Plan;
import dpm.migration.plan.Waiver;
import dpm.web.estate.Digest;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The plans for the pipelines that somebody chose, and what they must say to have them executed. */
public record Proposal(Request request, BatchPlan batch) {
    /** What to plan. */
    public record Request(List<String> pipelineIds, Set<Waiver> waivers, boolean skipFirstUpdate) {
        public Request waiving(Waiver waiver) {
            Set<Waiver> more = EnumSet.of(waiver);
            more.addAll(waivers);
            return new Request(pipelineIds, more, skipFirstUpdate);
        }
    }

    /** Ties a confirmation to the plans that were shown. */
    public String digest() {
        return Digest.of(batch.plans().stream().map(Plan::digest).toList());
    }

    /** What has to be typed. */
    public String phrase() {
        List<Plan> executable = batch.executable();
        return executable.size() == 1 ? executable.get(0).name() : "migrate " + executable.size() + " pipelines";
    }
}
