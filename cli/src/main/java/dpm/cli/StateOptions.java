package dpm.cli;

import dpm.migration.journal.Journal;
import dpm.migration.journal.StateFolder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the journal is kept. */
class StateOptions {
    @Option(
            names = "--state-dir",
            paramLabel = "DIR",
            description = "The folder of the journal. Default: $XDG_STATE_HOME/dpm, or the system's equivalent.")
    @Nullable
    Path stateDir;

    Path stateDir(Shell shell) {
        return stateDir == null ? StateFolder.byDefault(shell.environment()) : shell.resolve(stateDir);
    }

    Journal openJournal(Shell shell) {
        return Journal.open(stateDir(shell));
    }
}
