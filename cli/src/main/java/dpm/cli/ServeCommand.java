package dpm.cli;

import dpm.migration.workspace.Workspace;
import dpm.migration.workspace.WorkspaceException;
import dpm.web.Setup;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "serve", description = "Review fixes and run migrations in the browser.")
final class ServeCommand implements Callable<Integer> {
    @Parameters(paramLabel = "PATH", description = "Files and folders to scan. More can be added in the browser.")
    List<Path> paths = new ArrayList<>();

    @Mixin
    ListenOptions listen = new ListenOptions();

    @Mixin
    SettingsOptions settings = new SettingsOptions();

    @Mixin
    WorkspaceOptions connection = new WorkspaceOptions();

    private final Shell shell;

    ServeCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        Workspace workspace = null;
        String absence = "";
        try {
            workspace = connection.connect(shell);
        } catch (WorkspaceException e) {
            if (connection.profile != null) {
                throw e;
            }
            absence = e.getMessage();
        }
        Setup setup = new Setup(
                listen.address(),
                shell.directory(),
                paths,
                settings.toOptions(shell),
                connection.stateDir(shell),
                workspace,
                absence,
                List.of());
        return Serving.run(shell, setup, () -> {});
    }
}
