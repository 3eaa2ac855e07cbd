package dpm.migration.run;

import dpm.analyzer.model.Mode;
import dpm.migration.journal.Event;
import dpm.migration.journal.Journal;
import dpm.migration.journal.Run;
import dpm.migration.journal.Step;
import dpm.migration.workspace.WorkspaceException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Drives one run to an end: takes the steps, and responds to whatever stops them. */
final class Migration {
    private final Context run;
    private final Checkpoint state;
    private final OurUpdate update;
    private final Steps steps;
    private final Restore restore;

    Migration(Context run) {
        this.run = run;
        this.state = run.state;
        Holds holds = new Holds(run);
        Activity activity = new Activity(run);
        update = new OurUpdate(run, activity);
        Release release = new Release(run, holds, activity, update);
        steps = new Steps(run, holds, activity, update, release);
        restore = new Restore(run, activity, update, release);
    }

    void drive() {
        try {
            boolean goesOn = true;
            while (goesOn) {
                goesOn = state.failure == null ? takeSteps() : respond(state.failure);
            }
        } catch (RuntimeException e) {
            leaveResumable(state.failure, e);
        }
    }

    /** {@code force} goes on after a failed rollback. */
    void abort(boolean force) {
        Failure abort = new Failure(Failure.Kind.ABORT, "The run was aborted", "");
        if (force) {
            state.beforeFlag = null;
        }
        state.failure = abort;
        run.save();
        run.note("Aborting: restoring what this run changed");
        drive();
    }

    /** True if a failure is left to respond to. */
    private boolean takeSteps() {
        try {
            steps.runToEnd();
            run.end(Run.State.MIGRATED, "Migrated to the default publishing mode", "", true);
            return false;
        } catch (Failure.Stop e) {
            return fail(e.failure);
        } catch (RuntimeException e) {
            if (isInterrupt(e)) {
                throw e;
            }
            if (e instanceof WorkspaceException refusal && refusal.isRefusal() && state.step.isBefore(Step.CONFIRM)) {
                // If this read fails too, the cause is the connection, and the run is worth resuming.
                run.read();
                return fail(refused(refusal));
            }
            if (state.isPastNoReturn()) {
                throw e;
            }
            // Not journalled as the run's failure: if restoring is impossible now, the same command goes on later.
            Failure passing = new Failure(Failure.Kind.OTHER, describe(e), "Migrate again when the cause is gone");
            run.say(Event.Kind.FAILURE, passing.reason());
            try {
                return respond(passing);
            } catch (RuntimeException again) {
                leaveResumable(passing, again);
                return false;
            }
        }
    }

    private static Failure refused(WorkspaceException refusal) {
        return new Failure(
                Failure.Kind.OTHER,
                "The workspace refused a request: " + refusal.getMessage(),
                refusal.kind() == WorkspaceException.Kind.DENIED
                        ? "Get CAN MANAGE on the pipeline and its jobs, and migrate again"
                        : "Correct what the message names, and migrate again");
    }

    private boolean fail(Failure failure) {
        state.failure = failure;
        run.save();
        run.say(Event.Kind.FAILURE, failure.reason());
        return true;
    }

    /** True if the run goes on. */
    private boolean respond(Failure failure) {
        if (failure.kind() == Failure.Kind.FAILED_ROLLBACK) {
            run.end(
                    Run.State.ROLLBACK_FAILED,
                    "Databricks could not undo a failed migration, so nothing more was changed. " + failure.reason(),
                    failure.remedy() + ". Once they have repaired it, run `dpm abort " + run.pipelineId + " --force`",
                    false);
            return false;
        }
        if (state.step == Step.SAVE) {
            endRestored(failure, Mode.LEGACY);
            return false;
        }
        if (restore.releaseJobsIfDeleted()) {
            run.end(Run.State.ABORTED, "The pipeline no longer exists, and its jobs are resumed", "", false);
            return false;
        }
        Mode mode;
        try {
            update.failIfRollbackFailed();
            mode = restore.settle();
            update.failIfRollbackFailed();
        } catch (Failure.Stop e) {
            return fail(e.failure);
        }
        if (failure.kind() == Failure.Kind.NEEDS_HINTS && !state.hintsTried && mode == Mode.LEGACY) {
            startOverWithHints();
            return true;
        }
        mode = restore.putSettingsBack();
        if (mode == Mode.DEFAULT && failure.kind() != Failure.Kind.ABORT) {
            keepJobsPaused(failure);
        } else {
            restore.handBack();
            endRestored(failure, mode);
        }
        return false;
    }

    private void startOverWithHints() {
        run.note("Databricks needs migration hints: an update in the legacy mode records them, then the migration is"
                + " tried once more");
        new Settings(run).swapFlagForHints();
        state.hintsTried = true;
        state.proven = false;
        state.skipsFirstUpdate = false;
        state.beforeFlag = null;
        state.attempt = null;
        state.failure = null;
        state.step = Step.PAUSE;
        run.save();
    }

    private void keepJobsPaused(Failure failure) {
        restore.stopIfItDidNotRunByItself();
        // Resuming tries another update, which is what a correction needs.
        state.failure = null;
        state.step = Step.MIGRATE;
        state.beforeFlag = Objects.requireNonNullElse(state.beforeFlag, "");
        run.end(
                Run.State.UPDATE_FAILED,
                failure.sentence()
                        + " The pipeline is now in the default publishing mode all the same, so its jobs stay paused",
                "Correct the cause. Then `dpm migrate " + run.pipelineId + " --execute` runs an update and resumes the"
                        + " jobs; `dpm abort " + run.pipelineId + "` only resumes them",
                true);
    }

    private void endRestored(Failure failure, Mode mode) {
        String outcome = mode == Mode.LEGACY
                ? "The pipeline is still in the legacy mode, and what the run changed is restored"
                : "The pipeline is in the default publishing mode, which cannot be undone; the rest is restored";
        boolean aborted = failure.kind() == Failure.Kind.ABORT;
        run.end(
                aborted ? Run.State.ABORTED : Run.State.FAILED,
                failure.sentence() + " " + outcome,
                failure.remedy(),
                mode == Mode.DEFAULT);
    }

    private void leaveResumable(@Nullable Failure failure, RuntimeException cause) {
        String message = failure == null || failure.reason().equals(describe(cause))
                ? describe(cause)
                : failure.sentence() + " Restoring is not finished: " + describe(cause);
        String remedy = state.failure == null
                ? Journal.howToGoOn(run.pipelineId)
                : "Finish restoring with `dpm abort " + run.pipelineId + "`";
        run.end(Run.State.INTERRUPTED, message, remedy, !state.step.isBefore(Step.REMOVE_FLAG));
    }

    private static boolean isInterrupt(RuntimeException e) {
        return Thread.currentThread().isInterrupted()
                || (e instanceof WorkspaceException failure && failure.kind() == WorkspaceException.Kind.INTERRUPTED);
    }

    private static String describe(RuntimeException e) {
        boolean expected = e instanceof WorkspaceException || e instanceof Stalled || e instanceof Failure.Stop;
        return expected ? String.valueOf(e.getMessage()) : "Unexpected failure: " + e;
    }
}
