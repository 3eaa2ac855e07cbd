package dpm.cli.serve;

import dpm.cli.Checkout;
import dpm.cli.Dpm;
import dpm.sandbox.Sandbox;
import dpm.sandbox.SimulatedPipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** {@code dpm serve} on a repository, with a profile that names a sandbox and a state folder of its own. */
abstract class WorkspaceBrowserTestBase extends BrowserTestBase {
    static final int FOREVER = Integer.MAX_VALUE;

    Path folder;
    Checkout shop;
    Sandbox sandbox;
    private ServedApp app;

    @BeforeEach
    void startSandbox(@TempDir Path temporary) throws IOException {
        folder = temporary;
        shop = new Checkout(Files.createDirectories(folder.resolve("shop/.git")).getParent());
        sandbox = Sandbox.start();
        writeProfile(sandbox.host(), Sandbox.TOKEN);
    }

    @AfterEach
    void stopAll() {
        stop();
        sandbox.close();
    }

    void writeProfile(Object host, String token) throws IOException {
        Files.writeString(folder.resolve("profiles"), "[test]\nhost = " + host + "\ntoken = " + token + "\n");
    }

    void write(String path, String text) throws IOException {
        shop.with(path, text);
    }

    /** Makes {@code a.sql} the one source of the legacy pipeline {@code shop}. */
    static Checkout declare(Checkout checkout, String code) throws IOException {
        return checkout.with("a.sql", code).with("dpm.yml", """
                spark_catalog: hive_metastore
                pipelines: [{name: shop, sources: [a.sql], catalog: main, schema: sales, mode: legacy}]
                """);
    }

    /** A folder beside the repository. */
    Checkout beside(String name) {
        return new Checkout(folder.resolve(name));
    }

    Dpm dpm() {
        return Dpm.in(shop.folder())
                .env("PATH", System.getenv("PATH"))
                .env("DATABRICKS_CONFIG_FILE", folder.resolve("profiles").toString());
    }

    void serve() throws InterruptedException {
        serve(".", "state");
    }

    /** Stops the app first, if it runs. Another state folder makes it another person's app. */
    void serve(String path, String state) throws InterruptedException {
        stop();
        app = new ServedApp(dpm(), command(path, state));
        open(app.url());
    }

    String[] command(String path, String state) {
        String stateFolder = folder.resolve(state).toString();
        return new String[] {
            "serve", path, "--port", "0", "--profile", "test", "--poll-interval", "10ms", "--state-dir", stateFolder
        };
    }

    void stop() {
        if (app != null) {
            leave();
            app.close();
            app = null;
        }
    }

    /** A ready pipeline that publishes {@code main.ID.totals}, and is named as its id. */
    SimulatedPipeline ready(String id) {
        return sandbox.pipeline(id)
                .name(id)
                .publishesTo("main", id)
                .sql("CREATE LIVE TABLE totals AS SELECT 1 AS n")
                .withoutRetries();
    }
}
