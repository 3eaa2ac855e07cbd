package dpm.cli;

import dpm.cli.terminal.Shell;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs commands in-process, with an environment that holds only what the test puts there. */
public final class Dpm {
    public record Result(int exit, String out, String err) {}

    private final Path directory;
    private final Map<String, String> environment = new HashMap<>();
    private String input = "";
    private Shell.Terminals terminals = Shell.Terminals.NONE;

    private Dpm(Path directory) {
        this.directory = directory;
        // Without it the SDK would read the profiles of whoever runs the tests.
        environment.put(
                "DATABRICKS_CONFIG_FILE", directory.resolve("no-profiles").toString());
    }

    public static Dpm in(Path directory) {
        return new Dpm(directory);
    }

    /** For a test that kills it: a real process, without the Databricks variables of whoever runs the tests. */
    public static ProcessBuilder process(String... args) {
        ProcessBuilder java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
        java.command().addAll(List.of(args));
        java.environment().keySet().removeIf(name -> name.startsWith("DATABRICKS_"));
        return java;
    }

    public Dpm env(String name, String value) {
        environment.put(name, value);
        return this;
    }

    /** On a terminal, at which the user types this. */
    public Dpm typing(String text) {
        input = text;
        terminals = new Shell.Terminals(true, true, true);
        return this;
    }

    public Result run(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Main.run(shell(out, err), args);
        return new Result(exit, out.toString(), err.toString());
    }

    /** For a command that keeps running, whose output the test reads meanwhile. */
    public Shell shell(StringWriter out, StringWriter err) {
        return new Shell(
                Map.copyOf(environment),
                directory,
                new BufferedReader(new StringReader(input)),
                new PrintWriter(out, true),
                new PrintWriter(err, true),
                terminals);
    }
}
