package dpm.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dpm.analyzer.model.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What is added in the app stays, once, until it is removed. */
class StoredSourcesTest extends AppTestBase {
    private static final String UPLOAD = "/sources/upload";

    private List<String> names() throws Exception {
        app.awaitScans();
        return app.json("/api/scans").findValuesAsText("name");
    }

    @Test
    void aFolderAndAnUploadAreThereAfterARestartWithTheirDecisions() throws Exception {
        App other = new App(folder.resolve("other")).write("src/a.sql", App.ORDERS);
        app.start().submit("/sources/folder", "path", other.repository.toString());
        app.upload(UPLOAD, "pipeline.sql", App.BLOCKED.getBytes(UTF_8));
        app.awaitScans();
        app.acceptAll("phase=prepare");

        app.start();

        assertThat(names()).containsExactly(folder.getFileName() + "/shop", "other/shop", "pipeline.sql");
        assertThat(app.states("phase=prepare")).containsExactly("accepted");
        assertThat(app.json(app.scan() + "/pipelines").at("/pipelines/0/id").asText())
                .isEqualTo("pipeline.sql");
    }

    @Test
    void anUploadIsForItsOwnerAloneAndLeavesTheDiskWhenRemoved() throws Exception {
        app.start()
                .upload(
                        UPLOAD,
                        "pipeline.sql",
                        App.ORDERS.replace("orders", "hush_hush").getBytes(UTF_8));
        app.awaitScans();
        assertThat(app.page("/")).contains("This deletes the stored copy of its files", "may hold 512 MB");
        assertThat(stored()).contains("hush_hush");

        assertThat(app.submit(
                        "/sources/remove",
                        "source",
                        app.json(app.scan()).path("id").asText()))
                .contains("Deleted the stored copy");

        assertThat(stored()).doesNotContain("hush_hush");
        app.start();
        assertThat(names()).containsExactly("shop");
    }

    /** Each file must also be closed to other users. */
    private String stored() throws Exception {
        StringBuilder bytes = new StringBuilder();
        try (Stream<Path> files = Files.list(app.state)) {
            for (Path file : files.filter(one -> one.getFileName().toString().startsWith("reviews.db"))
                    .toList()) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .isEqualTo("rw-------");
                bytes.append(Files.readString(file, ISO_8859_1));
            }
        }
        return bytes.toString();
    }

    @Test
    void aFolderAndItsSubfolderGiveEachPipelineOnceInEitherOrder() throws Exception {
        app.start(app.repository.resolve("src")).acceptAll("phase=prepare");

        assertThat(app.submit("/sources/folder", "path", ".")).contains("takes the place of");
        assertThat(app.submit("/sources/folder", "path", "src")).contains("It is open already");

        app.start(app.repository.resolve("src"));
        assertThat(names()).containsExactly("shop");
        assertThat(app.json("/report?format=json").path("pipelines")).hasSize(1);
        assertThat(app.states("phase=prepare")).containsExactly("accepted");
    }

    @Test
    void whatCannotBeReadIsNamedAndIsNoSuccess() throws Exception {
        new App(folder.resolve("broken")).write("dpm.yml", "pipelnes: []\n");
        Files.write(
                Files.createDirectories(folder.resolve("latin")).resolve("a.sql"),
                "CREATE LIVE TABLE é AS SELECT 1".getBytes(ISO_8859_1));
        app.start();

        assertThat(app.upload(UPLOAD, "a.sql", new byte[0])).contains("notice error", "is empty");
        assertThat(app.upload(UPLOAD, "a.ipynb", "{\"cells\": [".getBytes(UTF_8)))
                .contains("notice error", "a.ipynb");
        assertThat(app.upload(UPLOAD, "a.sql", "SELECT 'é'".getBytes(ISO_8859_1)))
                .contains("notice error", "UTF-8");
        app.submit("/sources/folder", "path", "../broken/shop");
        app.awaitScans();
        assertThat(app.page("/")).contains("notice error", "pipelnes");
        app.submit("/sources/folder", "path", "../latin");
        app.awaitScans();
        assertThat(app.page("/review?source=" + app.json(app.scan()).path("id").asText())
                        + app.page("/?source=" + app.json(app.scan()).path("id").asText()))
                .contains("UTF-8")
                .doesNotContain(".gitignore");
    }

    @Test
    void aDamagedStoreIsNamedWithWhatToDo() throws Exception {
        Files.writeString(Files.createDirectories(app.state).resolve("reviews.db"), "no database ".repeat(100));

        assertThatThrownBy(app::start)
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("reviews.db is damaged", "move it away", "import an exported review");
    }
}
