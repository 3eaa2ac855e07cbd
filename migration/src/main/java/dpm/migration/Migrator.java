package dpm.migration;

import dpm.migration.journal.Journal;
import dpm.migration.journal.Run;
import dpm.migration.plan.BatchPlan;
import dpm.migration.plan.Plan;
import dpm.migration.plan.PlanOptions;
import dpm.migration.run.Outcome;
import dpm.migration.run.RunOptions;
import dpm.migration.workspace.Workspace;
import java.util.List;

/**
 * Plans, runs and aborts migrations, for the command line and the web app alike. Any thread may call it. Executing
 * blocks until the run ends; interrupting the thread leaves the run resumable.
 */
public final class Migrator {
    private final Workspace workspace;
    private final Journal journal;

    public Migrator(Workspace workspace, Journal journal) {
        this.workspace = workspace;
        this.journal = journal;
    }

    /** Only reads. Throws {@link dpm.migration.workspace.WorkspaceException} if the pipeline cannot be read. */
    public Plan plan(String pipelineId, PlanOptions options) {
        throw new UnsupportedOperationException(workspace.host() + journal);
    }

    /** Only reads, and lists the workspace's jobs once. */
    public BatchPlan plan(List<String> pipelineIds, PlanOptions options) {
        throw new UnsupportedOperationException();
    }

    /** Plans every pipeline that is ready and in use, and every unfinished run. */
    public BatchPlan planAllReady(PlanOptions options) {
        throw new UnsupportedOperationException();
    }

    /**
     * Runs the plan, or resumes the pipeline's unfinished run. A failed migration is a result, not an exception. Throws
     * {@link dpm.migration.run.RefusedException} if the plan is not executable or the pipeline is locked.
     */
    public Run execute(Plan plan, RunOptions options) {
        throw new UnsupportedOperationException();
    }

    /** Gives an outcome for each plan, in the batch's order. */
    public List<Outcome> execute(BatchPlan batch, RunOptions options) {
        throw new UnsupportedOperationException();
    }

    /**
     * Gives up the unfinished run and restores what it changed; after a failed rollback, only with {@code force}. Throws
     * {@link dpm.migration.run.RefusedException} if there is no such run or the pipeline is locked.
     */
    public Run abort(String pipelineId, boolean force, RunOptions options) {
        throw new UnsupportedOperationException();
    }
}
