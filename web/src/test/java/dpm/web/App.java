package dpm.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dpm.analyzer.settings.ScanOptions;
import dpm.migration.workspace.Workspace;
import dpm.sandbox.Sandbox;
import dpm.service.workspace.WorkspaceConnection;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** The web app on a repository in a temporary folder, and a client that has its token. */
final class App implements AutoCloseable {
    static final String SETTINGS = """
            spark_catalog: hive_metastore
            pipelines:
              - name: shop
                sources: [src/**]
                catalog: main
                schema: sales
                mode: legacy
            """;
    static final String ORDERS = "CREATE LIVE TABLE orders AS SELECT 1 AS id, 2 AS total;\n";
    static final String BLOCKED = ORDERS + "CREATE LIVE TABLE ids AS SELECT LIVE.orders.id FROM LIVE.orders;\n";

    private static final ObjectMapper JSON = new ObjectMapper();

    final Path repository;
    final Path state;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    ScanOptions options = ScanOptions.NONE;
    private WebApp running;
    private Workspace workspace;

    App(Path folder) throws Exception {
        repository = Files.createDirectories(folder.resolve("shop"));
        state = folder.resolve("state");
        Files.createDirectories(repository.resolve(".git"));
        write("dpm.yml", SETTINGS);
    }

    App write(String path, String text) throws Exception {
        Files.createDirectories(repository.resolve(path).getParent());
        Files.writeString(repository.resolve(path), text);
        return this;
    }

    String read(String path) throws Exception {
        return Files.readString(repository.resolve(path));
    }

    Workspace connect(Sandbox sandbox) {
        workspace = Workspace.withToken(sandbox.host().toString(), Sandbox.TOKEN, Duration.ofMillis(5));
        return workspace;
    }

    App start() throws Exception {
        return start(repository);
    }

    App start(Path added) throws Exception {
        close();
        WebAppSetup.Address address = new WebAppSetup.Address("127.0.0.1", 0, List.of("dpm.example"));
        running = WebApp.start(new WebAppSetup(
                address,
                repository,
                List.of(added),
                options,
                workspace == null
                        ? WorkspaceConnection.offline(state)
                        : new WorkspaceConnection(() -> workspace, state),
                List.of()));
        awaitScans();
        return this;
    }

    List<String> migrating() {
        return running.migrating();
    }

    URI url() {
        return URI.create(running.url());
    }

    String origin() {
        return "http://" + url().getAuthority();
    }

    String token() {
        return url().getQuery().substring("token=".length());
    }

    String cookie() {
        return "dpm-" + url().getPort() + "=" + token();
    }

    HttpRequest.Builder anonymous(String path) {
        return HttpRequest.newBuilder(URI.create(origin() + path));
    }

    HttpRequest.Builder request(String path) {
        return anonymous(path).header("Authorization", "Bearer " + token());
    }

    HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    HttpResponse<String> get(String path) throws Exception {
        return send(request(path));
    }

    String page(String path) throws Exception {
        HttpResponse<String> response = get(path);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return response.body();
    }

    JsonNode json(String path) throws Exception {
        return JSON.readTree(page(path));
    }

    /** The answer's JSON, whatever its status. */
    JsonNode call(String method, String path, Object body) throws Exception {
        String text = body instanceof String given ? given : JSON.writeValueAsString(body);
        return JSON.readTree(send(request(path).method(method, BodyPublishers.ofString(text)))
                .body());
    }

    /** Sends a form as a browser would, and gives the page that the browser ends up on. */
    String submit(String path, String... namesAndValues) throws Exception {
        StringBuilder form = new StringBuilder();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            form.append(namesAndValues[i] + "=" + encode(namesAndValues[i + 1]) + "&");
        }
        return follow(path, "application/x-www-form-urlencoded", form.toString().getBytes(UTF_8));
    }

    String upload(String path, String name, byte[] content) throws Exception {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        body.write(("--edge\r\nContent-Disposition: form-data; name=\"files\"; filename=\"" + name + "\"\r\n\r\n")
                .getBytes(UTF_8));
        body.write(content);
        body.write("\r\n--edge--\r\n".getBytes(UTF_8));
        return follow(path, "multipart/form-data; boundary=edge", body.toByteArray());
    }

    private String follow(String path, String type, byte[] body) throws Exception {
        HttpResponse<String> response = send(request(path)
                .header("Referer", origin() + "/")
                .header("Content-Type", type)
                .POST(BodyPublishers.ofByteArray(body)));
        if (response.statusCode() != 303) {
            return response.body();
        }
        String notice = response.headers().firstValue("Set-Cookie").orElse("none=1");
        return send(request(response.headers().firstValue("Location").orElseThrow())
                        .header("Cookie", notice.split(";", -1)[0]))
                .body();
    }

    /** The API path of the source that was added last. */
    String scan() throws Exception {
        JsonNode scans = json("/api/scans").path("scans");
        return "/api/scans/" + scans.get(scans.size() - 1).path("id").asText();
    }

    List<JsonNode> findings(String query) throws Exception {
        return json(scan() + "/findings?" + query)
                .path("findings")
                .valueStream()
                .toList();
    }

    List<String> states(String query) throws Exception {
        return findings(query).stream()
                .map(finding -> finding.path("state").asText())
                .toList();
    }

    JsonNode decide(JsonNode finding, String decision) throws Exception {
        return call(
                "PUT",
                scan() + "/findings/" + finding.path("fingerprint").asText() + "/decision",
                Map.of(
                        "state",
                        decision,
                        "signature",
                        finding.at("/fix/signature").asText()));
    }

    void acceptAll(String query) throws Exception {
        for (JsonNode finding : findings(query + "&state=open")) {
            assertThat(decide(finding, "accepted").path("state").asText()).isEqualTo("accepted");
        }
    }

    void comment(JsonNode finding, String text) throws Exception {
        call("POST", scan() + "/findings/" + finding.path("fingerprint").asText() + "/comments", Map.of("text", text));
    }

    void rescan() throws Exception {
        call("POST", scan() + "/rescan", "");
        awaitScans();
    }

    void awaitScans() throws Exception {
        await(() -> !json("/api/scans").findValuesAsText("status").contains("scanning"));
    }

    static void await(Callable<Boolean> condition) throws Exception {
        for (int tries = 0; !condition.call(); tries++) {
            assertThat(tries).as("the wait is over").isLessThan(4000);
            Thread.sleep(30);
        }
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    @Override
    public void close() {
        if (running != null) {
            running.close();
            running = null;
        }
    }
}
