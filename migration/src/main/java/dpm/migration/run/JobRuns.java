package dpm.migration.run;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dpm.migration.plan.Job;
import dpm.migration.workspace.WorkspaceException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The active and queued runs of jobs. */
final class JobRuns {
    private final Context run;
    private final Sender sender;
    private final Set<Long> cancelled = new HashSet<>();

    JobRuns(Context run) {
        this.run = run;
        this.sender = new Sender(run);
    }

    /** Databricks answers for a deleted job with 400 as well as with 404. */
    static boolean isDeleted(WorkspaceException e) {
        return e.status() == 404 || (e.status() == 400 && e.getMessage().contains("does not exist"));
    }

    List<Long> active(long jobId) {
        Map<String, String> query = Map.of("job_id", Long.toString(jobId), "active_only", "true");
        try {
            return run.workspace.list("/api/2.2/jobs/runs/list", query, "runs").stream()
                    .map(json -> json.path("run_id").asLong())
                    .toList();
        } catch (WorkspaceException e) {
            if (isDeleted(e)) {
                return List.of();
            }
            throw e;
        }
    }

    /** Asks once, unless the result was unclear. */
    void cancel(Job job, long runId) {
        if (cancelled.contains(runId)) {
            return;
        }
        try {
            sender.post(
                            "Cancel run " + runId + " of the continuous job " + job.label(),
                            "/api/2.2/jobs/runs/cancel",
                            JsonNodeFactory.instance.objectNode().put("run_id", runId))
                    .ifPresent(reply -> cancelled.add(runId));
        } catch (WorkspaceException e) {
            if (!e.isRefusal() || active(job.id()).contains(runId)) {
                throw e;
            }
        }
    }
}
