package dpm.migration;

import static org.assertj.core.api.Assertions.assertThat;

import dpm.migration.journal.Run;
import dpm.sandbox.SimulatedPipeline;

/** What must hold of a {@link Scenario} whenever a command has ended. */
final class Invariants {
    private Invariants() {}

    static void assertNothingIsHeldUnreported(Rig rig, Run run) {
        String reported = String.join("\n", run.leftovers());
        rig.sandbox.snapshot().path("jobs").properties().forEach(job -> {
            // Job 9 was paused from the start.
            if (!job.getKey().equals("9")
                    && rig.sandbox.job(Long.parseLong(job.getKey())).isPaused()) {
                assertThat(reported).as(rig::timeline).contains("(" + job.getKey() + ") is paused");
            }
        });
        if (rig.pipeline.hasFlag()) {
            assertThat(reported).as(rig::timeline).contains(SimulatedPipeline.FLAG);
        }
        if (rig.pipeline.spec().path("configuration").has(SimulatedPipeline.HINTS)) {
            assertThat(reported).as(rig::timeline).contains(SimulatedPipeline.HINTS);
        }
        assertThat(run.state().isFinished() ? reported : "").as(rig::timeline).isEmpty();
    }
}
