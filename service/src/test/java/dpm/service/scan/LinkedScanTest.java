package dpm.service.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dpm.analyzer.engine.PipelineResult;
import dpm.analyzer.engine.Scan;
import dpm.analyzer.engine.ScanProgress;
import dpm.analyzer.model.Mode;
import dpm.analyzer.model.trace.Trace;
import dpm.analyzer.settings.ScanOptions;
import dpm.analyzer.source.MemoryTree;
import dpm.migration.workspace.Workspace;
import dpm.sandbox.Sandbox;
import dpm.service.workspace.WorkspaceConnection;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinkedScanTest {
    private static final String BUNDLE = """
            bundle: {name: shop}
            targets: {dev: {}, prod: {}}
            resources: {pipelines: {orders: {catalog: main, schema: sales, libraries: [{file: {path: a.sql}}]}}}
            """;
    private static final List<Trace> TRACES = List.of(new Trace("orders.json", Instant.EPOCH, List.of()));
    private static final String LINK = "pipelines: [{name: orders@prod, pipeline_id: p1}]";

    @AutoClose
    final Sandbox sandbox = Sandbox.start();

    @AutoClose
    WorkspaceConnection connection;

    private final List<ScanOptions> scans = new ArrayList<>();

    @BeforeEach
    void connect(@TempDir Path state) {
        sandbox.pipeline("p1");
        connection = new WorkspaceConnection(
                () -> Workspace.withToken(sandbox.host().toString(), Sandbox.TOKEN, Duration.ofMillis(1)), state);
    }

    @Test
    void aTargetThatWasNotAskedForIsAskedAboutTooSinceItSharesTheFiles() {
        LinkedScan.Result result = run(new LinkedScan(connection), LINK, "dev", null);

        assertThat(modeOfProd(result)).isEqualTo(Mode.LEGACY);
    }

    @Test
    void everyScanKeepsTheTracesThatWereGiven() {
        run(new LinkedScan(connection), LINK, null, null);

        assertThat(scans).map(ScanOptions::traces).containsExactly(TRACES, TRACES);
    }

    @Test
    void anEarlierScanSavesTheRepeat() {
        Scan first = run(new LinkedScan(connection), LINK, null, null).scan();
        assertThat(scans).hasSize(2);

        assertThat(modeOfProd(run(new LinkedScan(connection), LINK, null, first)))
                .isEqualTo(Mode.LEGACY);
        assertThat(scans).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gone", "'not an/id'"})
    void anIdThatTheWorkspaceDoesNotKnowLeavesItToTheSettings(String id) {
        LinkedScan.Result result = run(new LinkedScan(connection), LINK.replace("p1", id), null, null);

        assertThat(modeOfProd(result)).isEqualTo(Mode.DEFAULT);
        assertThat(result.warning()).isNull();
    }

    @Test
    void aWorkspaceThatKeepsSilentIsNotWaitedFor() {
        sandbox.latency(Duration.ofSeconds(2));

        LinkedScan.Result result = run(new LinkedScan(connection, Duration.ZERO), LINK, null, null);

        assertThat(modeOfProd(result)).isEqualTo(Mode.DEFAULT);
        assertThat(result.warning()).contains("No reply from " + sandbox.host());
    }

    private LinkedScan.Result run(LinkedScan linked, String link, String target, Scan previous) {
        MemoryTree tree = MemoryTree.ofText(
                Map.of("databricks.yml", BUNDLE, "dpm.yml", link, "a.sql", "CREATE LIVE TABLE a AS SELECT 1"));
        return linked.run(
                ScanOptions.NONE.withSelection(target, List.of()).withTraces(TRACES),
                options -> {
                    scans.add(options);
                    return new OptionsPerRepository(options, 1).scan(tree, List.of(""), ScanProgress.UNWATCHED);
                },
                previous,
                first -> {});
    }

    private static Mode modeOfProd(LinkedScan.Result result) {
        return result.scan().allPipelines().stream()
                .map(PipelineResult::settings)
                .filter(settings -> settings.id().equals("orders@prod"))
                .findFirst()
                .orElseThrow()
                .mode();
    }
}
