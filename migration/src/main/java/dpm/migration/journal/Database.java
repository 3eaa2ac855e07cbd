package dpm.migration.journal;

import dpm.analyzer.model.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Function;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

/** The journal's SQLite file at the current version, with one connection that threads take turns on. */
final class Database implements AutoCloseable {
    /** Each Flyway migration ends by setting {@code user_version} to its number. */
    private static final int VERSION = 1;

    private static final int WAIT_MILLIS = 60_000;

    private final Path file;
    private final Handle handle;

    private Database(Path file, Handle handle) {
        this.file = file;
        this.handle = handle;
    }

    static Database open(StateFolder folder, String name) throws IOException {
        Lock opening = folder.lock("schema", WAIT_MILLIS / 10)
                .orElseThrow(() -> new IOException("another dpm process keeps it locked"));
        try (opening) {
            return open(folder.file(name));
        }
    }

    private static Database open(Path file) {
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(WAIT_MILLIS);
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        SQLiteDataSource source = new SQLiteDataSource(config);
        source.setUrl("jdbc:sqlite:" + file.toUri());
        try {
            Jdbi jdbi = Jdbi.create(source);
            int version = jdbi.withHandle(
                    db -> db.createQuery("PRAGMA user_version").mapTo(int.class).one());
            if (version > VERSION) {
                throw new InputException("The journal " + file + " has version " + version
                        + " and was written by a newer dpm; this one reads up to version " + VERSION);
            }
            // Flyway is slow to start, so it is loaded only when it has work.
            if (version < VERSION) {
                Flyway.configure(Database.class.getClassLoader())
                        .dataSource(source)
                        .locations("classpath:dpm/migration/journal/schema")
                        .load()
                        .migrate();
            }
            return new Database(file, jdbi.open());
        } catch (JdbiException | FlywayException e) {
            throw unusable(file, e);
        }
    }

    synchronized <T> T call(Function<Handle, T> work) {
        try {
            return work.apply(handle);
        } catch (JdbiException e) {
            throw unusable(file, e);
        }
    }

    synchronized void execute(String sql, Object... values) {
        try {
            handle.execute(sql, values);
        } catch (JdbiException e) {
            throw unusable(file, e);
        }
    }

    private static InputException unusable(Path file, RuntimeException e) {
        Throwable root = e;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String reason = String.valueOf(root.getMessage()).strip().replaceAll("\\s+", " ");
        return new InputException("Cannot use the journal " + file + ": " + reason, e);
    }

    @Override
    public synchronized void close() {
        handle.close();
    }
}
