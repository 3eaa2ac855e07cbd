package dpm.analyzer.engine;

/** Runs a scan. */
public final class Scanner {
    private Scanner() {}

    /** Told how much is done, from any thread. */
    @FunctionalInterface
    public interface Progress {
        void update(int done, int total);
    }

    public static Scan scan(ScanRequest request) {
        return scan(request, (done, total) -> {});
    }

    /** Throws {@link dpm.analyzer.model.InputException} for an invalid {@code dpm.yml} or option. */
    public static Scan scan(ScanRequest request, Progress progress) {
        throw new UnsupportedOperationException();
    }
}
