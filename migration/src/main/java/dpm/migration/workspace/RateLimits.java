package dpm.migration.workspace;

import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;

/** Spaces requests so that no second holds more of a kind than Databricks allows a workspace. */
final class RateLimits {
    private static final long SECOND = Duration.ofSeconds(1).toNanos();
    private static final int OTHER = 100;
    private static final Map<String, Integer> PER_SECOND = Map.of(
            "pipelines GET", 150,
            "pipelines write", 50,
            "jobs/get", 20,
            "jobs/list", 20,
            "jobs/update", 10,
            "jobs/runs/list", 30,
            "jobs/runs/cancel", 10,
            "workspace/list", 50,
            "workspace/export", 60,
            "workspace/import", 30);

    /** For each kind, when each of the turns that no request holds may next be used. */
    private final Map<String, BlockingQueue<Long>> free = new ConcurrentHashMap<>();

    /** The right to send one request. It must be ended, also if nothing was sent. */
    record Turn(BlockingQueue<Long> home, long dueNanos) {
        Duration dueIn(long nowNanos) {
            return Duration.ofNanos(Math.max(0, dueNanos - nowNanos));
        }

        /** The second counts from the reply: only then is a request known to have arrived, however late. */
        void end(long nowNanos) {
            home.add(nowNanos + SECOND);
        }
    }

    /** Waits while every turn is held. */
    Turn take(String method, String path, long nowNanos) throws InterruptedException {
        BlockingQueue<Long> turns = free.computeIfAbsent(
                kind(method, path),
                kind -> new LinkedBlockingQueue<>(Collections.nCopies(PER_SECOND.getOrDefault(kind, OTHER), nowNanos)));
        return new Turn(turns, turns.take());
    }

    private static String kind(String method, String path) {
        String endpoint = path.replaceFirst("^/api/[0-9.]+/", "");
        if (endpoint.startsWith("pipelines")) {
            return method.equals("GET") ? "pipelines GET" : "pipelines write";
        }
        return PER_SECOND.containsKey(endpoint) ? endpoint : endpoint.split("/", -1)[0];
    }
}
