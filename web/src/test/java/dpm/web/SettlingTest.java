package dpm.web;

import static org.assertj.core.api.Assertions.assertThat;

import dpm.analyzer.engine.ScanRequest;
import dpm.analyzer.engine.Scanner;
import dpm.analyzer.settings.ScanOptions;
import dpm.analyzer.source.DiskTree;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The settings form and sign-offs write the files that the command line reads. */
class SettlingTest extends AppTestBase {
    private static final String BUNDLE = """
            bundle: {name: shop}
            variables: {catalog: {}}
            resources:
              pipelines:
                orders:
                  catalog: ${var.catalog}
                  target: sales
                  libraries: [{glob: {include: src/**}}]
            """;
    private static final String UNKNOWN_NAME = """
            import dlt
            from acme import table_name

            @dlt.table
            def orders():
                return spark.read.table(table_name())
            """;

    @BeforeEach
    void startFromCodeWithoutSettings() throws Exception {
        Files.delete(app.write("src/a.sql", App.ORDERS).repository.resolve("dpm.yml"));
    }

    private String save(String pipeline, String... fields) throws Exception {
        String page = app.submit(
                "/settle/settings?pipeline=" + App.encode(pipeline) + "&source="
                        + app.json(app.scan()).path("id").asText(),
                fields);
        app.awaitScans();
        return page;
    }

    private List<String> verdicts() throws Exception {
        app.awaitScans();
        return app.json(app.scan() + "/pipelines").findValuesAsText("verdict");
    }

    /** As the command line would give them, with nothing but the files. */
    private List<String> verdictsOnDisk() {
        return Scanner.scan(new ScanRequest.Files(new DiskTree(app.repository), List.of(""), ScanOptions.NONE))
                .pipelines()
                .stream()
                .map(pipeline -> pipeline.verdict().label())
                .toList();
    }

    @Test
    void aBundleKeepsItsGlobAndAnExistingFileItsComments() throws Exception {
        app.write("databricks.yml", BUNDLE)
                .write("dpm.yml", "# Ours.\nexclude: [old/**]\n")
                .start();

        assertThat(save("orders", "catalog", "main")).contains("Settings saved in");

        assertThat(verdicts()).isEqualTo(verdictsOnDisk()).containsExactly("ready");
        assertThat(app.read("dpm.yml")).startsWith("# Ours.\nexclude: [old/**]\n");
        app.write("src/b.sql", "CREATE LIVE TABLE ids AS SELECT LIVE.orders.id FROM LIVE.orders;")
                .rescan();
        assertThat(verdicts()).containsExactly("blocked");
    }

    @Test
    void ofTwoPipelinesWithOneNameOnlyTheChosenOneGetsTheValues() throws Exception {
        Files.delete(app.repository.resolve("src/a.sql"));
        for (String team : List.of("one", "two")) {
            app.write(team + "/databricks.yml", BUNDLE).write(team + "/src/a.sql", App.ORDERS);
        }
        app.start();

        save("two:orders", "catalog", "main");

        assertThat(verdicts()).isEqualTo(verdictsOnDisk()).containsExactly("needs-review", "ready");
    }

    @Test
    void aValueThatWouldNotBeUsedIsRefusedWithWhoWins() throws Exception {
        app.write("databricks.yml", BUNDLE);
        app.options = ScanOptions.NONE.withVariables(Map.of("catalog", "dev"), Map.of());
        app.start();

        assertThat(save("orders", "schema", "other")).contains("<code>databricks.yml</code> come first");
        assertThat(save("orders", "catalog", "main")).contains("flag or variable that dpm was started with");
        assertThat(app.repository.resolve("dpm.yml")).doesNotExist();
    }

    @Test
    void theModeAndAMistakeCanBeChanged() throws Exception {
        app.start();
        save("src", "catalog", "main", "schema", "slaes", "mode", "legacy");

        save("src", "schema", "sales", "mode", "default");

        assertThat(verdicts()).isEqualTo(verdictsOnDisk()).containsExactly("migrated");
        assertThat(app.read("dpm.yml"))
                .contains("catalog: main", "schema: sales")
                .doesNotContain("slaes");
    }

    @Test
    void onlyKeysThatNamesDependOnAreSavedAnywhere() throws Exception {
        app.write("src/a.sql", "CREATE LIVE TABLE t AS SELECT * FROM ${source}.raw.rates;\n")
                .start();

        assertThat(save("src", "catalog", "main", "schema", "sales", "configuration", "source=lake\npassword=hunter2"))
                .contains("Left out", "password")
                .doesNotContain("hunter2");

        assertThat(verdictsOnDisk()).containsExactly("ready");
        assertThat(app.read("dpm.yml")).contains("source: lake").doesNotContain("hunter2");
    }

    @Test
    void aSubfolderGetsItsOwnFileAndNothingAboveItIsWritten() throws Exception {
        app.start(app.repository.resolve("src"));

        assertThat(save("src", "catalog", "main", "schema", "sales")).contains("src/dpm.yml");

        assertThat(verdicts()).isEqualTo(verdictsOnDisk()).containsExactly("ready");
        assertThat(app.repository.resolve("dpm.yml")).doesNotExist();
    }

    @Test
    void valuesForABundleAboveTheFolderWaitInTheAppUntilItsRootIsAdded() throws Exception {
        app.write("databricks.yml", BUNDLE).start(app.repository.resolve("src"));

        assertThat(save("orders", "catalog", "main")).contains("The command line does not see them");
        assertThat(app.repository.resolve("dpm.yml")).doesNotExist();
        app.submit("/sources/folder", "path", ".");
        assertThat(verdicts()).containsExactly("ready");

        save("orders", "catalog", "main");
        assertThat(verdictsOnDisk()).containsExactly("ready");
    }

    @Test
    void theFileOfAZipWithATopFolderFitsTheCheckout() throws Exception {
        app.start()
                .upload(
                        "/sources/upload",
                        "shop-main.zip",
                        SourcePagesTest.zip(Map.of("shop-main/src/a.sql", App.ORDERS)));
        app.awaitScans();
        save("src", "catalog", "main", "schema", "sales");

        app.start()
                .write(
                        "dpm.yml",
                        app.page("/settle/dpm.yml?pipeline=src&source="
                                + app.json(app.scan()).path("id").asText()));

        assertThat(verdicts()).isEqualTo(verdictsOnDisk()).containsExactly("ready");
    }

    @Test
    void aWarningIsSignedOffInTheRepositoryAndCanBeWithdrawn() throws Exception {
        app.write("dpm.yml", App.SETTINGS)
                .write("src/a.sql", "")
                .write("src/b.py", UNKNOWN_NAME)
                .start();
        assertThat(app.page("/review")).contains("Sign off…");
        List<String> paths = app.findings("phase=prepare").stream()
                .map(finding -> "/findings/" + finding.path("fingerprint").asText() + "/sign-off")
                .toList();
        assertThat(app.call("PUT", app.scan() + paths.get(0), Map.of("reason", " "))
                        .path("error")
                        .asText())
                .contains("needs a reason");

        for (String path : paths) {
            app.call("PUT", app.scan() + path, Map.of("reason", "It gives <b>full</b> names.", "by", "signer"));
            app.awaitScans();
        }

        assertThat(verdicts()).isEqualTo(verdictsOnDisk()).containsExactly("ready");
        assertThat(app.json(app.scan() + "/sign-offs").at("/signOffs/0/by").asText())
                .isEqualTo("signer");
        assertThat(app.page("/pipeline")).contains("Withdraw", "It gives &lt;b&gt;full");
        app.call("DELETE", app.scan() + paths.get(0), "");
        assertThat(verdicts()).isEqualTo(verdictsOnDisk()).containsExactly("needs-review");
    }

    @Test
    void anErrorAnOldPageAndAChangedFileAreNotSignedOff() throws Exception {
        app.write("dpm.yml", App.SETTINGS)
                .write("src/a.sql", App.BLOCKED)
                .write("src/b.py", UNKNOWN_NAME)
                .start();
        String error = app.findings("rule=live-column-reference")
                .get(0)
                .path("fingerprint")
                .asText();
        String warning =
                app.findings("rule=unresolved-name").get(0).path("fingerprint").asText();

        assertThat(app.submit("/settle/sign-off", "fingerprint", error, "reason", "Fine."))
                .contains("errors cannot be signed off");
        assertThat(app.submit("/settle/sign-off", "fingerprint", warning, "reason", "Fine.", "version", "old"))
                .contains("scanned again");
        app.write("src/b.py", UNKNOWN_NAME + "x = 1\n");
        assertThat(app.submit("/settle/sign-off", "fingerprint", warning, "reason", "Fine."))
                .contains("has changed since it was shown");
        assertThat(app.repository.resolve("dpm-sign-offs.json")).doesNotExist();
    }
}
