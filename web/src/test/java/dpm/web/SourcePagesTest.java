package dpm.web;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dpm.analyzer.settings.ScanOptions;
import dpm.web.http.UploadForm;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class SourcePagesTest extends AppTestBase {
    private static final String UPLOAD = "/sources/upload";

    @Test
    void aBadUploadGetsAMessageAndLosesNothing() throws Exception {
        app.start().acceptAll("phase=prepare");
        byte[] archive = zip(Map.of("a.sql", App.BLOCKED));

        assertThat(app.upload(UPLOAD, "a.sql", new byte[] {1, 0, 2})).contains("is binary or not UTF-8");
        assertThat(app.upload(UPLOAD, "a.sql", App.BLOCKED.getBytes(UTF_16))).contains("is binary or not UTF-8");
        assertThat(app.upload(UPLOAD, "photo.png", new byte[] {1})).contains("is not a kind of file");
        assertThat(app.upload(UPLOAD, "a.zip", "no archive".getBytes(UTF_8))).contains("Cannot unpack");
        assertThat(app.upload(UPLOAD, "a.zip", Arrays.copyOf(archive, archive.length / 2)))
                .contains("Cannot unpack");
        assertThat(app.upload(UPLOAD, "a.zip", zip(Map.of("../out.sql", App.BLOCKED))))
                .contains("Cannot unpack", "out.sql");
        assertThat(app.upload(UPLOAD, "a.zip", zip(Map.of("notes.txt", "text"))))
                .contains("There is no SQL");
        assertThat(app.upload(UPLOAD, "a.zip", new byte[(int) UploadForm.MAX_BYTES]))
                .contains("at most 64 MB");
        assertThat(app.upload(UPLOAD, "", new byte[0])).contains("Choose a zip");

        assertThat(folder.resolve("out.sql")).doesNotExist();
        assertThat(app.json("/api/scans").path("total").asInt()).isEqualTo(1);
        assertThat(app.states("phase=prepare")).containsExactly("accepted");
    }

    @Test
    void anUploadedRepositoryGivesOnlyAPatch() throws Exception {
        app.start();

        app.upload(
                UPLOAD,
                "shop-main.zip",
                zip(Map.of("shop-main/dpm.yml", App.SETTINGS, "shop-main/src/a.sql", App.BLOCKED)));
        app.awaitScans();
        app.acceptAll("phase=prepare");

        assertThat(app.json(app.scan()).path("name").asText()).isEqualTo("shop-main.zip");
        assertThat(app.json(app.scan() + "/patch").path("patch").asText()).contains("+++ b/src/a.sql");
        assertThat(app.call("POST", app.scan() + "/apply", "").path("error").asText())
                .contains("Download the patch");
    }

    @Test
    void aFolderThatIsGoneIsNamedAndItsDecisionsAreKept() throws Exception {
        app.start().acceptAll("phase=prepare");
        assertThat(app.submit("/sources/folder", "path", "no-such-folder")).contains("notice error", "no-such-folder");

        Files.move(app.repository, folder.resolve("moved"));
        assertThat(app.submit("/review/apply")).contains("Cannot read", "Nothing was written");
        app.rescan();
        assertThat(app.page("/")).contains("is gone");

        Files.move(folder.resolve("moved"), app.repository);
        app.rescan();
        assertThat(app.page("/")).doesNotContain("is gone");
        assertThat(app.states("phase=prepare")).containsExactly("accepted");
    }

    @Test
    void aBrokenSettingsFileIsNamedOnEveryPageThatNeedsTheScan() throws Exception {
        app.write("dpm.yml", "pipelnes: []\n").start();

        assertThat(app.page("/")).contains("pipelnes", "Nothing was scanned");
        assertThat(app.page("/review")).contains("pipelnes", "Try again");
        assertThat(app.json(app.scan()).path("status").asText()).isEqualTo("failed");
    }

    @Test
    void listsArePagedSearchedAndSorted() throws Exception {
        app.write("dpm.yml", "spark_catalog: hive_metastore\n");
        for (int i = 10; i < 70; i++) {
            app.write("p" + i + "/a.sql", App.BLOCKED);
        }
        app.start();

        assertThat(app.page("/")).contains("1–50 of 61", ">p59<").doesNotContain(">p60<");
        assertThat(app.page("/?page=99")).contains("51–61 of 61", ">p60<");
        assertThat(app.page("/?sort=pipeline&reverse=1")).containsSubsequence(">src<", ">p69<", ">p68<");
        assertThat(app.page("/?q=P42")).contains(">p42<").doesNotContain(">p43<");
        assertThat(app.page("/?verdict=ready")).contains("No pipeline matches");
        assertThat(app.page("/review")).contains("1–20 of 61");
        assertThat(app.findings("phase=prepare&offset=59&limit=5")).hasSize(2);
        assertThat(app.get("/?page=x").body()).contains("must be a whole number");
        assertThat(app.get(app.scan() + "/findings?limit=5000").statusCode()).isEqualTo(400);
    }

    @Test
    void theOverviewNamesOwnersAndNextActionsAndChartsAChange() throws Exception {
        app.write(".github/CODEOWNERS", "src/ @acme/orders\n").start();
        assertThat(app.page("/?q=acme"))
                .contains("@acme/orders", "Apply the safe fixes for 1 finding")
                .doesNotContain("Verdicts over time");

        app.acceptAll("phase=prepare");
        app.submit("/review/apply");

        assertThat(app.start().page("/")).contains("Migrate it", "Verdicts over time", "Blocked 1 → 0", "Ready 0 → 1");
        assertThat(app.page("/report?format=csv&by=pipeline")).contains("next_action", "@acme/orders");
    }

    @Test
    void tryingCodeSaysWhatIsFixedAndWhatRemains() throws Exception {
        String code = App.BLOCKED + "CREATE LIVE TABLE `c.d` AS SELECT 1;\n";

        assertThat(app.start().submit("/try", "code", code, "catalog", "main", "schema", "sales"))
                .contains("fixes 1 finding; 1 remains", "Line 3, warning")
                .doesNotContain("right in both modes");
        assertThat(app.submit("/try", "code", code, "schema", "main.sales"))
                .contains("notice error", "without a period");
    }

    @Test
    void theReportComesInEachFormat() throws Exception {
        app.start();
        for (String format : new String[] {"html", "markdown", "csv", "json", "sarif"}) {
            assertThat(app.page("/report?format=" + format)).as(format).contains("live-column-reference");
        }
    }

    @Test
    void ofSeveralSourcesATargetAppliesWhereItIsDeclared() throws Exception {
        String bundle = """
            bundle: {name: shop}
            targets: {dev: {}, prod: {}}
            resources: {pipelines: {orders: {catalog: main, target: sales, libraries: [{file: {path: a.sql}}]}}}
            """;
        app.write("one/.git/HEAD", "").write("one/a.sql", App.ORDERS).write("one/databricks.yml", bundle);
        app.write("two/.git/HEAD", "")
                .write("two/a.sql", App.ORDERS)
                .write("two/databricks.yml", bundle.replace("prod", "test"));
        app.options = ScanOptions.NONE.withSelection("prod", List.of());

        app.start(app.repository.resolve("two"));
        assertThat(app.json(app.scan()).path("error").asText()).contains("prod");

        app.start(app.repository.resolve("one")).call("POST", "/api/scans", Map.of("path", "two"));
        app.awaitScans();
        assertThat(app.page("/")).contains("orders@prod", "orders@test", "It declares no target");
    }

    static byte[] zip(Map<String, String> files) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
