package dpm.cli;

import dpm.analyzer.model.InputException;
import dpm.migration.workspace.Workspace;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reaches a workspace. */
final class WorkspaceOptions extends StateOptions {
    @Option(
            names = {"-p", "--profile"},
            paramLabel = "NAME",
            description = "A profile of ~/.databrickscfg. Default: DATABRICKS_HOST, else the default profile.")
    @Nullable
    String profile;

    @Option(
            names = "--poll-interval",
            paramLabel = "DURATION",
            description = "How often to look while waiting for the workspace. Default: 5s.")
    @Nullable
    Duration pollInterval;

    Workspace connect(Shell shell) {
        if (pollInterval != null && pollInterval.toMillis() < 1) {
            throw new InputException("--poll-interval must be at least 1ms");
        }
        return Workspace.connect(
                profile, shell.environment(), pollInterval == null ? Workspace.DEFAULT_POLL_INTERVAL : pollInterval);
    }
}
