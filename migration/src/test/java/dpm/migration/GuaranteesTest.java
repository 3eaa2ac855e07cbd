package dpm.migration;

import static dpm.migration.Rig.ID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dpm.migration.journal.Event;
import dpm.migration.journal.Journal;
import dpm.migration.journal.Run;
import dpm.migration.plan.Plan;
import dpm.migration.plan.PlanOptions;
import dpm.migration.run.RefusedException;
import dpm.migration.run.RunOptions;
import dpm.sandbox.Fault;
import dpm.sandbox.MigrationFailure;
import dpm.sandbox.Request;
import dpm.sandbox.Sandbox;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The six guarantees of docs/migration.md, in order. {@link InterruptionTest} and {@link ChaosTest} add to 4 and 5. */
class GuaranteesTest extends RigTest {
    @ParameterizedTest
    @EnumSource
    void planningWritesNothing(Scenario scenario) {
        scenario.setUp(sandbox);
        rig.plan();
        rig.migrator().planAllReady(PlanOptions.DEFAULTS);
        assertThat(sandbox.requests()).isNotEmpty().noneMatch(Request::isWrite);
    }

    @ParameterizedTest
    @EnumSource
    void noRequestRefreshesInFullResetsOrDeletes(Scenario scenario) {
        scenario.setUp(sandbox);
        scenario.migrate(rig);
        assertThat(rig.writes()).isSubsetOf("PUT p1", "POST updates", "POST stop", "POST update", "POST cancel");
        assertThat(sandbox.writes())
                .noneMatch(request -> request.body().has("fields_to_remove"))
                .filteredOn(request -> request.is("POST", "/updates"))
                .allMatch(request -> request.body().isEmpty());
    }

    @Test
    void settingsAndJobsComeOutAsTheyWentIn() {
        Scenario.SCHEDULED.setUp(sandbox);
        sandbox.job(3).startsPipeline(ID).continuous();
        List<JsonNode> jobs = jobSettings();

        rig.assertEnded(rig.migrate(), Run.State.MIGRATED);

        assertThat(jobSettings()).isEqualTo(jobs);
        assertThat(sandbox.snapshot().at("/pipelines/p1").<JsonNode>deepCopy().path("spec"))
                .isEqualTo(Scenario.SCHEDULED.expected(true).at("/pipelines/p1/spec"));
        assertThat(sandbox.writes())
                .noneMatch(request -> request.body().path("job_id").asLong() == 9)
                .filteredOn(request -> request.is("PUT", ID))
                .hasSize(2)
                .allMatch(request -> Stream.of("expected_last_modified", "run_as", "parameters")
                        .allMatch(request.body()::has));
    }

    private List<JsonNode> jobSettings() {
        return Stream.of(1, 2, 3, 9).map(id -> sandbox.job(id).settings()).toList();
    }

    @Test
    void ownershipIsNeverMadeIntoARunAs() {
        rig.migrate();
        assertThat(sandbox.writes())
                .isNotEmpty()
                .noneMatch(request -> request.body().has("run_as"));
    }

    @ParameterizedTest
    @EnumSource(names = {"CONTINUOUS", "CONTINUOUS_JOB", "NEEDS_HINTS"})
    void eachChangeIsJournalledBeforeItIsSent(Scenario scenario) {
        scenario.setUp(sandbox);
        List<Event> lastBeforeWrite = new CopyOnWriteArrayList<>();
        try (Journal reader = Journal.open(rig.stateDir)) {
            sandbox.before(request -> {
                if (request.isWrite()) {
                    List<Event> events = reader.events(1, 0);
                    lastBeforeWrite.add(events.get(events.size() - 1));
                }
                return Fault.NONE;
            });
            scenario.migrate(rig);
        }
        assertThat(lastBeforeWrite)
                .hasSameSizeAs(sandbox.writes())
                .doesNotHaveDuplicates()
                .allMatch(event -> event.kind() == Event.Kind.CHANGE);
    }

    @Test
    void aLockCoversOnePipelineOfOneWorkspace() {
        Plan plan = rig.plan();
        try (var lock = rig.journal.lockPipeline(rig.host(), ID).orElseThrow()) {
            assertThat(lock).isNotNull();
            assertThatThrownBy(() -> rig.migrator().execute(plan, RunOptions.DEFAULTS))
                    .isInstanceOf(RefusedException.class)
                    .hasMessageContaining("locked");
            assertThatThrownBy(rig::abort).hasMessageContaining("locked");
            try (Rig other = new Rig(rig.stateDir)) {
                other.assertEnded(other.migrate(), Run.State.MIGRATED);
            }
        }
        assertThat(sandbox.writes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 500, 503, 504})
    void aWriteWhoseReplyIsLostIsNotRepeated(int status) {
        sandbox.job(1).startsPipeline(ID).scheduled();
        sandbox.after(request -> request.isWrite() ? new Fault(status) : Fault.NONE);
        rig.assertEnded(rig.migrate(), Run.State.MIGRATED);
        assertThat(rig.writes()).hasSize(6);
        assertThat(pipeline.updates()).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 429, 502})
    void aRequestThatWasTurnedAwayIsRepeated(int status) {
        sandbox.job(1).startsPipeline(ID).scheduled();
        AtomicInteger requests = new AtomicInteger();
        sandbox.before(request -> requests.incrementAndGet() % 3 == 0 ? new Fault(status) : Fault.NONE);
        rig.assertEnded(rig.migrate(), Run.State.MIGRATED);
        assertThat(pipeline.updates()).hasSize(3);
        assertThat(rig.timeline()).contains("Waiting for update");
    }

    @Test
    void noTokenReachesTheJournalOrAMessage() throws IOException {
        String theirs = "dapi" + "0".repeat(32);
        pipeline.configuration("theirs", theirs)
                .configuration("careless", Sandbox.TOKEN)
                .failMigration(MigrationFailure.DRY_RUN_FAILED, "Bearer " + Sandbox.TOKEN + " was refused.", 1);

        Run run = rig.migrate();

        assertThat(run.message()).contains("Bearer *** was refused");
        assertThat(pipeline.spec().at("/configuration/careless").asText()).isEqualTo(Sandbox.TOKEN);
        try (Stream<Path> files = Files.walk(rig.stateDir)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).doesNotContain(Sandbox.TOKEN, theirs);
            }
        }
    }
}
