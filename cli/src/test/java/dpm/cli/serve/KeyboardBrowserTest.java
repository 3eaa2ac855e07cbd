package dpm.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dpm.cli.Dpm;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The demo's whole tour, without a mouse. With {@code -Ddpm.screenshots=FOLDER} it takes the pictures of the docs. */
class KeyboardBrowserTest extends BrowserTestBase {
    private static final int MOST_PRESSES = 30;

    @Test
    void theTourEndsOnAComparisonThatAgrees(@TempDir Path folder) throws Exception {
        try (ServedApp demo = new ServedApp(Dpm.in(folder), "demo", "--port", "0")) {
            page.setViewportSize(1280, 860);
            open(demo.url());
            picture("overview");

            stop("Fix the code");
            expect("h1", "Blocked");
            picture("pipeline");
            choose("Review fixes");
            expect(".card", "Accept");
            picture("review");
            applyAllSafeByKeys();
            expect("h1", "Ready");

            stop("Supply a setting");
            enter("Catalog", "partners");
            expect("h1", "Ready");

            stop("Modernize");
            applyAllSafeByKeys();

            stop("Leave Hive");
            choose("Plan a clone");
            enter("Catalog", "main");
            enter("to confirm", "ledger");
            choose("Plan the cutover");
            expect("#readers h2", "go stale");
            enter("to confirm", "ledger");
            expect("h1", "Completed");

            stop("Recover");
            enter("to confirm", "inventory");
            choose("Plan again");
            enter("to confirm", "inventory");
            expect("h1", "Migrated");

            stop("Migrate");
            enter("to confirm", "orders");
            expect("h1", "Migrated");

            stop("Compare");
            expect("#comparison-migration summary", "Agreed");
            expect("#comparison-migration [data-label=Before]", "hive_metastore.");
            picture("migration");
            leave();
        }
    }

    private void stop(String title) {
        choose("Overview");
        awaitQuiet();
        choose(title);
    }

    private void applyAllSafeByKeys() {
        choose("Accept all safe");
        expect(".notice", "Accepted");
        press("w");
        expect("dialog[open]", "Apply fixes");
        goOn();
        expect(".notice.success", "Applied");
    }

    private void choose(String text) {
        reach(":is(a, button)", text);
        goOn();
    }

    private void enter(String label, String text) {
        reach("label", label);
        page.keyboard().type(text);
        goOn();
    }

    /** Presses Enter, and waits for the next page. */
    private void goOn() {
        leadsOn(() -> press("Enter"));
    }

    /** Presses Tab until the focus is there, which must be soon, and visible. */
    private void reach(String kind, String text) {
        expect(kind, text);
        String isThere = "([kind, text]) => document.activeElement.closest(kind)?.textContent.includes(text) ?? false";
        for (int presses = 0; !(Boolean) page.evaluate(isThere, new String[] {kind, text}); presses++) {
            assertThat(presses).as("presses of Tab to reach " + text).isLessThan(MOST_PRESSES);
            press("Tab");
        }
        assertThat(page.evaluate("() => getComputedStyle(document.activeElement).outlineStyle"))
                .isEqualTo("solid");
    }

    private void picture(String name) {
        String pictures = System.getProperty("dpm.screenshots");
        if (pictures != null) {
            page.screenshot(new Page.ScreenshotOptions().setPath(Path.of(pictures, name + ".png")));
        }
    }
}
