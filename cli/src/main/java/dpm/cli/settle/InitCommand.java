package dpm.cli.settle;

import dpm.analyzer.report.TerminalStyle;
import dpm.analyzer.source.FileChange;
import dpm.analyzer.source.Patch;
import dpm.analyzer.source.Repository;
import dpm.cli.options.SettingsOptions;
import dpm.cli.options.WorkspaceOptions;
import dpm.cli.terminal.ExitCode;
import dpm.cli.terminal.ProgressLine;
import dpm.cli.terminal.ProsePrinter;
import dpm.cli.terminal.Shell;
import dpm.service.repository.ShownPaths;
import dpm.service.setup.InitPlan;
import dpm.service.setup.InitPlanner;
import dpm.service.workspace.WorkspaceConnection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code dpm init}. */
@Command(
        name = "init",
        description = "Write dpm.yml from the workspace's pipelines whose code is in this repository.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {"", "Exit code: 0 done, 1 no pipeline was matched, 2 could not run."})
final class InitCommand implements Callable<Integer> {
    @Parameters(paramLabel = "PATH", arity = "0..1", description = "Where the code is. Default: this folder.")
    Path path = Path.of(".");

    @Option(names = "--diff", description = "Print a patch for git apply, and write nothing.")
    boolean diff;

    @Option(names = "--pipeline", paramLabel = "ID", description = "Only this pipeline. Repeatable. Default: all.")
    List<String> ids = new ArrayList<>();

    @Option(
            names = "--spark-catalog",
            paramLabel = "W",
            description =
                    "The catalog in which legacy pipelines look up partly qualified names. Default: the workspace's default catalog.")
    @Nullable
    String sparkCatalog;

    @Mixin
    WorkspaceOptions workspace = new WorkspaceOptions();

    private final Shell shell;

    InitCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        Repository repository =
                Repository.locate(shell.directory(), List.of(path)).get(0);
        InitPlan plan;
        try (WorkspaceConnection connection = workspace.connect(shell);
                ProgressLine progress = new ProgressLine(shell, "Reading pipelines")) {
            plan = InitPlanner.plan(
                    repository.tree(),
                    repository.paths(),
                    connection.require(),
                    ids,
                    SettingsOptions.named("--spark-catalog", sparkCatalog),
                    progress);
        }
        ShownPaths shown = new ShownPaths(repository.tree().root(), shell.directory());
        if (diff) {
            printPatch(plan.changes(), shown, repository.tree().root());
        } else {
            repository.tree().write(plan.changes());
        }
        ProsePrinter out =
                new ProsePrinter(diff ? shell.err() : shell.out(), new TerminalStyle(!diff && shell.colours()));
        out.line(outcome(plan, shown));
        out.list("Matched", plan.matched());
        out.list("Check", plan.notes());
        out.list("In the workspace, and not matched", plan.unmatched());
        out.list("In the repository, and not matched", plan.undeployed());
        return plan.matched().isEmpty() ? ExitCode.PROBLEMS : ExitCode.OK;
    }

    /** git applies no path that climbs out of the folder in which it runs. */
    private void printPatch(List<FileChange> changes, ShownPaths shown, Path root) {
        boolean climbs =
                changes.stream().anyMatch(change -> shown.apply(change.path()).startsWith("../"));
        shell.out().print(Patch.of(changes, climbs ? file -> file : shown));
        shell.out().flush();
        if (climbs) {
            shell.tell("Apply the patch in " + root + ".");
        }
    }

    private String outcome(InitPlan plan, ShownPaths shown) {
        if (plan.matched().isEmpty()) {
            return "No pipeline of the workspace was matched to code here. Nothing was written.";
        }
        String files = plan.changes().stream().map(FileChange::path).map(shown).collect(Collectors.joining(", "));
        if (files.isEmpty()) {
            return "dpm.yml is up to date.";
        }
        return diff
                ? "The patch changes " + files + ". Nothing was written."
                : "Wrote " + files + ". Commit it, and run `dpm scan`.";
    }
}
