package dpm.cli.code;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dpm.cli.Checkout;
import dpm.cli.Dpm;
import dpm.web.report.ReportFormat;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ScanCommandTest {
    static final String BUNDLE = """
            bundle: {name: shop}
            targets: {dev: {}, prod: {}}
            resources:
              pipelines:
                orders:
                  catalog: main
                  target: sales
                  libraries: [{file: {path: src/a.sql}}]
            """;

    private Checkout checkout;

    @BeforeEach
    void inAFolder(@TempDir Path folder) {
        checkout = new Checkout(folder);
    }

    @Test
    void theJsonReportKeepsItsFields() throws IOException {
        checkout.with("databricks.yml", BUNDLE).with("src/a.sql", Checkout.BLOCKED);
        JsonNode report = Checkout.json(checkout.dpm("scan", "--format", "json"));

        assertThat(report.get("formatVersion").asInt()).isEqualTo(1);
        assertThat(report.get("summary").toString()).endsWith("\"statements\":2,\"unparsed\":0}");
        assertThat(report.at("/pipelines/1").toString())
                .startsWith("{\"name\":\"orders\",\"target\":\"prod\",\"origin\":\"bundle\",\"mode\":\"legacy\","
                        + "\"catalog\":\"main\",\"schema\":\"sales\",\"verdict\":\"blocked\",\"reasons\":[\"1 error")
                .contains(
                        "\"key\":\"orders@prod\"",
                        "\"upstream\":[],\"files\":[\"src/a.sql\"]",
                        "\"datasets\":[{\"name\":\"a\",\"kind\":\"materialized-view\"}",
                        "\"lineage\":[{\"dataset\":\"b\",\"reference\":\"LIVE.a\",\"path\":\"src/a.sql\",\"line\":2,"
                                + "\"before\":\"main.sales.a\",\"after\":\"main.sales.a\",\"change\":\"same\"");
        assertThat(report.at("/findings").toString())
                .containsOnlyOnce("{\"rule\":\"live-column-reference\",\"severity\":\"error\",\"phase\":\"prepare\","
                        + "\"path\":\"src/a.sql\",\"line\":2,\"column\":38,")
                .contains(
                        "\"cell\":null",
                        "\"pipelines\":[\"orders\"],\"pipelineKeys\":[\"orders@dev\",\"orders@prod\"]",
                        "\"fix\":{\"safety\":\"safe\",\"description\":",
                        "\"edits\":[{\"path\":\"src/a.sql\",\"line\":2,\"column\":38,\"endLine\":2,\"endColumn\":43,"
                                + "\"replacement\":\"\"}]");
    }

    @ParameterizedTest
    @CsvSource({"., ., src/a.sql", "src, ., a.sql", "src/deep, ../a.sql, ../a.sql", "srcs, .., ../src/a.sql"})
    void pathsAreRelativeToTheWorkingDirectory(String directory, String path, String shown) throws IOException {
        checkout.with("databricks.yml", BUNDLE).with("src/a.sql", Checkout.BLOCKED);
        checkout.with("src/deep/x", "").with("srcs/x", "");
        JsonNode report = Checkout.json(checkout.in(directory).dpm("scan", path, "--format", "json"));
        assertThat(report.get("findings").findValuesAsText("path")).contains(shown);
    }

    @ParameterizedTest
    @CsvSource({"error, 1, 0", "warning, 1, 0", "info, 1, 1", "never, 0, 0"})
    void failsOnTheLevelThatWasAskedFor(String level, int withAnError, int withInfo) throws IOException {
        assertThat(checkout.with("a.sql", Checkout.BLOCKED)
                        .dpm("scan", "--fail-on", level)
                        .exit())
                .isEqualTo(withAnError);
        assertThat(checkout.with("a.sql", Checkout.READY)
                        .dpm("scan", "--fail-on", level)
                        .exit())
                .isEqualTo(withInfo);
    }

    @Test
    void migratedTakesAValueOnlyAfterAnEqualsSign() throws IOException {
        checkout.with("databricks.yml", BUNDLE).with("src/a.sql", Checkout.READY);
        assertThat(checkout.dpm("scan", "--migrated", "src").out()).contains("2 pipelines: 2 migrated.");
        assertThat(checkout.dpm("scan", "--migrated=orders@dev").out()).contains("2 pipelines: 1 ready, 1 migrated.");
    }

    @Test
    void theOutputFilesExtensionChoosesTheFormat() throws IOException {
        Dpm.Result result = checkout.with("a.sql", Checkout.BLOCKED).dpm("scan", "--output", "out/report.html");
        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("1 blocked");
        assertThat(checkout.read("out/report.html").strip()).startsWith("<!DOCTYPE html>");

        assertThat(checkout.dpm("scan", "--output", "out/report.html", "--format", "csv")
                        .exit())
                .isEqualTo(1);
        assertThat(checkout.read("out/report.html")).startsWith("repository,");
    }

    @Test
    void aBaselineLetsOnlyNewFindingsFailAndKeepsTheVerdict() throws IOException {
        checkout.with("a.sql", Checkout.BLOCKED).with("known.json", "old");
        assertThat(checkout.dpm("scan", "--write-baseline", "known.json").exit())
                .isZero();

        Dpm.Result known = checkout.with("a.sql", "\n\n" + Checkout.BLOCKED).dpm("scan", "--baseline", "known.json");
        assertThat(known.exit()).isZero();
        assertThat(known.out()).contains("1 blocked. 0 errors", "2 more in the baseline");

        checkout.with("b.sql", "CREATE MATERIALIZED VIEW c AS SELECT LIVE.a.id FROM LIVE.a");
        assertThat(checkout.dpm("scan", "--baseline", "known.json").exit()).isEqualTo(1);
    }

    @Test
    void coloursOnlyATerminalThatWantsThem() throws IOException {
        Dpm dpm = Dpm.in(checkout.with("a.sql", Checkout.BLOCKED).folder()).env("TERM", "xterm");
        assertThat(dpm.run("scan").out()).doesNotContain("\033");
        assertThat(dpm.typing("").run("scan").out()).contains("\033[1;31merror");
        assertThat(dpm.env("NO_COLOR", "1").run("scan").out()).doesNotContain("\033");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "TEXT")
    void aReportThatGetsPassedAroundQuotesOnlyTheReference(ReportFormat format) throws IOException {
        checkout.with("a.sql", """
                CREATE LIVE /* SECRET */ TABLE a AS SELECT 'SECRET' AS id FROM raw.t; -- SECRET
                CREATE LIVE TABLE b AS SELECT 'SECRET',LIVE.a.id,'SECRET' FROM LIVE.a;
                CREATE LIVE TABLE c AS SELECT * FROM 1 'SECRET';
                CREATE LIVE TABLE d AS SELECT (1 + 2 'SECRET');
                """)
                .with("b.py", """
                import dlt  # SECRET
                @dlt.view(comment="SECRET", name="v.w")
                def v():
                    return spark.read.option("password", "SECRET").table("raw.u")
                @dlt.table
                def w():
                    return spark.table(lookup()).where("key = 'SECRET'").union(spark.sql("SELECT 'SECRET' FROM " + other()))
                """)
                .with("c.py", "import dlt\n@dlt.table\ndef x():\n    return 1 'SECRET'\n");
        assertThat(checkout.dpm("scan", "--all", "--format", format.toString()).out())
                .contains("LIVE.a.id", "raw.u", "syntax-error")
                .doesNotContainIgnoringCase("SECRET");
    }

    @Test
    void theHtmlReportStandsAloneAndKeepsNamesAsText() throws IOException {
        checkout.with("databricks.yml", BUNDLE)
                .with("src/a.sql", Checkout.BLOCKED + "CREATE LIVE TABLE `<b>` AS SELECT * FROM raw.`<script>`;")
                .with("it's <i>/c.sql", "CREATE LIVE TABLE c AS SELECT * FROM main.sales.a");
        assertThat(checkout.dpm("scan", "--format", "html").out())
                .contains(
                        "<del>LIVE.</del>a.id",
                        "old.raw.`&lt;script&gt;`",
                        "dpm migrate PIPELINE_ID --allow-bundle --execute",
                        "dpm fix --phase modernize --migrated=orders@prod",
                        "--migrated='it'\\''s &lt;i&gt;'",
                        "Migrate producers before their consumers")
                .doesNotContain("<script", "<i>", " src=", "<link", "url(", "http:", "https:");
    }

    @Test
    void theRunbookAsksForMissingSettingsBeforeAnotherScan() throws IOException {
        checkout.with("dpm.yml", "pipelines: [{name: p, sources: [a.sql], catalog: main}]")
                .with("a.sql", "CREATE LIVE TABLE a AS SELECT * FROM raw.x");
        assertThat(Dpm.in(checkout.folder()).run("scan", "--format", "html").out())
                .containsSubsequence("Runbook", "Supply its settings. Its schema is not known", "Scan again");
    }
}
