package dpm.migration;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dpm.migration.deployed.Concurrently;
import dpm.migration.journal.Run;
import dpm.sandbox.Request;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Kills a run before and after every request that writes. */
class InterruptionTest extends RigTest {
    private static final int AT_ONCE = 4;

    @ParameterizedTest
    @EnumSource
    void theSameCommandLeavesTheWorkspaceAsAnUndisturbedRunDoes(Scenario scenario) {
        int writes = runUndisturbed(scenario);
        JsonNode undisturbed = sandbox.snapshot();
        int updates = pipeline.updates().size();

        killAtEveryWrite(scenario, writes, killed -> {
            killed.assertEnded(scenario.migrate(killed), scenario.ending());
            assertThat(killed.sandbox.snapshot()).as(killed::timeline).isEqualTo(undisturbed);
            assertThat(killed.journal.runs()).hasSize(1);
            if (!killed.pipeline.spec().path("continuous").asBoolean()) {
                assertThat(killed.pipeline.updates()).as(killed::timeline).hasSize(updates);
            }
        });
    }

    @ParameterizedTest
    @EnumSource
    void abortRestoresAllButTheMode(Scenario scenario) {
        JsonNode legacy = scenario.expected(false);
        JsonNode migrated = scenario.expected(true);

        killAtEveryWrite(scenario, runUndisturbed(scenario), killed -> {
            Run run = killed.abort();
            killed.assertEnded(run, Run.State.ABORTED);
            assertThat(run.leftovers()).isEmpty();
            killed.sandbox.advance(20);
            assertThat(killed.sandbox.snapshot())
                    .as(killed::timeline)
                    .isEqualTo(run.message().contains("still in the legacy mode") ? legacy : migrated);
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"SCHEDULED", "CONTINUOUS"})
    void anAbortThatIsKilledIsFinishedByAnother(Scenario scenario) {
        scenario.setUp(sandbox);
        rig.kill(Rig.SETS_FLAG, true, () -> scenario.migrate(rig));
        int before = sandbox.writes().size();
        rig.abort();

        atEveryWrite(sandbox.writes().size() - before, (killed, write, after) -> {
            scenario.setUp(killed.sandbox);
            killed.kill(Rig.SETS_FLAG, true, () -> scenario.migrate(killed));
            killed.kill(Rig.nth(write, Request::isWrite), after, killed::abort);
            killed.assertEnded(killed.abort(), Run.State.ABORTED);
            assertThat(killed.sandbox.snapshot())
                    .as(killed::timeline)
                    .isEqualTo(scenario.expected(killed.pipeline.isMigrated()));
        });
    }

    private int runUndisturbed(Scenario scenario) {
        scenario.setUp(sandbox);
        rig.assertEnded(scenario.migrate(rig), scenario.ending());
        return sandbox.writes().size();
    }

    private static void killAtEveryWrite(Scenario scenario, int writes, Consumer<Rig> afterwards) {
        atEveryWrite(writes, (killed, write, after) -> {
            scenario.setUp(killed.sandbox);
            killed.kill(Rig.nth(write, Request::isWrite), after, () -> scenario.migrate(killed));
            Run run = killed.latest();
            assertThat(run.state()).isEqualTo(Run.State.INTERRUPTED);
            Invariants.assertNothingIsHeldUnreported(killed, run);
            afterwards.accept(killed);
        });
    }

    private interface Trial {
        void run(Rig rig, int write, boolean after);
    }

    private static void atEveryWrite(int writes, Trial trial) {
        assertThat(writes).isGreaterThan(1);
        List<Integer> points = IntStream.range(0, 2 * writes).boxed().toList();
        Concurrently.map(points, AT_ONCE, point -> {
            try (Rig fresh = newRig()) {
                trial.run(fresh, point / 2 + 1, point % 2 == 1);
                return point;
            }
        });
    }
}
