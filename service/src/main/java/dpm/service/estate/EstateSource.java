package dpm.service.estate;

import dpm.analyzer.model.InputException;
import dpm.analyzer.model.trace.Trace;
import dpm.service.text.ShortDigest;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Something the user added, with its latest scan. That scan stays readable while the next one runs. */
public final class EstateSource {
    private final String id;
    private final SourceLocation location;
    private final ReentrantLock changing = new ReentrantLock();
    private final AtomicBoolean queued = new AtomicBoolean();
    private volatile CompletableFuture<Void> scanning = CompletableFuture.completedFuture(null);
    private volatile @Nullable ScanIndex index;
    private volatile @Nullable String problem;
    private volatile @Nullable String warning;
    private volatile int percent;
    private volatile List<Trace> importedTraces = List.of();
    private volatile @Nullable String distinctName;

    EstateSource(SourceLocation location) {
        this(ShortDigest.of(List.of(location.place())), location);
    }

    EstateSource(String id, SourceLocation location) {
        this.id = id;
        this.location = location;
    }

    public String id() {
        return id;
    }

    public SourceLocation location() {
        return location;
    }

    /** No two open folders or uploads have the same. */
    public String name() {
        return Objects.requireNonNullElseGet(distinctName, location::name);
    }

    /** What a page calls a pipeline. The one that is inferred from the top folder has the id {@code .}. */
    public String titleOf(String pipeline) {
        return pipeline.equals(".") ? name() : pipeline;
    }

    void rename(String name) {
        distinctName = name;
    }

    /** Null until a scan has succeeded. */
    public @Nullable ScanIndex index() {
        return index;
    }

    public ScanIndex requireIndex() {
        ScanIndex latest = index;
        if (latest == null) {
            String failure = problem;
            throw new InputException(
                    failure != null ? failure : name() + " is still being scanned. Try again shortly.");
        }
        return latest;
    }

    /** What went wrong in the last scan. */
    public @Nullable String problem() {
        return problem;
    }

    /** What the last scan had to do without. */
    public @Nullable String warning() {
        return warning;
    }

    void warn(@Nullable String text) {
        warning = text;
    }

    /** Those that the latest scan was given. */
    public List<Trace> importedTraces() {
        return importedTraces;
    }

    void imported(List<Trace> traces) {
        importedTraces = traces;
    }

    public boolean isScanning() {
        return !scanning.isDone();
    }

    public int percent() {
        return percent;
    }

    /** Runs a change to the files while no scan and no other change runs. */
    public <T> T exclusively(Supplier<T> change) {
        changing.lock();
        try {
            return change.get();
        } finally {
            changing.unlock();
        }
    }

    void publish(ScanIndex next) {
        index = next;
    }

    void report(@Nullable String failure) {
        problem = failure;
    }

    void progress(int done, int total) {
        percent = total == 0 ? 0 : (int) (100L * done / total);
    }

    CompletableFuture<Void> scanning() {
        return scanning;
    }

    /** A scan that has not begun will see every change so far, so no second one is queued behind it. */
    synchronized void enqueue(Runnable scan, Executor executor) {
        if (queued.getAndSet(true)) {
            return;
        }
        scanning = scanning.thenRunAsync(
                () -> {
                    changing.lock();
                    try {
                        queued.set(false);
                        percent = 0;
                        scan.run();
                    } finally {
                        changing.unlock();
                    }
                },
                executor);
    }
}
