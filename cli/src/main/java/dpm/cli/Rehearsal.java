package dpm.cli;

/** The launcher runs this after a build, to learn which classes go into the class-data archive. It writes no file. */
public final class Rehearsal {
    private Rehearsal() {}

    public static void main(String[] args) {
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off");
        Shell shell = Shell.ofProcess();
        String sources = args[0];
        Main.run(shell, "--version");
        Main.run(shell, "scan", sources);
        Main.run(shell, "scan", sources, "--format", "json");
        Main.run(shell, "fix", sources, "--diff");
    }
}
