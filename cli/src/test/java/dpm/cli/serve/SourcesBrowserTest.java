package dpm.cli.serve;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dpm.cli.Checkout;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What is added stays, is listed once, and says why if it cannot be read. */
class SourcesBrowserTest extends WorkspaceBrowserTestBase {
    @BeforeEach
    void serveOneRepository() throws Exception {
        write("src/orders.sql", Checkout.BLOCKED);
        serve();
    }

    private void upload(String name, String text) {
        upload(name, text.getBytes(UTF_8));
    }

    private List<String> sources() {
        return page.locator(".source > div > strong").allTextContents();
    }

    @Test
    void aFolderAndAnUploadAreThereAfterARestart() throws Exception {
        beside("billing").with("b.sql", Checkout.BLOCKED);
        addFolder("../billing");
        upload("pipeline.sql", Checkout.BLOCKED);

        serve();

        expect("#heading", "3 pipelines in 3 sources");
        assertThat(sources()).containsExactly("shop", "billing", "pipeline.sql");
    }

    @Test
    void twoUploadsOfOneNameAreTwoSourcesWithTheirOwnSettings() {
        upload("pipeline.sql", Checkout.READY);
        follow("pipeline.sql");
        page.locator("[name=catalog]").fill("main");
        page.locator("[name=schema]").fill("sales");
        button("Save and rescan").click();
        expect("h1", "Ready");

        upload("pipeline.sql", Checkout.READY.replace("VIEW b", "VIEW c"));

        expect("tr:has-text('main.sales')", "Ready");
        expect("tr:has-text('pipeline.sql (2)')", "Needs review");
        assertThat(sources()).containsExactly("shop", "pipeline.sql", "pipeline.sql (2)");
    }

    @Test
    void aNotebookOrATopFolderNamesItsPipelineAndFoldersOfOneNameAreToldApart() throws Exception {
        upload(
                "daily orders.py",
                "# Databricks notebook source\nimport dlt\n\n@dlt.table\ndef a():\n    return spark.range(1)\n");
        beside("europe/shop").with("b.sql", Checkout.BLOCKED);
        addFolder("../europe/shop");

        expect("#heading", "3 pipelines in 3 sources");
        assertThat(page.locator(".estate td > a.strong").allTextContents())
                .containsExactlyInAnyOrder("src", "daily orders.py", "europe/shop");
        assertThat(sources()).doesNotHaveDuplicates().contains("europe/shop");
    }

    @Test
    void aFolderAndItsSubfolderGiveEachPipelineOnceAlsoInTheDatedReport() throws Exception {
        addFolder("src");

        expect(".notice", "It is open already");
        expect("#heading", "1 pipeline in shop");
        openReport();
        assertThat(page.locator("section.pipeline").count()).isOne();
        assertThat(page.locator("header time").innerText()).matches("\\d{4}-\\d\\d-\\d\\d");
    }

    @Test
    void anUploadThatCannotBeReadIsRefusedWithItsCause() {
        upload("empty.sql", "");
        expect(".notice.error", "empty.sql is empty");
        upload("cut.ipynb", "{\"cells\": [");
        expect(".notice.error", "cut.ipynb");
        upload("cut.zip", "PK");
        expect(".notice.error", "Cannot unpack");
        upload("latin.sql", "CREATE LIVE TABLE é AS SELECT 1".getBytes(ISO_8859_1));
        expect(".notice.error", "UTF-8");

        expectNo(".notice.success");
        assertThat(sources()).containsExactly("shop");
    }

    @Test
    void aFolderWhoseScanFailsShowsTheCauseAndNoSuccess() throws Exception {
        beside("broken").with("a.sql", Checkout.READY).with("dpm.yml", "pipelnes: []\n");

        addFolder("../broken");

        expect(".notice.error", "pipelnes");
        expectNo(".notice.success");
        page.locator("select[name=source]").selectOption("broken");
        expect("#pipelines", "Nothing was scanned");
        assertThat(page.locator("main").innerText()).doesNotContain(".gitignore");
    }

    @Test
    void aRulesFindingsAreFollowedFromSourceToSource() throws Exception {
        beside("clean").with("a.sql", Checkout.READY);
        beside("billing").with("b.sql", Checkout.BLOCKED + "CREATE LIVE TABLE c AS SELECT * FROM raw.c;\n");
        addFolder("../clean");
        addFolder("../billing");
        awaitQuiet();

        page.locator(".rule-counts a:has-text('live-column-reference')").click();
        expect("h1", "shop");
        assertThat(page.locator(".menu a").allTextContents()).containsExactly("shop 1", "clean 0", "billing 1");
        follow("Go on to billing (1)");

        expect("h1", "billing");
        assertThat(page.locator(".card > header > .strong").allTextContents()).containsExactly("live-column-reference");
    }

    @Test
    void aMistypedFolderStaysAndTheOverviewFollowsItsSourceFilter() throws Exception {
        beside("billing").with("b.sql", Checkout.BLOCKED);
        addFolder("../billin");
        expect(".notice.error", "billin");

        page.getByLabel("A folder on this machine").press("End");
        press("g", "Enter");
        expect("#heading", "2 pipelines in 2 sources");
        page.locator("select[name=source]").selectOption("billing");

        expect("#heading", "1 pipeline in billing");
        assertThat(report("for scripts")).content().contains("b.sql").doesNotContain("orders.sql");
        follow("Review fixes");
        expect("h1", "billing");
    }
}
