package dpm.migration.deployed;

import com.google.common.base.Suppliers;
import dpm.analyzer.engine.PipelineResult;
import dpm.analyzer.engine.Scan;
import dpm.analyzer.engine.ScanProgress;
import dpm.analyzer.engine.ScanRequest;
import dpm.analyzer.engine.Scanner;
import dpm.analyzer.model.Mode;
import dpm.analyzer.model.fact.Fact;
import dpm.analyzer.model.finding.SignOff;
import dpm.analyzer.model.finding.Verdict;
import dpm.analyzer.model.trace.Trace;
import dpm.analyzer.settings.PipelineSettings;
import dpm.analyzer.settings.ScanOptions;
import dpm.analyzer.settings.WorkspaceSpec;
import dpm.migration.workspace.Pipeline;
import dpm.migration.workspace.Workspace;
import dpm.migration.workspace.WorkspaceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges the code that a workspace's pipelines really run. Any thread may call it. It remembers the files and the
 * default catalog that it has read, so make a new one to see the workspace afresh.
 */
public final class DeployedCode {
    private static final int PIPELINES_AT_ONCE = 24;

    private final Workspace workspace;
    private final Settlements settlements;
    private final FileCache files;
    private final Supplier<Optional<String>> defaultCatalog;

    public DeployedCode(Workspace workspace) {
        this(workspace, Settlements.NONE);
    }

    public DeployedCode(Workspace workspace, Settlements settlements) {
        this.settlements = settlements;
        this.workspace = workspace;
        files = new FileCache(workspace.files());
        defaultCatalog = Suppliers.memoize(workspace.settings()::defaultCatalog);
    }

    /**
     * A source that is missing or denied becomes a finding. Any other failure, such as an expired token, is a {@link
     * WorkspaceException}.
     *
     * @param sparkCatalog null for the workspace's default catalog
     */
    public DeployedScan scan(Pipeline pipeline, @Nullable String sparkCatalog) {
        return scan(pipeline, ScanOptions.ofSparkCatalog(sparkCatalog));
    }

    /** The same, with all that the user can say about a pipeline. */
    public DeployedScan scan(Pipeline pipeline, ScanOptions options) {
        PipelineLibraries libraries = new PipelineLibraries(pipeline, files);
        WorkspaceTree tree = libraries.fetch();
        Scan scan = scan(pipeline, libraries, tree, options, List.of(), List.of(), List.of());
        // A resumed run compares this digest, wherever it is started, so nothing local may bear on it.
        String digest = tree.digest(tree.pathsRead());
        DeployedScan plain = new DeployedScan(pipeline, scan, digest, tree, options);
        List<Trace> traces = Stream.concat(options.traces().stream(), settlements.traces().stream())
                .toList();
        boolean unsettled = plain.result().verdict() != Verdict.READY;
        List<String> trusted = unsettled ? settlements.trustedFor(plain) : List.of();
        List<SignOff> signOffs = unsettled ? settlements.signOffs() : List.of();
        if (traces.isEmpty() && trusted.isEmpty() && signOffs.isEmpty()) {
            return plain;
        }
        return new DeployedScan(
                pipeline, scan(pipeline, libraries, tree, options, trusted, signOffs, traces), digest, tree, options);
    }

    private Scan scan(
            Pipeline pipeline,
            PipelineLibraries libraries,
            WorkspaceTree tree,
            ScanOptions options,
            List<String> trusted,
            List<SignOff> signOffs,
            List<Trace> traces) {
        WorkspaceSpec spec = spec(pipeline, options);
        Supplier<Scan> scanner = () -> {
            List<Fact> gaps = new ArrayList<>(libraries.gaps());
            tree.closedFolders().forEach(folder -> gaps.add(libraries.closed(folder)));
            PipelineSettings settings = spec.settings(
                            libraries.declaredAt(), libraries.sources(), libraries.roots(), gaps, options)
                    .withTrustedModules(trusted);
            Scan scan = Scanner.scan(new ScanRequest.Deployed(tree, settings, signOffs, traces));
            tree.rethrowFailure();
            return scan;
        };
        int closed = tree.closedFolders().size();
        Scan scan = scanner.get();
        // Which folders the imports lead to is known only after a scan.
        return tree.closedFolders().size() == closed ? scan : scanner.get();
    }

    private WorkspaceSpec spec(Pipeline pipeline, ScanOptions options) {
        return new WorkspaceSpec(
                pipeline.id(),
                pipeline.name(),
                pipeline.mode(),
                pipeline.isHiveMetastore() ? null : pipeline.catalog(),
                pipeline.schema().isEmpty() ? null : pipeline.schema(),
                pipeline.configuration(),
                pipeline.sparkConf(),
                options.sparkCatalog() == null ? defaultCatalog.get().orElse(null) : null);
    }

    /**
     * Every visible pipeline with its verdict, read concurrently. A pipeline that cannot be read says so, and the others
     * go on. Only a failure to list them is thrown.
     */
    public List<PipelineSummary> survey(@Nullable String sparkCatalog, ScanProgress progress) {
        Map<String, String> names = workspace.pipelines().names();
        AtomicInteger done = new AtomicInteger();
        AtomicReference<WorkspaceException> lost = new AtomicReference<>();
        return Concurrently.map(List.copyOf(names.entrySet()), PIPELINES_AT_ONCE, named -> {
            PipelineSummary summary = summarise(named.getKey(), named.getValue(), sparkCatalog, lost);
            progress.update(done.incrementAndGet(), names.size());
            return summary;
        });
    }

    private PipelineSummary summarise(
            String id, String name, @Nullable String sparkCatalog, AtomicReference<WorkspaceException> lost) {
        // Each request to a workspace that has gone away would wait through all its retries.
        WorkspaceException unreachable = lost.get();
        if (unreachable != null) {
            return PipelineSummary.unread(id, name, null, unreachable);
        }
        Pipeline pipeline = null;
        try {
            pipeline = workspace.pipelines().get(id);
            return summarise(pipeline, sparkCatalog);
        } catch (WorkspaceException e) {
            if (e.kind() == WorkspaceException.Kind.INTERRUPTED) {
                throw e;
            }
            if (e.kind() == WorkspaceException.Kind.UNREACHABLE) {
                lost.set(e);
            }
            return PipelineSummary.unread(id, name, pipeline, e);
        }
    }

    /** The code is read only where the verdict depends on it. */
    private PipelineSummary summarise(Pipeline pipeline, @Nullable String sparkCatalog) {
        if (pipeline.mode() == Mode.DEFAULT) {
            return PipelineSummary.of(
                    pipeline, Verdict.MIGRATED, List.of("In the default mode, according to the workspace."));
        }
        if (pipeline.isHiveMetastore()) {
            return PipelineSummary.of(pipeline, Verdict.HIVE_METASTORE, List.of("It has no catalog: see `dpm clone`."));
        }
        DeployedScan deployed = scan(pipeline, sparkCatalog);
        PipelineResult result = deployed.result();
        List<String> reasons = new ArrayList<>(result.reasons());
        reasons.addAll(deployed.unreadSources());
        return PipelineSummary.of(pipeline, result.verdict(), reasons);
    }

    FileCache files() {
        return files;
    }
}
