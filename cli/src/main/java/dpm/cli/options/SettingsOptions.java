package dpm.cli.options;

import dpm.analyzer.model.InputException;
import dpm.analyzer.settings.ScanOptions;
import dpm.cli.terminal.Shell;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say what the settings files leave open. */
public final class SettingsOptions {
    @Option(names = "--catalog", paramLabel = "C", description = "The catalog of pipelines whose own is not known.")
    @Nullable
    String catalog;

    @Option(names = "--schema", paramLabel = "S", description = "The schema of pipelines whose own is not known.")
    @Nullable
    String schema;

    @Option(
            names = "--spark-catalog",
            paramLabel = "W",
            description = "The catalog in which legacy pipelines look up partly qualified names: "
                    + "usually the workspace's default catalog.")
    @Nullable
    String sparkCatalog;

    @Option(names = "--conf", paramLabel = "KEY=VALUE", description = "Pipeline configuration. Repeatable.")
    Map<String, String> conf = new LinkedHashMap<>();

    @Option(names = "--var", paramLabel = "KEY=VALUE", description = "A bundle or Terraform variable. Repeatable.")
    Map<String, String> variables = new LinkedHashMap<>();

    @Option(names = "--target", paramLabel = "T", description = "One bundle target. Default: all.")
    @Nullable
    String target;

    @Mixin
    TraceOption traces = new TraceOption();

    public ScanOptions toOptions(Shell shell) {
        return toOptions(shell, List.of());
    }

    public ScanOptions toOptions(Shell shell, List<String> migrated) {
        return ScanOptions.of(new ScanOptions.Supplied(
                        named("--catalog", catalog),
                        named("--schema", schema),
                        named("--spark-catalog", sparkCatalog),
                        conf))
                .withVariables(variables, shell.environment())
                .withSelection(named("--target", target), new ArrayList<>(migrated))
                .withTraces(traces.read(shell));
    }

    /** An unset shell variable must not become a catalog without a name in somebody's code. */
    public static @Nullable String named(String flag, @Nullable String value) {
        if (value != null && value.isBlank()) {
            throw new InputException(flag + " needs a name, and was given an empty one.");
        }
        return value;
    }
}
