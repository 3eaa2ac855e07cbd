package dpm.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class GuardTest extends AppTestBase {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";
    private static final String ESCAPED = "&lt;img src=x onerror=alert(1)&gt;";

    @Test
    void onlyAssetsAndHealthAreOpenWithoutTheToken() throws Exception {
        app.start();
        for (String path : List.of(
                "/",
                "/?token=wrong",
                "/review",
                "/pipeline",
                "/file?path=src/a.sql",
                "/report?format=json",
                "/try",
                "/rules",
                "/workspace",
                "/migrations",
                "/migrations/1/events",
                "/sources/progress",
                "/api/scans",
                "/api/runs",
                "/assets/../review",
                "/assets/other.js",
                "/health/",
                "/nowhere")) {
            HttpResponse<String> response = app.send(app.anonymous(path));
            assertThat(response.statusCode()).as(path).isEqualTo(401);
            assertThat(response.body()).doesNotContain("shop", app.token());
        }
        assertThat(status(app.anonymous("/").header("Authorization", "Bearer wrong")))
                .isEqualTo(401);
        assertThat(status(app.anonymous("/").header("Cookie", app.cookie() + "x")))
                .isEqualTo(401);
        assertThat(status(post("/review/apply").header("Origin", app.origin()))).isEqualTo(401);
        assertThat(status(app.anonymous("/health"))).isEqualTo(200);
        assertThat(status(app.anonymous("/assets/app.js"))).isEqualTo(200);
    }

    @Test
    void theTokenIsExchangedForAStrictCookieAndLeavesTheAddress() throws Exception {
        app.start();
        HttpResponse<String> response = app.send(HttpRequest.newBuilder(app.url()));

        assertThat(response.headers().firstValue("Location")).hasValue("/");
        assertThat(response.headers().firstValue("Set-Cookie").orElseThrow())
                .startsWith(app.cookie())
                .contains("HttpOnly", "SameSite=Strict");
        assertThat(app.send(app.anonymous("/").header("Cookie", app.cookie())).body())
                .contains("shop")
                .doesNotContain(app.token());
    }

    @Test
    void aForeignHostIsRefusedEvenWithTheToken() throws Exception {
        app.start();

        assertThat(statusLine("other.example")).contains("403");
        assertThat(statusLine("localhost.other.example:" + app.url().getPort())).contains("403");
        assertThat(statusLine("localhost:" + app.url().getPort())).contains("200");
        assertThat(statusLine("dpm.example")).as("an allowed name").contains("200");
    }

    @Test
    void aChangeFromAForeignOrUnknownOriginIsRefused() throws Exception {
        app.start().acceptAll("phase=prepare");

        for (String origin : List.of("http://other.example", "null", "http://127.0.0.1:1", app.origin() + "0")) {
            assertThat(status(
                            post("/review/apply").header("Cookie", app.cookie()).header("Origin", origin)))
                    .as(origin)
                    .isEqualTo(403);
        }
        assertThat(status(post("/review/apply").header("Cookie", app.cookie()))).isEqualTo(403);
        assertThat(app.read("src/a.sql")).isEqualTo(App.BLOCKED);

        assertThat(status(post("/review/apply").header("Cookie", app.cookie()).header("Origin", app.origin())))
                .isEqualTo(303);
        assertThat(app.read("src/a.sql")).doesNotContain("LIVE.orders.id");
    }

    @Test
    void pagesAllowAndHoldNoInlineScript() throws Exception {
        app.start();
        for (String path : List.of("/", "/review", "/pipeline", "/try", "/rules", "/workspace", "/migrations", "/no")) {
            HttpResponse<String> response = app.get(path);
            assertThat(response.headers().firstValue("Content-Security-Policy").orElseThrow())
                    .contains("default-src 'none'", "script-src 'self';", "frame-ancestors 'none'")
                    .doesNotContain("unsafe");
            assertThat(response.body()).contains("</html>").doesNotContainPattern("<script(?! src)| on\\w+=| style=");
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void nothingOutsideTheAddedFolderIsRead() throws Exception {
        Path secret = Files.writeString(folder.resolve("secret.sql"), "CREATE LIVE TABLE hidden_words AS SELECT 1");
        Files.createSymbolicLink(app.repository.resolve("src/link.sql"), secret);
        Files.createSymbolicLink(app.repository.resolve("src/up"), folder);
        app.write("notes.txt", "hidden_words").start();

        for (String path : List.of("../secret.sql", secret.toString(), "src/../../secret.sql", "notes.txt")) {
            assertThat(app.get("/file?path=" + App.encode(path)).statusCode())
                    .as(path)
                    .isEqualTo(404);
        }
        for (String path : List.of("/file?path=src/link.sql", "/file?path=src/up/secret.sql", "/pipeline", "/review")) {
            assertThat(app.get(path).body()).as(path).doesNotContain("hidden_words");
        }
    }

    @Test
    void aFixThatReachesBeyondTheAddedFolderIsNeitherShownNorWritten() throws Exception {
        String view = "CREATE LIVE VIEW `a.b` AS SELECT 1 AS id;\n";
        app.write("src/in/view.sql", view)
                .write("src/out/reader.sql", "CREATE LIVE TABLE t AS SELECT id AS hidden_words FROM LIVE.`a.b`;\n")
                .start(app.repository.resolve("src/in"))
                .acceptAll("phase=prepare");

        assertThat(app.page("/review")).doesNotContain("hidden_words");
        assertThat(app.get("/file?path=src/out/reader.sql").statusCode()).isEqualTo(404);
        assertThat(app.submit("/review/apply")).contains("Nothing was written", "outside the folder");
        assertThat(app.read("src/in/view.sql")).isEqualTo(view);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void markupInAFileNameADatasetNameAndACommentStaysText() throws Exception {
        String path = "src/" + MARKUP + ".sql";
        app.write(path, "CREATE LIVE TABLE `x" + MARKUP + "` AS SELECT * FROM raw.`" + MARKUP + "`;\n")
                .start();
        app.comment(app.findings("rule=unqualified-read").get(0), "comment " + MARKUP);

        assertThat(app.page("/review")).contains("comment " + ESCAPED, ESCAPED + ".sql");
        assertThat(app.page("/pipeline")).contains("x" + ESCAPED);
        for (String page : List.of(
                "/review", "/pipeline", "/file?path=" + App.encode(path), "/?q=" + App.encode("\">" + MARKUP))) {
            assertThat(app.page(page)).as(page).doesNotContain(MARKUP);
        }
        assertThat(app.get("/pipeline?pipeline=" + App.encode(MARKUP)).body()).contains(ESCAPED);
        assertThat(app.submit("/try", "code", app.read(path))).contains(ESCAPED).doesNotContain(MARKUP);
    }

    private HttpRequest.Builder post(String path) {
        return app.anonymous(path).POST(BodyPublishers.noBody());
    }

    private int status(HttpRequest.Builder request) throws Exception {
        return app.send(request).statusCode();
    }

    /** Java's client will not set this header, so the request to the app is written by hand. */
    private String statusLine(String host) throws Exception {
        try (Socket socket = new Socket(app.url().getHost(), app.url().getPort())) {
            socket.getOutputStream()
                    .write(("GET / HTTP/1.1\r\nHost: " + host + "\r\nCookie: " + app.cookie()
                                    + "\r\nConnection: close\r\n\r\n")
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8)
                    .lines()
                    .findFirst()
                    .orElseThrow();
        }
    }
}
