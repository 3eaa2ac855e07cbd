package dpm.service.scan;

import dpm.analyzer.engine.Scan;
import dpm.analyzer.model.Mode;
import dpm.analyzer.settings.ScanOptions;
import dpm.migration.deployed.Concurrently;
import dpm.migration.workspace.WorkspaceException;
import dpm.service.workspace.WorkspaceConnection;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Scans local sources in the publishing modes that the workspace reports for the pipelines linked to it. */
public final class LinkedScan {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final int READS_AT_ONCE = 16;

    /** {@code warning} says that the workspace did not answer. */
    public record Result(Scan scan, @Nullable String warning) {}

    private record Modes(Map<String, Mode> byId, @Nullable String warning) {
        static final Modes NONE = new Modes(Map.of(), null);
    }

    private final WorkspaceConnection connection;
    private final Duration patience;

    public LinkedScan(WorkspaceConnection connection) {
        this(connection, PATIENCE);
    }

    LinkedScan(WorkspaceConnection connection, Duration patience) {
        this.connection = connection;
        this.patience = patience;
    }

    /**
     * Only a scan tells which pipelines are linked, so one that finds new links is repeated with their modes.
     *
     * @param previous an earlier scan of the same sources, whose links save the repeat
     * @param meanwhile without an earlier scan, is given the one by the settings alone before the workspace is asked
     */
    public Result run(
            ScanOptions options,
            Function<ScanOptions, Scan> scanner,
            @Nullable Scan previous,
            Consumer<Scan> meanwhile) {
        List<String> known = previous == null ? List.of() : linkedIds(previous);
        Modes modes = ask(known);
        Scan scan = scanner.apply(options.withWorkspaceModes(modes.byId()));
        List<String> linked = linkedIds(scan);
        if (linked.equals(known)) {
            return new Result(scan, modes.warning());
        }
        if (previous == null) {
            meanwhile.accept(scan);
        }
        Modes current = ask(linked);
        return new Result(
                current.byId().equals(modes.byId()) ? scan : scanner.apply(options.withWorkspaceModes(current.byId())),
                current.warning());
    }

    /** Also of the pipelines outside the paths and the target, which may use the same files. */
    public static List<String> linkedIds(Scan scan) {
        return scan.allPipelines().stream()
                .map(pipeline -> pipeline.settings().pipelineId())
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList();
    }

    private Modes ask(List<String> ids) {
        if (ids.isEmpty() || !connection.isConfigured()) {
            return Modes.NONE;
        }
        try {
            Map<String, Mode> modes = new HashMap<>(firstAnswer(ids.get(0)));
            Concurrently.map(ids.subList(1, ids.size()), READS_AT_ONCE, this::modeOf)
                    .forEach(modes::putAll);
            return new Modes(modes, null);
        } catch (WorkspaceException e) {
            return new Modes(
                    Map.of(),
                    "Publishing modes are taken from the settings files, as the workspace did not answer: "
                            + e.getMessage());
        }
    }

    /** The client retries for minutes, which is too long for somebody who works on local files without a network. */
    private Map<String, Mode> firstAnswer(String id) {
        FutureTask<Map<String, Mode>> question = new FutureTask<>(() -> modeOf(id));
        Thread asking = new Thread(question, "dpm-linked-mode");
        asking.setDaemon(true);
        asking.start();
        try {
            return question.get(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw new WorkspaceException(
                    WorkspaceException.Kind.UNREACHABLE,
                    "No reply from " + connection.host() + " in " + patience.toSeconds() + " s");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WorkspaceException(WorkspaceException.Kind.INTERRUPTED, "Interrupted");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        } finally {
            question.cancel(true);
        }
    }

    /** Empty if the workspace has no such pipeline or hides it, and for a malformed id. */
    private Map<String, Mode> modeOf(String id) {
        try {
            return connection
                    .require()
                    .pipelines()
                    .find(id)
                    .map(found -> Map.of(id, found.mode()))
                    .orElse(Map.of());
        } catch (WorkspaceException e) {
            if (e.isRefusal()) {
                return Map.of();
            }
            throw e;
        }
    }
}
