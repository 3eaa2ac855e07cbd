package dpm.cli;

import dpm.analyzer.report.Report;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The {@code dpm} command. */
@Command(
        name = "dpm",
        description = "Moves Databricks pipelines from the legacy publishing mode to the default one.",
        synopsisSubcommandLabel = "COMMAND",
        footer = {"", "Start with `dpm scan` in a repository, or with `dpm demo`."})
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            description = "Show the version.")
    boolean version;

    @Option(names = "--verbose", scope = ScopeType.INHERIT, description = "Show logs, and a failure's stack trace.")
    boolean verbose;

    private Main() {}

    public static void main(String[] args) {
        // Never debug: at that level the Databricks SDK logs whole requests.
        System.setProperty(
                "org.slf4j.simpleLogger.defaultLogLevel", List.of(args).contains("--verbose") ? "info" : "off");
        System.exit(run(Shell.ofProcess(), args));
    }

    /** Runs one command line, and gives its exit code. */
    static int run(Shell shell, String... args) {
        Main main = new Main();
        // Java puts this character for bytes that the locale cannot decode, and it must not end up in a fix.
        if ((String.join("", args) + System.getProperty("user.dir")).contains("\uFFFD")) {
            shell.err()
                    .println("dpm: An argument or the working directory has a character that this locale cannot "
                            + "decode. Set LC_ALL=C.UTF-8.");
            return Exit.CANNOT_RUN;
        }
        try {
            CommandLine line = main.commandLine(shell, Commands.neededFor(args));
            int exit = main.execute(shell, line, args);
            return shell.out().checkError()
                    ? main.fail(shell, new IOException("Standard output could not be written, and is incomplete."))
                    : exit;
        } catch (VirtualMachineError | LinkageError e) {
            return main.fail(shell, e);
        } finally {
            shell.out().flush();
            shell.err().flush();
        }
    }

    /** Every command with its options. */
    static CommandLine describe(Shell shell) {
        return new Main().commandLine(shell, Commands.NAMES);
    }

    private CommandLine commandLine(Shell shell, List<String> commands) {
        CommandLine line = new CommandLine(this);
        commands.forEach(name -> line.addSubcommand(name, Commands.create(name, shell)));
        Converters.register(line);
        return line.setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(30)
                .setOut(shell.out())
                .setErr(shell.err())
                .setColorScheme(CommandLine.Help.defaultColorScheme(shell.colours() ? Ansi.ON : Ansi.OFF));
    }

    private int execute(Shell shell, CommandLine line, String[] args) {
        try {
            CommandLine.ParseResult parsed = line.parseArgs(args);
            if (version) {
                shell.out().println("dpm " + Report.toolVersion());
                return Exit.OK;
            }
            if (!parsed.hasSubcommand() && !help) {
                line.usage(shell.err(), line.getColorScheme());
                return Exit.CANNOT_RUN;
            }
            return new CommandLine.RunLast().execute(parsed);
        } catch (ParameterException e) {
            shell.err().println("dpm: " + Failures.usage(e));
            return Exit.CANNOT_RUN;
        } catch (CommandLine.ExecutionException e) {
            return fail(shell, e.getCause() == null ? e : e.getCause());
        }
    }

    private int fail(Shell shell, Throwable failure) {
        shell.out().flush();
        shell.err().println("dpm: " + Failures.describe(failure));
        if (verbose) {
            failure.printStackTrace(shell.err());
        }
        return Exit.CANNOT_RUN;
    }
}
