package dpm.service.estate;

import dpm.analyzer.engine.Scan;
import dpm.analyzer.engine.ScanProgress;
import dpm.analyzer.engine.fix.FixPlan;
import dpm.analyzer.model.InputException;
import dpm.analyzer.settings.ScanOptions;
import dpm.analyzer.source.FileChange;
import dpm.migration.deployed.Settlements;
import dpm.migration.deployed.SourceImport;
import dpm.migration.workspace.PipelinesClient;
import dpm.service.fix.DeployedFix;
import dpm.service.scan.DeployedPipeline;
import dpm.service.scan.OptionsPerRepository;
import dpm.service.workspace.WorkspaceConnection;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The code that one pipeline runs in the workspace. */
final class DeployedFiles implements SourceLocation {
    private final WorkspaceConnection connection;
    private final String pipelineId;
    private final ScanOptions options;
    private final Supplier<Settlements> settlements;
    private volatile @Nullable DeployedPipeline latest;

    /** Takes no option beyond the one that a plan takes, so that both give the same verdict. */
    DeployedFiles(
            WorkspaceConnection connection,
            String pipelineId,
            @Nullable String sparkCatalog,
            Supplier<Settlements> settlements) {
        PipelinesClient.checkId(pipelineId);
        this.connection = connection;
        this.pipelineId = pipelineId;
        this.settlements = settlements;
        this.options = ScanOptions.ofSparkCatalog(sparkCatalog);
    }

    @Override
    public Kind kind() {
        return Kind.WORKSPACE;
    }

    @Override
    public String place() {
        return connection.require().host() + "/pipelines/" + pipelineId;
    }

    @Override
    public String name() {
        DeployedPipeline known = latest;
        return known == null ? pipelineId : known.name();
    }

    @Override
    public Scan scan(OptionsPerRepository forFiles, ScanProgress progress) {
        return read();
    }

    private Scan read() {
        DeployedPipeline pipeline = DeployedPipeline.read(connection, pipelineId, options, settlements.get());
        latest = pipeline;
        return pipeline.scan();
    }

    @Override
    public String patch(List<FileChange> changes) {
        return fix().patch(changes);
    }

    @Override
    public Scan write(FixPlan plan) {
        try {
            fix().write(plan);
        } catch (SourceImport.Refused e) {
            throw new InputException(String.valueOf(e.getMessage()), e);
        }
        return read();
    }

    private DeployedFix fix() {
        return new DeployedFix(connection, Objects.requireNonNull(latest));
    }
}
