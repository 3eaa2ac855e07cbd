package dpm.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dpm.cli.Dpm;
import dpm.sandbox.Fault;
import dpm.sandbox.MigrationFailure;
import dpm.sandbox.Sandbox;
import dpm.sandbox.SimulatedFlow;
import dpm.sandbox.SimulatedPipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs and batches, also after they were interrupted. */
class RunBrowserTest extends WorkspaceBrowserTestBase {
    @Test
    void aBatchOutlivesAKillAndTheOverviewNamesItsPausedJobs() throws Exception {
        SimulatedPipeline first = ready("first").runsFor(FOREVER);
        ready("second").deployedByBundle();
        sandbox.job(1).name("Nightly").startsPipeline("first").scheduled();
        Process app = serveInAProcess();
        try {
            visit("/migrations/plan?id=first&id=second&waive=allow-bundle");
            confirm("migrate 2 pipelines");
            expect("#item-first", "Update in the legacy mode");
            expect("#item-second", "Queued");
            leave();
        } finally {
            app.destroyForcibly().waitFor();
        }

        serve();
        expect(".unfinished", "Nightly");
        follow("See the queue");
        expect("h1", "Interrupted");
        first.runsFor(1);
        follow("Resume the batch");
        confirm("migrate 2 pipelines");

        expect("#queue", "2 migrated");
        assertThat(page.url()).endsWith("/batches/1");
        assertThat(sandbox.job(1).isPaused()).isFalse();
        follow("Overview");
        expectNo(".unfinished");
    }

    private Process serveInAProcess() throws IOException {
        ProcessBuilder java = Dpm.process(command(".", "state"))
                .directory(shop.folder().toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        java.environment()
                .put("DATABRICKS_CONFIG_FILE", folder.resolve("profiles").toString());
        Process app = java.start();
        open(app.inputReader().readLine().substring("Open ".length()));
        return app;
    }

    @Test
    void aStoppedBatchCanDropItsQueue() throws Exception {
        ready("first").runsFor(FOREVER);
        ready("second");
        serve();
        visit("/migrations/plan?id=first&id=second");
        confirm("migrate 2 pipelines");
        expect("#item-first", "Update in the legacy mode");
        button("Stop…").click();
        button("Stop the batch").click();
        button("Drop the queue…").click();
        page.locator("#drop .danger").click();

        expect("#item-second", "Taken off the queue");
        expect("#item-first", "Interrupted");
    }

    @Test
    void aBatchShowsEachResultAndLeadsOnToTheRest() throws Exception {
        ready("a");
        ready("b").failMigration(MigrationFailure.PIPELINE_INCOMPATIBLE_WITH_DPM, "It cannot be moved", 1);
        ready("c");
        serve();
        visit("/migrations/plan?id=a&id=b&id=c");
        confirm("migrate 3 pipelines");

        expect("#queue", "1 migrated, 1 failed, 1 skipped");
        expect("#item-b", "It cannot be moved");
        expect("#item-c", "Not started, because b failed");
        assertThat(page.locator("main").innerText()).doesNotContain("--keep-going");
        follow("Plan the rest again");
        expect(".confirm label", "After a failure, skip only its consumers");
        confirm("migrate 2 pipelines");
        expect("#queue", "2 migrated");
    }

    @Test
    void anAbortThatTheWorkspaceCutsShortIsFinishedAndNotMigrated() throws Exception {
        SimulatedPipeline pipeline = interruptedInItsFirstUpdate();
        sandbox.before(request -> Fault.DROP);
        button("Abort…").click();
        button("Abort and restore").click();
        expect("#outcome", "choose Finish restoring");

        sandbox.clearHooks();
        String run = page.url();
        visit("/migrations/plan?id=p1");
        expect(".confirm", "This starts no migration");
        expect(".planned", "Nightly");
        page.navigate(run);
        button("Finish restoring").click();

        expect("h1", "Aborted");
        assertThat(pipeline.isMigrated()).isFalse();
        assertThat(sandbox.job(1).isPaused()).isFalse();
    }

    @Test
    void aRemedysCommandReachesThisJournalAndThisWorkspace() throws Exception {
        interruptedInItsFirstUpdate();
        String command = page.locator("#outcome code")
                .filter(new Locator.FilterOptions().setHasText("dpm abort"))
                .innerText();

        Dpm.Result result = dpm().run(
                        Stream.concat(Arrays.stream(command.split(" ")).skip(1), Stream.of("--poll-interval", "10ms"))
                                .toArray(String[]::new));

        assertThat(result.exit()).as(result.toString()).isZero();
        assertThat(sandbox.job(1).isPaused()).isFalse();
        expect("h1", "Aborted");
    }

    @Test
    void aRunIsResumedWithATokenThatWasRenewedInTheProfile() throws Exception {
        SimulatedPipeline pipeline = interruptedInItsFirstUpdate().runsFor(1);
        writeProfile(sandbox.host(), "an-expired-token");
        serve();
        follow("See the run");
        follow("Resume");
        expect(".notice.error", "did not accept the credentials");

        writeProfile(sandbox.host(), Sandbox.TOKEN);
        follow("Try again");
        confirm("p1");

        expect("h1", "Migrated");
        assertThat(pipeline.isMigrated()).isTrue();
    }

    private SimulatedPipeline interruptedInItsFirstUpdate() throws Exception {
        SimulatedPipeline pipeline = ready("p1").runsFor(FOREVER);
        sandbox.job(1).name("Nightly").startsPipeline("p1").scheduled();
        serve();
        visit("/migrations/plan?id=p1");
        confirm("p1");
        expect(".steps .running", "Update in the legacy mode");
        button("Stop…").click();
        button("Stop the run").click();
        expect("h1", "Interrupted");
        return pipeline;
    }

    @Test
    void aRunThatIsInterruptedAfterTheModeChangedShowsThePresentMode() throws Exception {
        SimulatedPipeline pipeline = ready("p1");
        sandbox.after(request -> {
            if (request.is("POST", "/updates") && pipeline.hasFlag()) {
                sandbox.expireToken();
            }
            return Fault.NONE;
        });
        serve();
        visit("/migrations/plan?id=p1");
        confirm("p1");
        expect("h1", "Interrupted");

        sandbox.clearHooks().advance(20).renewToken();

        expect("#outcome", "in the default mode now");
        assertThat(page.locator("#leftovers").innerText()).doesNotContainIgnoringCase("any update");
    }

    @Test
    void aRestoredRunTicksItsRestoringStepsAndIsPlannedAgainWithItsWaivers() throws Exception {
        ready("p1").deployedByBundle().failMigration(MigrationFailure.PIPELINE_INCOMPATIBLE_WITH_DPM, "Not yet", 1);
        serve();
        visit("/migrations/plan?id=p1");
        follow("I will change the bundle before its next deploy");
        confirm("p1");

        expect("h1", "Failed");
        expect(".steps .done", "Remove the flag");
        expect(".steps .done", "Resume the jobs");
        expect(".steps .skipped", "Confirm the default mode");
        follow("Plan again");
        expect(".planned", "You chose to go on");
        confirm("p1");
        expect("h1", "Migrated");
    }

    @Test
    void theLiveListNamesTheWorkspaceAndKeepsALinkThatIsBeingClicked() throws Exception {
        SimulatedPipeline pipeline = ready("p1").runsFor(FOREVER);
        serve();
        visit("/migrations/plan?id=p1");
        confirm("p1");
        expect(".steps .running", "Update in the legacy mode");
        follow("Migrations");
        expect("#run-1", sandbox.host().toString());

        page.locator("#run-1 a").hover();
        page.mouse().down();
        pipeline.runsFor(1);
        page.waitForResponse(
                response -> response.url().contains("/live") && response.text().contains("Migrated"), () -> {});
        page.mouse().up();

        expect("h1", "p1");
    }

    @Test
    void aFlowThatReadsAnotherTableAfterwardsIsNamedWithBoth() throws Exception {
        ready("p1")
                .sql("CREATE LIVE TABLE totals AS SELECT * FROM main.raw.orders")
                .flows(SimulatedFlow.named("totals").reads("main.raw.orders", "main.raw.others"));
        sandbox.job(1).name("Nightly").startsPipeline("p1").scheduled();
        serve();
        visit("/migrations/plan?id=p1");
        confirm("p1");

        expect("#comparison-migration summary", "Differs");
        expect("#comparison-migration [data-label=Before]", "main.raw.orders");
        expect("#comparison-migration [data-label=After]", "main.raw.others");
        expect("#leftovers", "Nightly");
        expect("h1", "Migrated with errors");
        expect(".steps .stopped", "Confirm the default mode");
    }

    @ParameterizedTest
    @ValueSource(strings = {"journal.db", "reviews.db"})
    void aDamagedDatabaseIsNamedWithWhatToDo(String file) throws Exception {
        Files.writeString(
                Files.createDirectories(folder.resolve("state")).resolve(file), "not a database, ".repeat(99));

        Dpm.Result result = dpm().run(command(".", "state"));

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err())
                .containsIgnoringWhitespaces(file + " is damaged", "move it away")
                .doesNotContain("SQLITE");
    }
}
