package dpm.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dpm.migration.Migrator;
import dpm.migration.journal.Journal;
import dpm.migration.plan.PlanOptions;
import dpm.migration.run.RunOptions;
import dpm.migration.workspace.Workspace;
import dpm.sandbox.MigrationFailure;
import dpm.sandbox.Sandbox;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WorkspacePagesTest extends AppTestBase {
    private static final String NOTEBOOK = "/Pipelines/p1/queries";

    private final Sandbox sandbox = Sandbox.start();
    private Workspace workspace;

    @BeforeEach
    void deploy() {
        sandbox.pipeline("p1").name("orders").sql(App.ORDERS).withoutRetries();
        sandbox.job(1).startsPipeline("p1").scheduled();
        workspace = app.connect(sandbox);
    }

    @AfterEach
    void stopSandbox() {
        app.close();
        sandbox.close();
    }

    @Test
    void aFixToDeployedCodeIsImportedWithItsOriginalSaved() throws Exception {
        sandbox.pipeline("p1").sql(App.BLOCKED);
        openDeployed();

        assertThat(app.call("POST", app.scan() + "/apply", "").path("fixes").asInt())
                .isEqualTo(1);

        assertThat(sandbox.files().text(NOTEBOOK)).contains("SELECT orders.id FROM LIVE.orders");
        assertThat(app.json(app.scan() + "/pipelines")
                        .at("/pipelines/0/verdict")
                        .asText())
                .isEqualTo("ready");
        try (Journal journal = Journal.open(app.state)) {
            assertThat(journal.originals(workspace.host(), "p1")).hasSize(1);
        }
    }

    @Test
    void deployedCodeThatHasChangedIsNotOverwritten() throws Exception {
        sandbox.pipeline("p1").sql(App.BLOCKED);
        openDeployed();
        sandbox.pipeline("p1").sql("-- edited\n" + App.BLOCKED);

        assertThat(app.call("POST", app.scan() + "/apply", "").path("error").asText())
                .contains("has changed");
        assertThat(sandbox.writes()).isEmpty();
    }

    private void openDeployed() throws Exception {
        app.start().get("/workspace/pipeline?id=p1");
        app.awaitScans();
        app.acceptAll("phase=prepare");
    }

    @Test
    void nothingStartsWithoutTheNameOrOnAPlanThatHasChanged() throws Exception {
        String digest = app.start().json("/api/plan?id=p1").path("digest").asText();

        assertThat(start("id=p1", digest, "yes").path("error").asText()).contains("type `orders`");
        sandbox.pipeline("p1").configuration("added", "later");
        assertThat(start("id=p1", digest, "orders").path("error").asText()).contains("plan has changed");
        assertThat(sandbox.writes()).isEmpty();
    }

    @Test
    void aRefusalIsLiftedOnlyByItsWaiver() throws Exception {
        sandbox.pipeline("p1").deployedByBundle();
        JsonNode refused = app.start().json("/api/plan?id=p1");

        assertThat(refused.at("/plans/0/refusals/0/waive").asText()).isEqualTo("allow-bundle");
        assertThat(start("id=p1", refused.path("digest").asText(), "orders").has("error"))
                .isTrue();
        assertThat(migrate("id=p1&waive=allow-bundle").path("state").asText()).isEqualTo("migrated");
    }

    @Test
    void markupInAPlatformErrorAndAPipelineNameStaysText() throws Exception {
        sandbox.pipeline("p1")
                .name("<b>orders</b>")
                .failMigration(MigrationFailure.PIPELINE_INCOMPATIBLE_WITH_DPM, "<script>alert(1)</script>", 1);
        app.start();
        assertThat(app.page("/migrations/plan/content?id=p1")).doesNotContain("<b>");

        assertThat(migrate("id=p1").path("state").asText()).isEqualTo("failed");

        String stream = app.send(app.request("/migrations/1/events").header("Accept", "text/event-stream"))
                .body();
        App.await(() -> app.page("/workspace").contains("&lt;b&gt;orders"));
        for (String page : List.of(app.page("/migrations/1"), stream)) {
            assertThat(page)
                    .contains("&lt;script&gt;alert(1)", "What to do")
                    .doesNotContain("<script>alert", "<b>", Sandbox.TOKEN);
        }
        assertThat(app.page("/migrations")).contains("&lt;b&gt;orders").doesNotContain("<b>");
    }

    @Test
    void aRunOfAnotherRunnerShowsAndChangesTheLinkedVerdict() throws Exception {
        app.write("dpm.yml", App.SETTINGS + "    pipeline_id: p1\n")
                .write("src/a.sql", App.ORDERS)
                .start();
        assertThat(app.page("/pipeline")).contains("Plan the migration");

        try (Journal journal = Journal.open(app.state)) {
            Migrator commandLine = new Migrator(workspace, journal);
            commandLine.execute(commandLine.plan("p1", PlanOptions.DEFAULTS), RunOptions.DEFAULTS);
        }

        assertThat(app.json("/api/runs").at("/runs/0/state").asText()).isEqualTo("migrated");
        App.await(() -> app.page("/pipeline").contains("badge migrated"));
        app.acceptAll("phase=modernize");
        assertThat(app.submit("/review/apply?phase=modernize")).contains("Applied 1 fix");
    }

    @Test
    void aRunThatARestartInterruptsIsShownAndCanBeAborted() throws Exception {
        sandbox.job(1).runsFor(Integer.MAX_VALUE).runNow();
        JsonNode plan = app.start().json("/api/plan?id=p1");
        start("id=p1", plan.path("digest").asText(), "orders");
        App.await(() -> sandbox.job(1).isPaused());

        assertThat(app.start().page("/migrations/1"))
                .contains("Interrupted", "Still changed in the workspace", ">Resume<");
        app.submit("/migrations/1/abort");

        assertThat(ended(1).path("state").asText()).isEqualTo("aborted");
        assertThat(sandbox.job(1).isPaused()).isFalse();
    }

    @Test
    void severalPipelinesMigrateOnOneConfirmationAndTheRefusedOneIsNamed() throws Exception {
        sandbox.pipeline("p2").name("stock").publishesTo("main", "stock").sql(App.ORDERS);
        sandbox.pipeline("p3").name("broken").publishesTo("main", "other").sql(App.BLOCKED);
        String all = "id=p1&id=p2&id=p3";
        JsonNode plan = app.start().json("/api/plan?" + all);
        assertThat(plan.path("confirm").asText()).isEqualTo("migrate 2 pipelines");

        assertThat(start(all + "&parallel=0", plan.path("digest").asText(), "migrate 2 pipelines")
                        .path("error")
                        .asText())
                .contains("at least 1");
        start(all + "&parallel=99", plan.path("digest").asText(), "migrate 2 pipelines");

        App.await(() -> app.json("/api/runs").findValuesAsText("state").equals(List.of("migrated", "migrated")));
        assertThat(sandbox.pipeline("p1").isMigrated()).isTrue();
        assertThat(sandbox.pipeline("p2").isMigrated()).isTrue();
        assertThat(sandbox.pipeline("p3").isMigrated()).isFalse();
    }

    @Test
    void stoppingInterruptsOnlyTheRunOfABatchThatIsUnderWay() throws Exception {
        sandbox.pipeline("p2")
                .name("stock")
                .publishesTo("main", "stock")
                .sql(App.ORDERS)
                .runsFor(Integer.MAX_VALUE);
        JsonNode plan = app.start().json("/api/plan?id=p1&id=p2");
        start("id=p1&id=p2", plan.path("digest").asText(), "migrate 2 pipelines");

        App.await(() -> app.migrating().contains("stock"));

        assertThat(app.migrating()).containsExactly("stock");
    }

    @Test
    void anExpiredTokenIsExplainedAndLocalCodeIsStillScanned() throws Exception {
        sandbox.expireToken();
        app.write("dpm.yml", App.SETTINGS + "    pipeline_id: p1\n").start();

        assertThat(app.page("/")).contains("the workspace did not answer", "badge blocked");
        App.await(() -> app.page("/workspace").contains("The workspace could not be read"));
        assertThat(app.page("/migrations/plan/content?id=p1")).contains("notice error");
    }

    @Test
    void aNameIsTypedAsItIsShown() throws Exception {
        sandbox.pipeline("p1").name("daily\torders ");
        JsonNode plan = app.start().json("/api/plan?id=p1");

        assertThat(plan.path("confirm").asText()).isEqualTo("daily orders");
        assertThat(migrate("id=p1").path("state").asText()).isEqualTo("migrated");
    }

    @Test
    void aLegacyPipelineIsNotModernizedWhateverItsSettingsSay() throws Exception {
        app.write("dpm.yml", App.SETTINGS.replace("legacy", "default") + "    pipeline_id: p1\n")
                .write("src/a.sql", App.ORDERS)
                .start();
        app.acceptAll("phase=modernize");

        assertThat(app.call("POST", app.scan() + "/apply?phase=modernize", "")
                        .at("/refused/0/reason")
                        .asText())
                .contains("still in the legacy mode");
        assertThat(app.read("src/a.sql")).isEqualTo(App.ORDERS);
    }

    @Test
    void codeInAGitFolderGetsAPatchForItsRepository() throws Exception {
        sandbox.pipeline("p1").sql(App.BLOCKED);
        sandbox.files().gitFolder("/Pipelines/p1");
        openDeployed();

        assertThat(app.json(app.scan() + "/patch").path("patch").asText()).contains("+++ b/queries.sql");
    }

    private JsonNode start(String query, String digest, String typed) throws Exception {
        return app.call("POST", "/api/runs?" + query, Map.of("digest", digest, "confirm", typed));
    }

    private JsonNode migrate(String query) throws Exception {
        JsonNode plan = app.json("/api/plan?" + query);
        return ended(
                start(query, plan.path("digest").asText(), plan.path("confirm").asText())
                        .path("id")
                        .asLong());
    }

    private JsonNode ended(long run) throws Exception {
        App.await(() -> !app.json("/api/runs/" + run).path("state").asText().equals("running"));
        return app.json("/api/runs/" + run);
    }
}
