package dpm.cli.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dpm.cli.Dpm;
import dpm.sandbox.Fault;
import dpm.sandbox.Sandbox;
import dpm.sandbox.SimulatedJob;
import dpm.sandbox.SimulatedPipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Ends a real process while its migrating update runs. */
class KilledProcessTest {
    private static final String[] MIGRATE = {"migrate", "p1", "--execute", "--yes", "--poll-interval", "20ms"};

    private final Sandbox sandbox = Sandbox.start();
    private final SimulatedPipeline pipeline =
            sandbox.pipeline("p1").sql("CREATE OR REFRESH MATERIALIZED VIEW daily AS SELECT 1");
    private final SimulatedJob job =
            sandbox.job(1).name("nightly").startsPipeline("p1").scheduled();
    private Process process;

    @TempDir
    Path home;

    private Map<String, String> environment() {
        return Map.of(
                "XDG_STATE_HOME", home.toString(),
                "DATABRICKS_HOST", sandbox.host().toString(),
                "DATABRICKS_TOKEN", Sandbox.TOKEN);
    }

    private Dpm.Result run(String... args) {
        Dpm dpm = Dpm.in(home);
        environment().forEach(dpm::env);
        return dpm.run(args);
    }

    @BeforeEach
    void startAndReachTheMigratingUpdate() throws IOException {
        CompletableFuture<Boolean> reached = new CompletableFuture<>();
        AtomicInteger starts = new AtomicInteger();
        sandbox.after(request -> {
            if (request.is("POST", "/updates") && starts.incrementAndGet() == 2) {
                pipeline.runsFor(Integer.MAX_VALUE);
                reached.complete(true);
            }
            return Fault.NONE;
        });
        ProcessBuilder builder = Dpm.process("--verbose")
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("output").toFile());
        builder.command().addAll(List.of(MIGRATE));
        builder.environment().putAll(environment());
        process = builder.start();
        assertThat(CompletableFuture.anyOf(reached, process.onExit()).join())
                .as(Files.readString(home.resolve("output")))
                .isEqualTo(true);
    }

    @AfterEach
    void stop() {
        process.destroyForcibly();
        sandbox.close();
    }

    @Test
    void itsLockEndsWithItAndTheSameCommandFinishesTheRun() throws InterruptedException {
        assertThat(run("status").out()).contains("running at step 5");
        assertThat(run(MIGRATE))
                .returns(1, Dpm.Result::exit)
                .matches(result -> result.out().contains("locked"));
        assertThat(run("abort", "p1"))
                .returns(1, Dpm.Result::exit)
                .matches(result -> result.err().contains("locked"));

        process.destroyForcibly().waitFor();

        assertThat(run("status").out())
                .contains("interrupted at step 5", "`nightly` (1) is paused", SimulatedPipeline.FLAG);
        pipeline.runsFor(1);
        assertThat(run(MIGRATE).exit()).isZero();
        assertThat(pipeline.isMigrated() && !pipeline.hasFlag() && !job.isPaused())
                .isTrue();
        assertThat(sandbox.writes()).hasSize(6);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "There, destroying a process sends no signal")
    void aSignalSaysWhatIsHeldAndHowToGoOn() throws InterruptedException, IOException {
        process.destroy();

        assertThat(process.waitFor()).isNotZero();
        assertThat(Files.readString(home.resolve("output")))
                .contains("`nightly` (1) is paused", "dpm migrate p1 --execute", "dpm abort p1")
                .doesNotContain(Sandbox.TOKEN, "Exception");
        assertThat(run("abort", "p1", "--poll-interval", "1ms").exit()).isZero();
        assertThat(job.isPaused() || pipeline.hasFlag()).isFalse();
    }
}
