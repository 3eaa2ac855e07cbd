package dpm.cli.code;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dpm.analyzer.settings.ScanOptions;
import dpm.cli.Checkout;
import dpm.service.workspace.WorkspaceConnection;
import dpm.web.WebApp;
import dpm.web.WebAppSetup;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The web app opens the accepted fixes of a checkout as a pull request. */
class ReviewedRequestTest {
    private static final String READS = """
            CREATE MATERIALIZED VIEW a AS SELECT * FROM raw.rates;
            CREATE MATERIALIZED VIEW b AS SELECT * FROM raw.fees;
            """;

    private final HttpClient http = HttpClient.newHttpClient();
    private HostedEstate estate;
    private Checkout team;
    private WebApp app;
    private String scan;

    @BeforeEach
    void serve(@TempDir Path folder) throws Exception {
        estate = new HostedEstate(folder, HostStandIn.Kind.GITHUB);
        team = estate.add("shop", READS);
        team.git("remote", "add", "origin", estate.url("shop"));
        app = WebApp.start(new WebAppSetup(
                new WebAppSetup.Address("127.0.0.1", 0, List.of()),
                team.folder(),
                List.of(team.folder()),
                ScanOptions.of(new ScanOptions.Supplied("main", "sales", "old", Map.of()))
                        .withVariables(Map.of(), estate.environment),
                WorkspaceConnection.offline(folder.resolve("state")),
                List.of()));
        scan = "/api/scans/" + json("GET", "/api/scans", "").at("/scans/0/id").asText();
        while (json("GET", scan, "").path("status").asText().equals("scanning")) {
            Thread.sleep(30);
        }
        accept(0);
    }

    @AfterEach
    void stop() {
        app.close();
        estate.close();
    }

    @Test
    void onlyTheAcceptedFixesAreSentOnceAndTheCheckoutStaysAsItIs() throws Exception {
        String page = send("POST", "/review/pull-request/plan", "");
        assertThat(page).contains("dpm/prepare", "Push and open the request");
        assertThat(estate.host.methods).containsOnly("GET");

        send("POST", page.replaceFirst("(?s).*action=\"([^\"]+)\".*", "$1").replace("&amp;", "&"), "");

        assertThat(estate.host.pulls).hasSize(1);
        assertThat(estate.remote("shop").git("show", "dpm/prepare:src/a.sql"))
                .isEqualTo(READS.replace("raw.rates", "old.raw.rates"));
        assertThat(team.git("status", "--porcelain")).isEmpty();
        assertThat(send("POST", "/review/pull-request/plan", ""))
                .contains("holds exactly these fixes", "See the request");

        accept(1);
        assertThat(confirm(plan()).path("action").asText()).isEqualTo("update");
        assertThat(estate.host.pulls).hasSize(1);
        assertThat(estate.remote("shop").git("show", "dpm/prepare:src/a.sql"))
                .isEqualTo(READS.replace("raw.", "old.raw."));
    }

    @Test
    void nothingIsSentIfMoreWasAcceptedSinceThePlan() throws Exception {
        JsonNode shown = plan();
        accept(1);

        assertThat(confirm(shown).path("error").asText()).contains("has changed since it was shown");
        assertThat(estate.remote("shop").git("branch", "--list", "dpm/*")).isEmpty();
    }

    @Test
    void aRejectedPushIsNamedAndOpensNothing() throws Exception {
        estate.refusePushes("shop", "This branch is protected.");

        assertThat(confirm(plan()).path("error").asText())
                .contains("This branch is protected")
                .doesNotContain(HostStandIn.TOKEN);
        assertThat(estate.host.pulls).isEmpty();
    }

    private void accept(int index) throws Exception {
        JsonNode finding = json("GET", scan + "/findings?phase=prepare", "")
                .path("findings")
                .get(index);
        send(
                "PUT",
                scan + "/findings/" + finding.path("fingerprint").asText() + "/decision",
                "{\"state\": \"accepted\", \"signature\": " + finding.at("/fix/signature") + "}");
    }

    private JsonNode plan() throws Exception {
        return json("GET", scan + "/pull-request", "");
    }

    private JsonNode confirm(JsonNode plan) throws Exception {
        return json("POST", scan + "/pull-request", "{\"digest\": " + plan.path("digest") + "}");
    }

    private JsonNode json(String method, String path, String body) throws Exception {
        return new ObjectMapper().readTree(send(method, path, body));
    }

    private String send(String method, String path, String body) throws Exception {
        URI url = URI.create(app.url());
        HttpRequest request = HttpRequest.newBuilder(url.resolve(path))
                .header("Authorization", "Bearer " + url.getQuery().substring("token=".length()))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .build();
        return http.send(request, HttpResponse.BodyHandlers.ofString()).body();
    }
}
