package dpm.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import dpm.cli.Checkout;
import dpm.sandbox.MigrationFailure;
import dpm.sandbox.SimulatedFlow;
import dpm.sandbox.SimulatedPipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Every page fits and can be read, in light and dark, on a desk and on a phone, with names that are far too long. With
 * {@code -Ddpm.screenshots=FOLDER} it also leaves a picture of each.
 */
class LayoutBrowserTest extends WorkspaceBrowserTestBase {
    private static final String LONG =
            "monthly_revenue_by_region_and_product_line_adjusted_for_returns_and_currency_effects";
    private static final String SQL = "src/" + LONG + "/" + LONG + ".sql";

    private SoftAssertions all;

    @BeforeEach
    void collectFaults() {
        all = new SoftAssertions();
    }

    @AfterEach
    void reportFaults() {
        all.assertAll();
    }

    private void writeCode() throws IOException {
        write("dpm.yml", """
                spark_catalog: hive_metastore
                trusted_modules: [acme_log]
                pipelines:
                  - {name: LONG, sources: [src/**], catalog: main, schema: LONG, mode: legacy}
                  - {name: unknown, sources: [b.py], catalog: "?"}
                """.replace("LONG", LONG));
        write(SQL, """
                CREATE LIVE TABLE LONG AS SELECT 1 AS id, 'text' AS name FROM LONG.LONG; -- a comment
                CREATE LIVE TABLE ids AS SELECT LIVE.LONG.id, sum(2) FROM LIVE.LONG;
                """.replace("LONG", LONG));
        write("b.py", """
                import dlt, acme.LONG

                @dlt.table(name="b")
                def b():
                    return dlt.read("c").union(spark.table(spark.conf.get("LONG"))).limit(3)

                @dlt.view
                def c():
                    return spark.table("LIVE.d")
                """.replace("LONG", LONG));
    }

    @Test
    void thePagesAboutCode() throws Exception {
        writeCode();
        serve();

        look("overview");
        look("pipeline", "/pipeline?pipeline=" + LONG);
        look("pipeline-unknown", "/pipeline?pipeline=unknown");
        look("review", "/review");
        look("review-modernize", "/review?phase=modernize");
        look("settings", "/settle/settings?pipeline=unknown");
        page.locator("[name=schema]").fill("main." + LONG);
        leadsOn(() -> press("Enter"));
        look("settings-refused");
        look("file", "/file?path=b.py");
        look("rules", "/rules");
        look("rule", "/rules/unqualified-read");
        look("try", "/try");
        page.locator("form.trial textarea")
                .first()
                .fill("CREATE LIVE TABLE a AS SELECT LIVE." + LONG + ".c FROM LIVE." + LONG);
        press("Control+Enter");
        expect("#result", "live-column-reference");
        look("try-result");
        tolerate("404");
        look("not-found", "/pipeline?pipeline=no" + LONG);
        visit("/");
        openReport();
        check("report");
    }

    @Test
    void aReviewUnderWay() throws Exception {
        writeCode();
        shop.committed().git("clone", "--quiet", "--bare", ".", "../remote.git");
        shop.git("remote", "add", "origin", folder.resolve("remote.git").toString());
        serve(".", "colleague");
        visit("/review?path=src");
        press("r");
        comment("Is " + LONG + " not moving too?");
        Path review = exportReview();
        serve();
        visit("/review?path=src");
        acceptAllSafe();
        importReview(review);
        look("review-disagreement");
        lookAtDialog("apply", "Apply…");
        lookAtDialog("share", "Share");
        lookAtDialog("keys", "Keys");
        follow("Pull request…");
        expect(".request", "Push the branch");
        look("pull-request");

        visit("/review?path=b.py");
        page.locator("[data-key=s]").first().click();
        page.keyboard().type("It is always " + LONG);
        look("review-signing");
        leadsOn(() -> press("Control+Enter"));
        follow("See the verdict");
        look("pipeline-signed-off");

        visit("/review");
        write(SQL, shop.read(SQL).replace("1 AS id", "2 AS id"));
        rescan();
        follow("1 needs another look");
        look("review-another-look");
        look("unplaced", "/review/unplaced");
        look("review-empty", "/review?path=nothing");
    }

    @Test
    void sourcesComingAndGoing() throws Exception {
        write("a.sql", Checkout.BLOCKED);
        beside(LONG).with("dpm.yml", LONG + ": []\n");
        serve();
        write("a.sql", Checkout.READY);
        rescan();
        addFolder("../" + LONG);
        look("overview-failed-scan");
        lookAtDialog("add", "Add code");
        lookAtDialog("remove", "Remove " + LONG);
        beside("more_" + LONG).with("a.sql", Checkout.BLOCKED);
        addFolder("../more_" + LONG);
        follow("shop");
        follow("Preview changes");
        follow("All of shop");
        page.locator(".menu summary").click();
        look("source-menu");
        follow(LONG + " not scanned");
        look("not-scanned");

        for (String name : List.of(LONG, "more_" + LONG, "shop")) {
            visit("/");
            button("Remove " + name).click();
            leadsOn(() -> button("Remove it from the list").click());
        }
        look("welcome");
        page.context().clearCookies();
        tolerate("401");
        visit("/");
        check("locked");
    }

    @Test
    void linkingToTheWorkspace() throws Exception {
        write(LONG + "/queries.sql", Checkout.READY);
        write("other/b.sql", "CREATE LIVE TABLE other AS SELECT 1");
        ready("long").name(LONG).sql(Checkout.READY);
        ready("elsewhere");
        serve();

        look("link-new", "/settle/link");
        write("dpm.yml", "# " + LONG + "\nspark_catalog: " + LONG + "\n");
        look("link", "/settle/link?id=long&sparkCatalog=old");
    }

    @Test
    void runsThatGoWrong() throws Exception {
        SimulatedPipeline pipeline = ready("long")
                .name(LONG)
                .runsFor(FOREVER)
                .failMigration(MigrationFailure.PIPELINE_INCOMPATIBLE_WITH_DPM, LONG + " cannot be moved", 1);
        ready("second");
        ready("blocked").sql(Checkout.BLOCKED).deployedByBundle();
        sandbox.job(1).name(LONG).startsPipeline("long").scheduled();
        write("a.sql", Checkout.READY);
        serve();

        look("plan-refused", "/migrations/plan?id=blocked");
        visit("/migrations/plan?id=long&id=second");
        confirm("migrate 2 pipelines");
        expect("#item-long", "Update in the legacy mode");
        look("batch-running");
        look("run-running", "/migrations/1");
        lookAtDialog("stop", "Stop…");
        serve();
        look("overview-unfinished");
        look("batch-interrupted", "/batches/1");
        look("run-interrupted", "/migrations/1");
        lookAtDialog("abort", "Abort…");
        pipeline.runsFor(1);
        follow("Resume");
        confirm(LONG);
        expect("h1", "Failed");
        look("run-failed");

        sandbox.expireToken();
        serve();
        visit("/workspace");
        expect(".notice.error", "credentials");
        look("workspace-unread");
    }

    @Test
    void thePagesAboutTheWorkspace() throws Exception {
        ready("long")
                .name(LONG)
                .sql("CREATE LIVE TABLE " + LONG + " AS SELECT * FROM main.raw." + LONG)
                .tables(LONG)
                .flows(SimulatedFlow.named(LONG).reads("main.raw." + LONG, "main.other." + LONG));
        ready("bundled").deployedByBundle();
        ready("ledger").name("hive_" + LONG).hiveMetastore();
        ready("reader").sql("CREATE LIVE TABLE a AS SELECT * FROM hive_metastore.ledger.totals");
        ready("done").migrated();
        sandbox.job(1).name(LONG).startsPipeline("long").otherTasks(1).scheduled();
        sandbox.job(2).name(LONG).startsPipeline("ledger").scheduled();
        sandbox.catalog().materializedView("main.sales." + LONG, "deleted");
        serve();

        look("runs-empty", "/migrations");
        look("plan", "/migrations/plan?id=long");
        look("plan-batch", "/migrations/plan?id=long&id=bundled&id=reader");
        confirm("migrate 2 pipelines");
        expect("h1", "Ended");
        look("batch");
        follow(LONG);
        look("run");
        look("clone", "/workspace/clone?id=ledger");
        look("clone-plan", "/workspace/clone?id=ledger&catalog=main");
        confirm("hive_" + LONG);
        expect("h1", "Completed");
        look("clone-run");
        look("cutover", "/workspace/cutover?id=ledger");
        confirm("hive_" + LONG);
        follow("See who reads the old tables");
        expect("#readers", "Repoint in the workspace");
        look("cutover-done");
        lookAtDialog("repoint", "Repoint in the workspace");
        look("pipeline-hive", "/workspace/pipeline?id=ledger");
        look("workspace", "/workspace");
        look("runs", "/migrations");
        look("move-tables", "/workspace/move-tables?from=long&to=done");
        look("orphans", "/workspace/orphans?catalog=main");
    }

    private void look(String name, String path) throws IOException {
        visit(path);
        look(name);
    }

    private void look(String name) throws IOException {
        page.locator("body:has(#toast):not(:has(.activity, .empty .spinner))").waitFor();
        page.waitForLoadState();
        check(name);
    }

    private void lookAtDialog(String name, String opener) throws IOException {
        button(opener).click();
        page.locator("dialog[open]").waitFor();
        check("dialog-" + name);
        press("Escape");
    }

    private void check(String name) throws IOException {
        String check = Resources.toString(Resources.getResource(getClass(), "layout-faults.js"), UTF_8);
        String pictures = System.getProperty("dpm.screenshots");
        for (int width : List.of(390, 1280)) {
            for (ColorScheme scheme : List.of(ColorScheme.DARK, ColorScheme.LIGHT)) {
                page.setViewportSize(width, 800);
                page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
                String view = name + "-" + width + "-" + scheme;
                all.assertThat((List<?>) page.evaluate(check)).as(view).isEmpty();
                if (pictures != null) {
                    page.screenshot(new Page.ScreenshotOptions()
                            .setFullPage(!name.startsWith("dialog"))
                            .setPath(Path.of(pictures, view + ".png")));
                }
            }
        }
    }
}
