package dpm.migration.run;

import dpm.migration.journal.Run;
import dpm.migration.plan.Plan;
import org.jspecify.annotations.Nullable;

/**
 * What became of one plan of a batch.
 *
 * @param run null if it was not started
 * @param message the run's message, or why it was not started
 */
public record Outcome(Plan plan, @Nullable Run run, String message) {
    /** Whether the pipeline is now in the default mode, with nothing left of its migration. */
    public boolean succeeded() {
        return run == null ? plan.status() == Plan.Status.NOTHING_TO_DO : run.state() == Run.State.MIGRATED;
    }
}
