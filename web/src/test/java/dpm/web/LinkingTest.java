package dpm.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dpm.sandbox.Sandbox;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The app writes a source's {@code dpm.yml} from the workspace, exactly as it showed it. */
class LinkingTest extends AppTestBase {
    private final Sandbox sandbox = Sandbox.start();

    @BeforeEach
    void deploy() throws Exception {
        Files.delete(app.repository.resolve("src/a.sql"));
        app.write("dpm.yml", "# Ours.\n").write("src/queries.sql", App.ORDERS).connect(sandbox);
        sandbox.pipeline("p1")
                .name("<b>orders</b>")
                .publishesTo("main", "sales")
                .sql(App.ORDERS);
    }

    @AfterEach
    void stopSandbox() {
        app.close();
        sandbox.close();
    }

    private JsonNode plan(String query) throws Exception {
        return app.call("GET", app.scan() + "/link?" + query, "");
    }

    private JsonNode save(JsonNode shown) throws Exception {
        JsonNode answer = app.call(
                "POST",
                app.scan() + "/link",
                Map.of("digest", shown.path("digest").asText()));
        app.awaitScans();
        return answer;
    }

    private JsonNode pipeline() throws Exception {
        return app.json(app.scan() + "/pipelines").at("/pipelines/0");
    }

    @Test
    void thePatchThatIsShownIsWrittenOnce() throws Exception {
        app.start();
        assertThat(app.page("/settle/link/content")).contains("&lt;b&gt;orders").doesNotContain("<b>");
        JsonNode shown = plan("sparkCatalog=old");
        assertThat(shown.path("patch").asText()).contains("+spark_catalog: old", "pipeline_id: p1");

        assertThat(save(shown).at("/files/0").asText()).isEqualTo("dpm.yml");

        assertThat(app.read("dpm.yml")).contains("# Ours.", "spark_catalog: old");
        assertThat(pipeline().path("verdict").asText()).isEqualTo("ready");
        assertThat(save(shown).path("error").asText()).contains("nothing was written");
        assertThat(app.page("/settle/link/content")).contains("It is linked already");
    }

    @Test
    void nothingIsWrittenAfterAnotherPlanOrAnEditOfTheFile() throws Exception {
        app.start();
        JsonNode first = plan("sparkCatalog=one");
        JsonNode second = plan("sparkCatalog=other");
        assertThat(save(first).path("error").asText()).contains("nothing was written");

        app.write("dpm.yml", "# Edited.\n");

        assertThat(save(second).path("error").asText()).contains("dpm.yml", "changed");
        assertThat(app.read("dpm.yml")).isEqualTo("# Edited.\n");
    }

    @Test
    void aFileAboveTheAddedFolderIsNeitherShownNorWritten() throws Exception {
        app.start(app.repository.resolve("src"));
        JsonNode shown = plan("");

        assertThat(shown.path("unwritable").asText()).isEqualTo("dpm.yml");
        assertThat(shown + app.page("/settle/link/content"))
                .contains("Add the repository")
                .doesNotContain("Ours");
        assertThat(save(shown).path("error").asText()).contains("outside the folder");
        assertThat(app.read("dpm.yml")).isEqualTo("# Ours.\n");
    }

    @Test
    void anUploadIsLinkedInItsStoredCopy() throws Exception {
        app.start().upload("/sources/upload", "queries.sql", App.ORDERS.getBytes(UTF_8));
        app.awaitScans();
        assertThat(app.page("/settle/link")).contains("Choose the code").doesNotContain("/link/content");

        save(plan(""));

        assertThat(pipeline().path("pipelineId").asText()).isEqualTo("p1");
        assertThat(app.read("dpm.yml")).isEqualTo("# Ours.\n");
    }

    @Test
    void badChoicesAndASilentWorkspaceAreNamed() throws Exception {
        app.start();

        assertThat(plan("sparkCatalog=a.b").path("error").asText()).contains("without a period");
        assertThat(plan("id=absent").path("error").asText()).contains("absent");
        sandbox.expireToken();
        assertThat(app.page("/settle/link/content")).contains("did not accept the credentials", "Try again");
    }
}
