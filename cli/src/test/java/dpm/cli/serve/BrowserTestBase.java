package dpm.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/** Drives Chromium from the PATH. Every test also fails on a console error, or a request that leaves the app. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class BrowserTestBase {
    private static final double PATIENCE_MILLIS = Integer.getInteger("dpm.browserPatience", 120) * 1000.0;
    private static final String MISSING = "Chromium is not on the PATH";

    private final List<String> complaints = new ArrayList<>();
    private final List<String> tolerated = new ArrayList<>();
    private Playwright playwright;
    private Browser browser;
    private String origin = "";
    Page page;

    @BeforeAll
    void launch() {
        Optional<Path> chromium = chromium();
        if (chromium.isEmpty()) {
            assertThat(Boolean.getBoolean("dpm.requireBrowser")).as(MISSING).isFalse();
            System.err.println("SKIPPED: " + getClass().getSimpleName() + ". " + MISSING + ".");
            return;
        }
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(chromium.get())
                        .setArgs(List.of("--disable-gpu", "--disable-quic", "--disable-sync")));
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
    }

    private static Optional<Path> chromium() {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .flatMap(folder -> Stream.of("chromium", "chromium-browser", "google-chrome", "chrome.exe")
                        .map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }

    @BeforeEach
    void openTab() {
        assumeTrue(browser != null, MISSING);
        complaints.clear();
        tolerated.clear();
        page = browser.newContext().newPage();
        page.context().setDefaultTimeout(PATIENCE_MILLIS);
        page.onPageError(complaints::add);
        page.onConsoleMessage(message -> {
            if (message.type().equals("error")) {
                complaints.add(message.text() + " at " + message.location());
            }
        });
        page.onRequest(request -> {
            if (!request.url().startsWith(origin + "/")) {
                complaints.add("A request left the app: " + request.url());
            }
        });
    }

    @AfterEach
    void closeTab() {
        if (page != null) {
            page.context().close();
        }
        assertThat(complaints)
                .filteredOn(complaint -> tolerated.stream().noneMatch(complaint::contains))
                .isEmpty();
    }

    @AfterAll
    void quit() {
        if (playwright != null) {
            playwright.close();
        }
    }

    /** Opens the printed address, and waits for the first scan. */
    void open(String url) {
        origin = "http://" + URI.create(url).getAuthority();
        page.navigate(url);
        awaitQuiet();
    }

    void visit(String path) {
        page.navigate(origin + path);
    }

    /** For a test that makes a request fail. */
    void tolerate(String... errors) {
        tolerated.addAll(List.of(errors));
    }

    /** Until no scan runs and no error shows. */
    void awaitQuiet() {
        page.locator("body:has(#toast):not(:has(.activity, .notice.error))").waitFor();
        page.waitForLoadState();
    }

    /** Before the app stops: a page that polls would complain about its absence. */
    void leave() {
        page.navigate("about:blank");
    }

    void follow(String link) {
        page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName(link).setExact(true))
                .first()
                .click();
        page.waitForLoadState();
    }

    Locator button(String name) {
        return page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name))
                .first();
    }

    void press(String... keys) {
        for (String key : keys) {
            page.keyboard().press(key);
        }
    }

    void expect(String selector, String text) {
        PlaywrightAssertions.assertThat(page.locator(selector)
                        .filter(new Locator.FilterOptions().setHasText(text))
                        .first())
                .isVisible();
        page.waitForLoadState();
    }

    void expectNo(String selector) {
        PlaywrightAssertions.assertThat(page.locator(selector)).hasCount(0);
    }

    Path download(String link) {
        return page.waitForDownload(() -> page.getByText(link).first().click()).path();
    }

    /** {@code format} is the words of its entry in the overview's menu. */
    Path report(String format) {
        page.locator(".menu summary:text-is('Report')").click();
        return download(format);
    }

    /** Leaves the app for its HTML report. */
    void openReport() throws IOException {
        String html = Files.readString(report("to pass around"));
        leave();
        page.setContent(html);
    }

    /** Does something that leads to another page, and waits for that page. */
    void leadsOn(Runnable action) {
        page.evaluate("() => document.body.dataset.left = ''");
        action.run();
        page.locator("body:not([data-left]):has(#toast)").waitFor();
        page.waitForLoadState();
    }

    void rescan() {
        leadsOn(() -> button("Rescan").click());
        awaitQuiet();
    }

    /** Not during a scan, whose end reloads the page. */
    private void openAddCode() {
        visit("/");
        page.locator("body:has(#toast):not(:has(.activity))").waitFor();
        page.waitForLoadState();
        button("Add code").click();
    }

    void addFolder(String path) {
        openAddCode();
        page.getByLabel("A folder on this machine").fill(path);
        leadsOn(() -> press("Enter"));
    }

    void upload(String name, byte[] content) {
        openAddCode();
        page.getByLabel("A zip archive").setInputFiles(new FilePayload(name, "application/octet-stream", content));
        leadsOn(() -> page.locator("dialog[open] button:text-is('Upload')").click());
    }

    Path exportReview() {
        button("Share").click();
        Path file = download("Export the review");
        press("Escape");
        return file;
    }

    void importReview(Path file) {
        button("Share").click();
        page.getByLabel("A colleague's review").setInputFiles(file);
        leadsOn(() -> button("Import").click());
    }

    /** On the current card. */
    void comment(String text) {
        press("c");
        page.keyboard().type(text);
        press("Control+Enter");
        expect(".comment", text);
    }

    void acceptAllSafe() {
        leadsOn(() -> button("Accept all safe").click());
        expect(".notice", "Accepted");
    }

    void applyAllSafe() {
        acceptAllSafe();
        apply();
    }

    void apply() {
        button("Apply…").click();
        button("Apply fixes").click();
    }

    void confirm(String name) {
        page.getByLabel("to confirm").fill(name);
        page.locator(".confirm button.danger").click();
    }
}
