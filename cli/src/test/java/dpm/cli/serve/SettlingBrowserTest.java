package dpm.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dpm.cli.Checkout;
import dpm.cli.Dpm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Settings, sign-offs and traces settle a pipeline, and the command line agrees with the page. */
class SettlingBrowserTest extends WorkspaceBrowserTestBase {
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

    private void save(String field, String value) {
        page.locator("[name=" + field + "]").fill(value);
        leadsOn(() -> button("Save and rescan").click());
    }

    private static List<String> verdicts(Checkout checkout) throws IOException {
        return Checkout.json(Dpm.in(checkout.folder()).run("scan", "--format", "json"))
                .path("pipelines")
                .findValuesAsText("verdict");
    }

    @Test
    void aMistakeIsRefusedWhatWasTypedStaysAndTheCorrectionReachesTheCommandLine() throws Exception {
        write("src/a.sql", "CREATE LIVE TABLE rates AS SELECT * FROM raw.rates;\n");
        serve();
        follow("src");
        page.locator("[name=catalog]").fill("main");
        page.locator("[name=sparkCatalog]").fill("main");

        save("schema", "main.sales");
        expect(".problem", "without a period");
        page.locator("[name=schema]").fill("sales");
        save("configuration", "env=prod\noops");
        expect(".problem", "Line 2 of the configuration");
        assertThat(page.locator("[name=configuration]").inputValue()).isEqualTo("env=prod\noops");
        assertThat(shop.folder().resolve("dpm.yml")).doesNotExist();
        save("configuration", "");

        expect("h1", "Ready");
        assertThat(verdicts(shop)).containsExactly("ready");
    }

    @Test
    void aValueReplacesThatOfDpmYmlAndOneThatABundleOverridesIsRefused() throws Exception {
        declare(shop, Checkout.READY).with("b/databricks.yml", BUNDLE).with("b/src/a.sql", Checkout.READY);
        serve();
        follow("orders");
        save("schema", "other");
        expect(".notice.error", "databricks.yml come first");

        visit("/settle/settings?pipeline=shop");
        save("schema", "finance");

        expect("#settings", "main.finance");
        assertThat(shop.read("dpm.yml")).contains("schema: finance").doesNotContain("other");
    }

    @Test
    void aMissingModuleIsTrustedAndThatIsTakenBack() throws Exception {
        write("dpm.yml", "pipelines: [{name: shop, sources: [a.py], catalog: main, schema: sales}]\n");
        write("a.py", "import dlt, acme_log\ndlt.table(lambda: spark.table('main.raw.a'), name='a')\n");
        serve();
        follow("shop");
        expect(".obstacles", "choose “Trust”");

        leadsOn(() -> button("Trust acme_log").press("Enter"));
        expect("h1", "Ready");
        assertThat(verdicts(shop)).containsExactly("ready");

        page.getByText("Trusted modules").click();
        leadsOn(() -> button("Withdraw the trust").press("Enter"));
        expect("h1", "Needs review");
        assertThat(verdicts(shop)).containsExactly("needs-review");
    }

    @Test
    void theModeHasAField() throws Exception {
        declare(shop, Checkout.READY);
        serve();
        follow("shop");

        page.getByText("Change the settings").click();
        page.getByLabel("Mode").selectOption("default");
        button("Save and rescan").click();

        expect("h1", "Migrated");
        assertThat(verdicts(shop)).containsExactly("migrated");
    }

    @Test
    void aBundleKeepsItsGlobSoThatABrokenFileBlocksIt() throws Exception {
        shop.with("databricks.yml", BUNDLE).with("src/a.sql", Checkout.READY);
        serve();
        follow("orders");
        save("catalog", "main");
        expect("h1", "Ready");

        write("src/b.sql", "CREATE LIVE TABLE c AS SELECT LIVE.a.id FROM LIVE.a;\n");
        rescan();

        expect("h1", "Blocked");
        assertThat(verdicts(shop)).containsExactly("blocked");
    }

    @Test
    void theDownloadedDpmYmlOfAZipKeepsGlobsTwinsAndTheOldFileAndFitsTheCheckout() throws Exception {
        Checkout checkout = beside("estate-main").with("dpm.yml", "# Ours.\nexclude: [old/**]\n");
        for (String team : List.of("one", "two")) {
            checkout.with(team + "/databricks.yml", BUNDLE).with(team + "/src/a.sql", Checkout.READY);
        }
        serve();
        upload("estate-main.zip", checkout.committed().zipped());
        follow("two:orders");
        save("catalog", "main");
        expect("h1", "Ready");

        checkout.with("dpm.yml", Files.readString(download("Download dpm.yml")));

        assertThat(checkout.read("dpm.yml")).startsWith("# Ours.\nexclude: [old/**]\n");
        assertThat(verdicts(checkout)).containsExactly("needs-review", "ready");
        checkout.with("two/src/b.sql", "CREATE LIVE TABLE c AS SELECT LIVE.a.id FROM LIVE.a;\n");
        assertThat(verdicts(checkout)).containsExactly("needs-review", "blocked");
    }

    @Test
    void theWorkspaceSuppliesTheSettingsAndThePipelineGoesOnToItsPlan() throws Exception {
        String code = "CREATE LIVE TABLE rates AS SELECT * FROM ${source}.raw.rates";
        write("src/queries.sql", code);
        ready("rates").sql(code).configuration("source", "lake").configuration("password", "hunter2");
        serve();
        follow("src");
        expect("h1", "Needs review");

        follow("Take them from the workspace");
        expect(".proposed pre", "pipeline_id: rates");
        assertThat(shop.folder().resolve("dpm.yml")).doesNotExist();
        button("Save and rescan").click();

        expect(".notice.success", "Linked 1 pipeline");
        follow("Migrate it");
        expect(".confirm", "Migrate rates");
        assertThat(verdicts(shop)).containsExactly("ready");
        assertThat(shop.read("dpm.yml")).contains("source: lake").doesNotContain("hunter2");
        assertThat(sandbox.writes()).isEmpty();
    }

    @Test
    void aWarningIsSignedOffByKeyboard() throws Exception {
        write("src/a.sql", "CREATE LIVE TABLE t AS SELECT * FROM ${source}.raw.rates;\n");
        write("dpm.yml", "pipelines: [{name: shop, sources: [src], catalog: main, schema: sales}]\n");
        serve();
        follow("Review fixes");

        press("s");
        page.keyboard().type("It is always a catalog.");
        press("Control+Enter");
        follow("See the verdict");

        expect("h1", "Ready");
        expect("#sign-offs", "It is always a catalog.");
    }

    @Test
    void theCommandOnThePageMakesATraceThatSettlesThePipelineUntilItsCodeChanges() throws Exception {
        String python = """
                import codecs
                import dlt

                @dlt.table
                def rates():
                    return spark.read.table(codecs.decode("znva.enj.engrf", "rot13"))
                """;
        write("src/rates.py", python);
        write("dpm.yml", "pipelines: [{name: shop, sources: [src], catalog: main, schema: sales}]\n");
        serve();
        follow("shop");
        expect("h1", "Needs review");
        String command = page.getByLabel("Command").textContent().replaceFirst("^dpm ", "") + " --yes";
        Dpm.Result traced = Dpm.in(folder).env("PATH", System.getenv("PATH")).run(command.split(" ", -1));
        assertThat(traced.exit()).as(traced.err()).isZero();

        importTrace(Files.writeString(folder.resolve("cut.json"), "{\"formatVersion\": 1"));
        expect(".notice.error", "cut.json");
        importTrace(folder.resolve("shop.trace.json"));
        expect("h1", "Ready");
        serve();
        follow("shop");
        expect("h1", "Ready");

        write("src/rates.py", python.replace("engrf", "srrf"));
        button("Rescan").click();
        expect(".reasons", "is stale");
        button("Remove the trace").click();
        expect(".notice.success", "Removed the trace");
    }

    private void importTrace(Path trace) {
        page.getByLabel("The file that it writes").setInputFiles(trace);
        button("Import the trace").click();
    }
}
