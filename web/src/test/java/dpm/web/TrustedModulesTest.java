package dpm.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Trusting a module changes {@code dpm.yml} in place, and nothing else in it. */
class TrustedModulesTest extends AppTestBase {
    private static final String PIPELINE = "pipelines: [{name: shop, sources: [src/a.py], catalog: main, schema: s}]\n";

    @BeforeEach
    void importAMissingModule() throws Exception {
        Files.delete(app.repository.resolve("src/a.sql"));
        app.write("dpm.yml", PIPELINE)
                .write("src/a.py", "import dlt, acme.log\ndlt.table(lambda: spark.table('main.raw.a'), name='a')\n");
    }

    private JsonNode change(String method, String module) throws Exception {
        JsonNode answer = app.call(method, app.scan() + "/modules/" + module + "/trust", "");
        app.awaitScans();
        return answer;
    }

    private String modules(String which) throws Exception {
        return app.json(app.scan() + "/modules").path(which).toString();
    }

    static Stream<Arguments> lists() {
        return Stream.of(
                Arguments.of("trusted_modules: [a] # ours\n", "trusted_modules: [a, acme.log] # ours\n"),
                Arguments.of(
                        "trusted_modules:\n- a # logs\n# more\n", "trusted_modules:\n- a # logs\n- acme.log\n# more\n"),
                Arguments.of(
                        "\uFEFFtrusted_modules:\r\n  - a\r\n", "\uFEFFtrusted_modules:\r\n  - a\r\n  - acme.log\r\n"),
                Arguments.of("trusted_modules: []\n", "trusted_modules:\n  - acme.log\n"));
    }

    @ParameterizedTest
    @MethodSource("lists")
    void withdrawingGivesTheFileBack(String before, String after) throws Exception {
        app.write("dpm.yml", before + PIPELINE).start();
        assertThat(modules("missing")).isEqualTo("[\"acme.log\"]");

        assertThat(change("PUT", "acme.log").path("files")).hasToString("[\"dpm.yml\"]");
        assertThat(app.read("dpm.yml")).isEqualTo(after + PIPELINE);
        assertThat(modules("missing")).isEqualTo("[]");

        change("DELETE", "acme.log");
        assertThat(app.read("dpm.yml")).isEqualTo(before + PIPELINE);
    }

    @Test
    void aSingleNameIsKeptAsTheFirstOfAList() throws Exception {
        app.write("dpm.yml", "trusted_modules: a\n" + PIPELINE).start();

        change("PUT", "acme.log");

        assertThat(modules("trusted")).isEqualTo("[\"a\",\"acme.log\"]");
    }

    @Test
    void aNameThatIsListedTwiceIsWithdrawnWhole() throws Exception {
        app.write("dpm.yml", "trusted_modules: [acme, 'b', \"acme\"]\n" + PIPELINE)
                .start();

        change("DELETE", "acme");

        assertThat(app.read("dpm.yml")).isEqualTo("trusted_modules: ['b']\n" + PIPELINE);
    }

    @Test
    void aModuleThatIsNeitherMissingNorTrustedIsRefused() throws Exception {
        app.start();

        assertThat(change("PUT", "acme").toString()).contains("does not miss a module");
        assertThat(change("DELETE", "acme.log").toString()).contains("trusts `acme.log`");
        assertThat(app.read("dpm.yml")).isEqualTo(PIPELINE);
    }

    @Test
    void aFileAboveTheAddedFolderIsNotWritten() throws Exception {
        app.write("dpm.yml", "trusted_modules: [a]\n" + PIPELINE).start(app.repository.resolve("src"));

        assertThat(change("PUT", "acme.log").toString()).contains("Add the repository");
        assertThat(change("DELETE", "a").toString()).contains("Add the repository");
        assertThat(app.read("dpm.yml")).isEqualTo("trusted_modules: [a]\n" + PIPELINE);
    }

    @Test
    void oneOfSeveralPipelinesMustBeNamed() throws Exception {
        app.write("other/a.sql", App.ORDERS).start();

        assertThat(change("PUT", "acme.log").toString()).contains("The latest scan has 2 pipelines. Name one");
    }

    @Test
    void aSubfolderGetsItsOwnFile() throws Exception {
        Files.delete(app.repository.resolve("dpm.yml"));
        app.start(app.repository.resolve("src"));

        assertThat(change("PUT", "acme.log").path("files")).hasToString("[\"src/dpm.yml\"]");
        assertThat(modules("trusted")).isEqualTo("[\"acme.log\"]");
    }
}
