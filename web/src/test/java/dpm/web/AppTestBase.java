package dpm.web;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a repository with one blocked pipeline, and an app that is not yet started. */
abstract class AppTestBase {
    @TempDir
    Path folder;

    App app;

    @BeforeEach
    void createRepository() throws Exception {
        app = new App(folder).write("src/a.sql", App.BLOCKED);
    }

    @AfterEach
    void stopApp() {
        app.close();
    }
}
