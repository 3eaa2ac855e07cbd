package dpm.migration;

import static dpm.migration.Rig.ID;
import static dpm.migration.Rig.SETS_FLAG;
import static dpm.migration.journal.Run.State.MIGRATED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dpm.migration.journal.Run;
import dpm.migration.plan.PlanOptions;
import dpm.migration.plan.Waiver;
import dpm.migration.run.RunOptions;
import dpm.sandbox.Fault;
import dpm.sandbox.MigrationFailure;
import dpm.sandbox.Request;
import dpm.sandbox.SimulatedJob;
import dpm.sandbox.SimulatedPipeline;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Migrations that succeed. */
class SequenceTest extends RigTest {
    private Run migrated(Waiver... waivers) {
        Run run = rig.migrate(waivers);
        rig.assertEnded(run, MIGRATED);
        assertThat(run.leftovers()).isEmpty();
        assertThat(pipeline.isMigrated()).isTrue();
        assertThat(pipeline.hasFlag()).isFalse();
        return run;
    }

    private List<String> states() {
        return pipeline.updates().stream()
                .map(update -> update.path("state").asText())
                .toList();
    }

    @Test
    void takesTheStepsInOrder() {
        sandbox.job(1).startsPipeline(ID).scheduled();

        Run run = migrated();

        assertThat(rig.writes())
                .containsExactly("POST update", "POST updates", "PUT p1", "POST updates", "PUT p1", "POST update");
        assertThat(rig.timeline()).containsSubsequence("To undo step 2 by hand", "/jobs/1", "Pause job");
        assertThat(run.warnings()).isEmpty();
        assertThat(run.followUps()).hasSize(5);
        assertThat(pipeline.spec().has("configuration")).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "COMPLETED, 59, false, 1",
        "COMPLETED, 61, false, 2",
        "COMPLETED, 61, true, 2",
        "FAILED, 1, true, 2",
        "CANCELED, 1, false, 2"
    })
    void skipsTheFirstUpdateOnlyAfterARecentRealSuccess(String outcome, int days, boolean validatedSince, int starts) {
        pipeline.lastUpdate(outcome, Duration.ofDays(days));
        if (validatedSince) {
            pipeline.pastValidation(Duration.ofHours(1));
        }
        rig.assertEnded(rig.migrate(new PlanOptions(null, Set.of(), true, List.of()), RunOptions.DEFAULTS), MIGRATED);
        assertThat(rig.writes()).filteredOn("POST updates"::equals).hasSize(starts);
    }

    @Test
    void migratesAPipelineThatNeverRan() {
        pipeline.neverUpdated();
        migrated();
        assertThat(states()).containsExactly("COMPLETED", "COMPLETED");
    }

    @Test
    void waitsForActiveAndQueuedRunsWithoutStoppingThem() {
        SimulatedJob job = sandbox.job(1)
                .startsPipeline(ID)
                .scheduled()
                .runsFor(6)
                .runNow()
                .runNow();
        sandbox.before(request -> request.is("POST", "/updates") && job.isRunning() ? Fault.status(400) : Fault.NONE);
        migrated();
        assertThat(states()).hasSize(5).containsOnly("COMPLETED");
        assertThat(rig.writes()).doesNotContain("POST stop", "POST cancel");
    }

    @Test
    void leavesARunningContinuousPipelineRunningWithoutAnExtraUpdate() {
        pipeline.continuous().startedByColleague();
        migrated();
        assertThat(rig.writes()).containsExactly("POST stop", "PUT p1", "PUT p1");
        assertThat(states()).last().isEqualTo("RUNNING");
    }

    @Test
    void handsAContinuousPipelineBackToItsContinuousJob() {
        pipeline.continuous();
        SimulatedJob job = sandbox.job(1).startsPipeline(ID).continuous();
        JsonNode before = job.settings();
        migrated();
        assertThat(job.settings()).isEqualTo(before);
        assertThat(pipeline.updates())
                .last()
                .returns("JOB_TASK", update -> update.path("cause").asText());
        assertThat(pipeline.isRunning()).isTrue();
    }

    @Test
    void cancelsAContinuousParent() {
        sandbox.job(1).startsPipeline(ID);
        SimulatedJob parent = sandbox.job(2).startsJob(1).otherTasks(1).continuous();
        migrated(Waiver.ALLOW_SHARED_JOBS);
        assertThat(rig.writes()).containsOnlyOnce("POST cancel");
        assertThat(parent.isRunning()).isTrue();
    }

    @Test
    void followsAutomaticRetries() {
        pipeline.failUpdates(2).flakyMigration(5);
        sandbox.unknowns(unknowns -> unknowns.pollsBeforeRetry = 4);
        migrated();
        assertThat(rig.writes()).containsExactly("POST updates", "PUT p1", "POST updates", "PUT p1");
    }

    @Test
    void anAdoptedFlagIsOffDuringTheFirstUpdate() {
        pipeline.configuration(SimulatedPipeline.FLAG, "true");
        migrated(Waiver.ADOPT_FLAG);
        assertThat(rig.writes()).containsExactly("PUT p1", "POST updates", "PUT p1", "POST updates", "PUT p1");
        assertThat(rig.timeline()).contains("Overridden by --adopt-flag");
    }

    @ParameterizedTest
    @EnumSource(names = {"MISSING_EXPECTED_PROPERTY", "MIGRATION_HINT_DOES_NOT_MATCH_EXPECTED"})
    void recoversWithHintsAndPutsTheSettingBack(MigrationFailure failure) {
        pipeline.continuous()
                .configuration(SimulatedPipeline.HINTS, "false")
                .needsHints(failure)
                .running();
        migrated();
        assertThat(pipeline.spec()
                        .path("configuration")
                        .path(SimulatedPipeline.HINTS)
                        .asText())
                .isEqualTo("false");
        assertThat(pipeline.isRunning()).isTrue();
    }

    @Test
    void waitsForSomeoneElsesUpdateThatGetsInFirstAndStartsNoOther() {
        sandbox.after(Rig.once(SETS_FLAG, pipeline::startedByColleague));
        migrated();
        assertThat(rig.writes()).containsExactly("POST updates", "PUT p1", "PUT p1");
    }

    @Test
    void aStartThatMeetsSomeoneElsesUpdateWaitsForIt() {
        sandbox.before(Rig.once(request -> request.is("POST", "/updates"), pipeline::startedByColleague));
        migrated();
        assertThat(states()).hasSize(4).containsOnly("COMPLETED");
    }

    @ParameterizedTest
    @ValueSource(ints = {409, 400})
    void keepsAColleaguesEditThatConflictsWithOurs(int status) {
        sandbox.unknowns(unknowns -> unknowns.conflictStatus = status);
        sandbox.before(Rig.once(
                Rig.nth(2, request -> request.is("PUT", ID)), () -> pipeline.configuration("owner", "finance")));
        migrated();
        assertThat(pipeline.spec().path("configuration").toString()).isEqualTo("{\"owner\":\"finance\"}");
    }

    @Test
    void keepsAColleaguesEditOfAPausedJobAlsoAfterARateLimit() {
        SimulatedJob job = sandbox.job(1).startsPipeline(ID).scheduled();
        var resume = Rig.nth(2, request -> request.is("POST", "/jobs/update"));
        sandbox.before(request -> {
            if (!resume.test(request)) {
                return Fault.NONE;
            }
            job.edit(settings -> settings.withObjectProperty("schedule").put("timezone_id", "Europe/Oslo"));
            return Fault.status(429);
        });
        assertThat(migrated().warnings()).singleElement().asString().contains("triggers of job");
        assertThat(job.settings().at("/schedule/timezone_id").asText()).isEqualTo("Europe/Oslo");
        assertThat(job.isPaused()).isFalse();
    }

    @Test
    void pausesAgainAJobThatADeployResumedOrGaveANewTrigger() {
        SimulatedJob job = sandbox.job(1).startsPipeline(ID).scheduled();
        sandbox.after(Rig.once(
                request -> request.is("POST", "/updates"), () -> job.scheduled().periodic()));
        sandbox.before(request -> SETS_FLAG.test(request) && !job.isPaused() ? Fault.status(403) : Fault.NONE);
        migrated();
        assertThat(job.settings().findValuesAsText("pause_status")).containsExactly("UNPAUSED", "UNPAUSED");
    }

    @Test
    void savesAPipelineThatSharesItsName() {
        sandbox.pipeline("p2").name("orders");
        migrated();
        assertThat(sandbox.writes().get(sandbox.writes().size() - 1).body().has("allow_duplicate_names"))
                .isTrue();
    }

    @Test
    void confirmsByTheSchemaWhenNoModeIsReported() {
        pipeline.reportsMode("PUBLISHING_MODE_UNSPECIFIED");
        sandbox.unknowns(unknowns -> unknowns.schemaAppearsWithMode = unknowns.modeChangesEarly = false);
        assertThat(migrated().warnings()).isEmpty();
    }

    @Test
    void reportsWhatChangedAfterThePointOfNoReturn() {
        pipeline.tables("daily").replacesTablesWhenMigrating();
        sandbox.after(
                Rig.once(SETS_FLAG, () -> pipeline.sql(Rig.CODE + " LIMIT 1").set("photon", "true")));
        assertThat(migrated().warnings())
                .satisfiesExactly(
                        warning -> assertThat(warning).contains("settings changed", "`photon`"),
                        warning -> assertThat(warning).contains("sources changed"),
                        warning -> assertThat(warning).contains("`main.sales.daily` has the id"));
    }

    @ParameterizedTest
    @ValueSource(ints = {403, 404})
    void needsNoOptionalEndpoint(int status) {
        sandbox.before(request -> isOptional(request) ? Fault.status(status) : Fault.NONE);
        migrated();
        assertThat(rig.timeline()).contains("were not compared");
    }

    private static boolean isOptional(Request request) {
        return !request.path().matches("/api/2\\../(pipelines|jobs|workspace)/.*");
    }
}
