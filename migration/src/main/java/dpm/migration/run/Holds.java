package dpm.migration.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dpm.migration.journal.Hold;
import dpm.migration.journal.Lock;
import dpm.migration.plan.Job;
import dpm.migration.plan.Triggers;
import dpm.migration.workspace.WorkspaceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Pauses jobs and resumes them. Several runs can hold one job, and the last to let go resumes it. */
final class Holds {
    /** Writes that the workspace accepted, and that a read did not show. */
    private static final int MOST_IGNORED = 3;

    private final Context run;

    Holds(Context run) {
        this.run = run;
    }

    void pauseAll() {
        for (Job job : run.state.jobs) {
            Lock lock = lock(job.id());
            try (lock) {
                pause(job);
            } catch (WorkspaceException e) {
                if (!e.isRefusal()) {
                    throw e;
                }
                // A 403 can also be an expired token, which this read tells and which is no fault of the job.
                run.read();
                throw Failure.stop(
                        "Job " + job.label() + " cannot be paused: " + e.getMessage(),
                        "Get CAN MANAGE on the job, or have its owner pause it, and migrate again");
            }
        }
    }

    private void pause(Job job) {
        Sender sender = new Sender(run);
        Triggers sentFrom = null;
        int ignored = 0;
        for (Optional<Triggers> read = read(job.id()); read.isPresent(); read = read(job.id())) {
            Triggers now = read.get();
            if (sentFrom != null && !now.paused().equals(sentFrom.paused())) {
                warnOfChange(job.label(), sentFrom);
            }
            boolean damaged = sentFrom != null && now.count() != sentFrom.count();
            if (damaged || (ignored == MOST_IGNORED && !now.unpaused().isEmpty())) {
                throw Failure.stop(
                        "Job " + job.label() + " cannot be paused: the workspace did not save its triggers as sent",
                        "Pause the job by hand, migrate again, and resume it afterwards");
            }
            record(job, now);
            if (now.unpaused().isEmpty()) {
                return;
            }
            sentFrom = now;
            ignored += update(sender, "Pause job " + job.label(), job.id(), now, now.paused()) ? 1 : 0;
        }
    }

    /** Journals how the job is to be left: as it is now, but for what holds have paused. */
    private void record(Job job, Triggers now) {
        List<Hold> holds = run.journal.holdsOn(run.workspace.host(), job.id());
        Triggers before = holds.isEmpty()
                ? now
                : now.resumedLike(Triggers.parse(holds.get(0).triggers()), false);
        if (before.unpaused().isEmpty()) {
            return;
        }
        if (before.runsContinuously() && !job.continuous()) {
            throw Failure.stop(
                    "Job " + job.label() + " has become continuous since the plan was made", "Plan and migrate again");
        }
        String triggers = before.fields().toString();
        holds.forEach(hold -> run.journal.hold(new Hold(hold.runId(), job.id(), hold.jobName(), triggers)));
        run.journal.hold(new Hold(run.runId, job.id(), job.name().replaceAll("\\R", " "), triggers));
    }

    /** The held jobs that ran continuously. */
    List<Long> continuousJobs() {
        return run.journal.holds(run.runId).stream()
                .filter(hold -> Triggers.parse(hold.triggers()).runsContinuously())
                .map(Hold::jobId)
                .toList();
    }

    /** Goes on past a job that cannot be resumed, and then says so. */
    void releaseAll() {
        List<String> problems = new ArrayList<>();
        for (Hold hold : run.journal.holds(run.runId)) {
            String label = Job.label(hold.jobName(), hold.jobId());
            Lock lock = lock(hold.jobId());
            try (lock) {
                if (isHeldByOthers(hold.jobId())) {
                    run.note("Job " + label + " stays paused for the migration of another pipeline");
                } else {
                    resume(hold, label);
                }
                run.journal.release(hold);
            } catch (WorkspaceException | Stalled e) {
                if (e instanceof WorkspaceException failure && !failure.isRefusal()) {
                    throw e;
                }
                problems.add("Job " + label + " cannot be resumed: " + e.getMessage());
            }
        }
        if (!problems.isEmpty()) {
            throw new Stalled(String.join("; ", problems));
        }
    }

    boolean isHeldByOthers(long jobId) {
        return run.journal.holdsOn(run.workspace.host(), jobId).stream().anyMatch(hold -> hold.runId() != run.runId);
    }

    private void resume(Hold hold, String label) {
        // Another run may have added to the record since this one read it.
        Triggers before = Triggers.parse(
                run.journal.holdsOn(run.workspace.host(), hold.jobId()).get(0).triggers());
        Sender sender = new Sender(run);
        int ignored = 0;
        for (Optional<Triggers> read = read(hold.jobId()); read.isPresent(); read = read(hold.jobId())) {
            Triggers now = read.get();
            // If the workspace merges entries, leaving a status out does not remove it.
            Triggers wanted = now.resumedLike(before, ignored > 0);
            if (wanted.equals(now)) {
                if (!now.paused().equals(before.paused())) {
                    warnOfChange(label, before);
                }
                return;
            }
            if (ignored == MOST_IGNORED) {
                throw new Stalled("the workspace did not save its triggers as sent");
            }
            ignored += update(sender, "Resume job " + label, hold.jobId(), now, wanted) ? 1 : 0;
        }
    }

    private void warnOfChange(String label, Triggers before) {
        run.warn("The triggers of job " + label + " changed during the migration. They were: " + before.fields());
    }

    private static boolean update(Sender sender, String change, long jobId, Triggers now, Triggers wanted) {
        ObjectNode body = JsonNodeFactory.instance.objectNode().put("job_id", jobId);
        body.set("new_settings", now.changesTo(wanted));
        return sender.post(change, "/api/2.2/jobs/update", body).isPresent();
    }

    private Optional<Triggers> read(long jobId) {
        try {
            JsonNode job = run.workspace.get("/api/2.2/jobs/get", Map.of("job_id", Long.toString(jobId)));
            return Optional.of(Triggers.of(job.path("settings")));
        } catch (WorkspaceException e) {
            if (!JobRuns.isDeleted(e)) {
                throw e;
            }
            run.warn("Job " + jobId + " no longer exists");
            return Optional.empty();
        }
    }

    private Lock lock(long jobId) {
        Wait wait = new Wait(run);
        while (true) {
            Optional<Lock> lock = run.journal.lockJob(run.workspace.host(), jobId);
            if (lock.isPresent()) {
                return lock.get();
            }
            wait.poll("another migration to finish changing job " + jobId);
        }
    }
}
