package dpm.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Deciding by keys, and shipping what was accepted. */
class ReviewBrowserTest extends WorkspaceBrowserTestBase {
    private static final String CODE = """
            CREATE LIVE TABLE orders AS SELECT 1 AS id, 2 AS total, 3 AS tax;

            CREATE LIVE TABLE totals AS SELECT
              LIVE.orders.id,
              LIVE.orders.total,
              LIVE.orders.tax
            FROM LIVE.orders;
            """;

    private Path file;

    @BeforeEach
    void writeCode() throws Exception {
        file = shop.with("src/orders.sql", CODE).committed().folder().resolve("src/orders.sql");
    }

    @Test
    void aReviewByKeyboardGivesAPatchThatGitApplies() throws Exception {
        serve();
        follow("Review fixes");
        expect(".diff .old mark", "LIVE.");
        expect(".diff .t-keyword", "SELECT");

        press("a", "j", "a", "j", "r", "k", "u");
        expect("#toolbar", "1 accepted · 1 rejected · 1 open");
        press("a");
        comment("just a remark");
        expect("#toolbar", "2 accepted · 1 rejected · 0 open");

        expect("#about-patch", "also those of an earlier download");
        Path patch = folder.resolve("fixes.patch");
        page.waitForDownload(() -> page.getByText("Download patch").press("Enter"))
                .saveAs(patch);
        assertThat(file).hasContent(CODE);
        shop.git("apply", patch.toString());
        assertThat(file)
                .hasContent(CODE.replace("LIVE.orders.id", "orders.id").replace("LIVE.orders.total", "orders.total"));
    }

    @Test
    void aFileThatChangedSinceItWasShownIsRefused() throws Exception {
        serve();
        follow("Review fixes");
        String edited = CODE + "-- Somebody's edit.\n";
        Files.writeString(file, edited);

        applyAllSafe();
        expect(".notice.error", "src/orders.sql has changed since it was shown");
        assertThat(file).hasContent(edited);

        rescan();
        expect("#toolbar", "3 accepted");
        apply();
        expect(".notice.success", "Applied 3 fixes to 1 file");
        assertThat(file).hasContent(edited.replace("LIVE.orders.", "orders."));
    }

    @Test
    void keysGoOnToTheNextPageWithoutLosingADecision() throws Exception {
        Files.writeString(file, CODE.replace("  LIVE.orders.id,\n", "  LIVE.orders.id,\n".repeat(20)));
        serve();
        follow("Review fixes");

        for (int card = 0; card < 20; card++) {
            press("a", "j");
        }

        expect(".pager", "21–22 of 22");
        expect("#toolbar", "20 accepted");
    }

    @Test
    void aKeyDecidesTheCardInViewAndAnotherApplies() throws Exception {
        String many = IntStream.range(0, 12)
                .mapToObj(i -> "  LIVE.orders.id AS c" + i + ",\n")
                .collect(Collectors.joining());
        Files.writeString(file, CODE.replace("  LIVE.orders.id,\n", many));
        serve();
        follow("Review fixes");

        page.locator(".card").nth(8).evaluate("card => scrollBy(0, card.getBoundingClientRect().top - 100)");
        press("a", "w");
        expect("dialog[open]", "Apply 1 accepted fix?");
        press("Enter");

        expect(".notice.success", "Applied 1 fix");
        assertThat(Files.readString(file)).contains("  orders.id AS c8,").containsOnlyOnce("  orders.");
    }

    @Test
    void keysStayWithATallCardWhileItIsCommentedOn() throws Exception {
        serve();
        follow("Review fixes");
        page.locator(".card .why").first().evaluate("part => part.style.height = '1500px'");

        press("c");
        page.locator(".compose").first().evaluate("form => scrollBy(0, form.getBoundingClientRect().top - 100)");
        page.evaluate("() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
        press("Escape", "r");

        expect(".card:has([data-state=rejected]) header", "line 4");
    }

    @Test
    void applyingIsRefusedWhenAnotherTabHasAcceptedMore() throws Exception {
        serve();
        follow("Review fixes");
        press("a");
        expect("#toolbar", "1 accepted");
        button("Apply…").click();

        try (Page other = page.context().newPage()) {
            other.navigate(page.url());
            other.getByText("Accept all safe").click();
            other.getByText("Accepted 2 safe fixes").waitFor();
        }
        expect("dialog[open]", "Apply 1 accepted fix?");
        button("Apply fixes").click();

        expect(".notice.error", "There are 3 now");
        assertThat(file).hasContent(CODE);
    }

    @Test
    void aNotebookOf50MegabytesIsShownWithoutItsOutputsAndKeepsThem() throws Exception {
        Files.delete(file);
        String notebook = """
                {"nbformat": 4, "metadata": {"language_info": {"name": "sql"}}, "cells": [
                 {"cell_type": "code", "source": ["CREATE LIVE TABLE a AS SELECT 1 AS id"],
                  "outputs": [{"output_type": "display_data", "data": {"image/png": "PICTURE"}}]},
                 {"cell_type": "code", "source": ["CREATE LIVE TABLE b AS SELECT LIVE.a.id FROM LIVE.a"], "outputs": []}]}
                """.replace("PICTURE", "A".repeat(50_000_000));
        write("src/orders.ipynb", notebook);
        serve();
        follow("Review fixes");

        expect(".diff .old mark", "LIVE.");
        assertThat(page.content().length()).isLessThan(50_000);
        applyAllSafe();

        expect(".notice.success", "Applied 1 fix");
        assertThat(shop.read("src/orders.ipynb").equals(notebook.replace("LIVE.a.id", "a.id")))
                .isTrue();
    }
}
