package dpm.cli;

import java.util.Arrays;
import java.util.List;

/** The subcommands. Reading a command's options takes time and loads its libraries, so only the one named is made. */
final class Commands {
    static final List<String> NAMES = List.of(
            "demo",
            "serve",
            "scan",
            "fix",
            "explain",
            "pipelines",
            "migrate",
            "status",
            "abort",
            "clone",
            "move-tables",
            "orphans",
            "sandbox",
            "completion");

    private Commands() {}

    /** All of them only for the list in the help, and to suggest one for a misspelt name. */
    static List<String> neededFor(String[] args) {
        String first = Arrays.stream(args)
                .filter(arg -> !arg.equals("--verbose"))
                .findFirst()
                .orElse("");
        if (NAMES.contains(first)) {
            return List.of(first);
        }
        return args.length == 1 && (first.equals("--version") || first.equals("-V")) ? List.of() : NAMES;
    }

    static Object create(String name, Shell shell) {
        return switch (name) {
            case "demo" -> new DemoCommand(shell);
            case "serve" -> new ServeCommand(shell);
            case "scan" -> new ScanCommand(shell);
            case "fix" -> new FixCommand(shell);
            case "explain" -> new ExplainCommand(shell);
            case "pipelines" -> new PipelinesCommand(shell);
            case "migrate" -> new MigrateCommand(shell);
            case "status" -> new StatusCommand(shell);
            case "abort" -> new AbortCommand(shell);
            case "clone" -> new CloneCommand(shell);
            case "move-tables" -> new MoveTablesCommand(shell);
            case "orphans" -> new OrphansCommand(shell);
            case "sandbox" -> new SandboxCommand(shell);
            case "completion" -> new CompletionCommand(shell);
            default -> throw new IllegalArgumentException(name);
        };
    }
}
