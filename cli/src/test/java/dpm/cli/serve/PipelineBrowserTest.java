package dpm.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A pipeline's page says what is true of that pipeline, and shows what matters most. */
class PipelineBrowserTest extends WorkspaceBrowserTestBase {
    @Test
    void eachTargetOfABundleHasItsOwnTablesAndFindings() throws Exception {
        write("dpm.yml", "spark_catalog: dev\n");
        write("databricks.yml", """
                bundle: {name: shop}
                variables:
                  catalog: {default: dev}
                resources:
                  pipelines:
                    orders:
                      name: orders
                      catalog: ${var.catalog}
                      target: sales
                      libraries: [{file: {path: a.sql}}]
                targets:
                  dev: {default: true}
                  prod: {variables: {catalog: prod}}
                """);
        write("a.sql", "CREATE LIVE TABLE paid AS SELECT * FROM raw.payments;\n");
        serve();

        visit("/pipeline?pipeline=orders@prod");
        expect("h1", "Blocked");
        expect(".obstacles", "prod.raw.payments");
        expect("#reads", "→ prod.raw.payments");
        expect(".rule-counts", "unqualified-read");

        visit("/pipeline?pipeline=orders@dev");
        expect("h1", "Ready");
        expect("#reads", "the same afterwards");
        assertThat(page.locator("main").innerText()).doesNotContain("prod.raw");
        expectNo("main .error");

        follow("Overview");
        openReport();
        assertThat(page.locator(".pipeline:has(h2:has-text('orders@prod'))").textContent())
                .contains("Blocked", "prod.raw.payments", "1 changing");
        assertThat(page.locator(".pipeline:has(h2:has-text('orders@dev'))").textContent())
                .contains("Ready", "0 changing")
                .doesNotContain("prod.raw");
        expectNo(".pipeline:has(h2:has-text('orders@dev')) .error");
    }

    @Test
    void aFocusedGraphKeepsTheChangingReadAndSaysHowManyAreHidden() throws Exception {
        declare(
                shop,
                IntStream.range(0, 60)
                        .mapToObj(i -> "SELECT * FROM main.raw.t" + i + " UNION ALL ")
                        .collect(Collectors.joining("\n", "CREATE LIVE TABLE wide AS ", "SELECT * FROM raw.late;\n")));
        serve();
        visit("/pipeline?pipeline=shop&dataset=wide");

        expect(".graph .edge.changes", "≠");
        expect(".graph .node", "hive_metastore.raw.late");
        expect("#graph .foot", (62 - page.locator(".graph .node").count()) + " hidden");
    }

    @Test
    void thePartOfALongNameThatChangesIsDrawnAndEachWayOfReadingHasItsNode() throws Exception {
        String table = "finance_reporting_layer.monthly_revenue_by_region_and_product_line_adjusted";
        declare(
                shop,
                "CREATE LIVE TABLE a AS SELECT * FROM hive_metastore." + table + ";\n"
                        + "CREATE LIVE TABLE b AS SELECT * FROM " + table + ";\n");
        serve();
        visit("/pipeline?pipeline=shop");

        expect(".graph .edge.changes", "≠");
        assertThat(page.locator(".node.outside .note").allTextContents())
                .satisfiesExactlyInAnyOrder(
                        note -> assertThat(note).isEqualTo("outside"),
                        note -> assertThat(note).startsWith("then main.").endsWith("djusted"));
    }

    @Test
    void aHivePipelinesFindingAndItsTableOfReadsAgree() throws Exception {
        write("dpm.yml", "spark_catalog: hive_metastore\n");
        write("ledger.json", """
                {"name": "ledger", "target": "finance", "storage": "dbfs:/l", "libraries": [{"file": {"path": "a.sql"}}]}
                """);
        write("a.sql", "CREATE LIVE TABLE a AS SELECT * FROM reference.accounts;\n");
        serve();
        visit("/pipeline?pipeline=ledger");

        expect(".obstacles", "reference.accounts");
        assertThat(page.locator("#reads").innerText()).doesNotContain("the same afterwards");
        expectNo(".graph .edge.same");
    }

    @Test
    void oneDatasetAmongManyIsFoundByTyping() throws Exception {
        declare(
                shop,
                IntStream.range(100, 220)
                        .mapToObj(
                                i -> "CREATE LIVE TABLE report_" + i + " AS SELECT * FROM main.raw.source_" + i + ";\n")
                        .collect(Collectors.joining()));
        serve();
        visit("/pipeline?pipeline=shop");

        press("/");
        page.keyboard().type("source_217\n");

        expect("#graph h2", "around report_217");
        assertThat(page.locator("#reads tbody tr").count()).isOne();
    }

    @Test
    void adviceNamesFieldsAndNoFlag() throws Exception {
        write("a.py", """
                import dlt

                @dlt.table
                def a():
                    return spark.table(spark.conf.get("source")).union(spark.table("raw.orders"))
                """);
        serve();

        for (String path : new String[] {"/", "/review", "/pipeline"}) {
            visit(path);
            assertThat(page.locator("main").innerText())
                    .as(path)
                    .doesNotContainPattern("--(migrated|catalog|schema|conf|spark-catalog)");
        }
        expect("main", "the Configuration field");
    }

    @Test
    void aFailuresToastGoesWithTheNextSuccess() throws Exception {
        declare(shop, "CREATE LIVE TABLE a AS SELECT * FROM raw.orders;\n");
        serve();
        tolerate("ERR_FAILED", "htmx:");
        // Chromium applies a change of routes to a loaded page only after a while, so this one is set first and stays.
        AtomicBoolean reachable = new AtomicBoolean(false);
        page.route("**/review/decide*", route -> {
            if (reachable.get()) {
                route.resume();
            } else {
                route.abort();
            }
        });
        follow("Review");
        press("a");
        expect("#toast", "nothing was saved");
        expect("#toolbar", "0 accepted");

        reachable.set(true);
        press("a");
        expect("#toolbar", "1 accepted");
        expectNo("#toast .notice");
    }
}
