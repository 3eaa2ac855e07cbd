package dpm.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dpm.cli.Checkout;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Pasted code, its findings and its rewrites. */
class TryBrowserTest extends WorkspaceBrowserTestBase {
    private static final String CODE = Checkout.BLOCKED.replace("MATERIALIZED VIEW", "LIVE TABLE");

    @BeforeEach
    void openThePage() throws Exception {
        serve();
        follow("Try");
    }

    private void analyse(String code) {
        page.getByLabel("Code").fill(code);
        press("Control+Enter");
        expect("#result .findings", "live-column-reference");
    }

    @Test
    void theCodeAndItsResultStayAfterAMistakeAndOnComingBack() {
        analyse(CODE);
        follow("live-column-reference");

        page.goBack();

        expect("#result .new", "CREATE OR REFRESH MATERIALIZED VIEW b");
        assertThat(page.getByLabel("Code").inputValue()).isEqualTo(CODE);
        page.getByLabel("Configuration").fill("oops");
        press("Control+Enter");
        expect("#trial-problem", "Line 1 of the configuration");
        expect("#result .findings", "live-column-reference");
    }

    @Test
    void anErrorWithoutASafeFixIsSaidToRemain() {
        page.locator("[name=catalog]").fill("main");
        page.locator("[name=schema]").fill("sales");

        analyse(CODE + "CREATE LIVE TABLE c AS SELECT * FROM main.sales.c;\n");

        expect("#result h2", "fixes 1 finding; 1 remains");
        expect(".remaining", "Line 3, error");
        assertThat(page.locator("#result").innerText()).doesNotContainIgnoringCase("right in both modes");
    }
}
