package dpm.migration.workspace;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** Spaces requests so that no second holds more of a kind than Databricks allows a workspace. */
final class RateLimits {
    // Longer than a second, because requests do not arrive as evenly as they leave.
    private static final long WINDOW = Duration.ofMillis(1050).toNanos();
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

    private final Map<String, Deque<Long>> turns = new HashMap<>();

    /** Books the next free turn, and gives how long after {@code nowNanos} it comes. */
    synchronized Duration book(String method, String path, long nowNanos) {
        String kind = kind(method, path);
        Deque<Long> booked = turns.computeIfAbsent(kind, key -> new ArrayDeque<>());
        long wait = 0;
        if (booked.size() == PER_SECOND.getOrDefault(kind, OTHER)) {
            wait = Math.max(0, booked.removeFirst() + WINDOW - nowNanos);
        }
        booked.addLast(nowNanos + wait);
        return Duration.ofNanos(wait);
    }

    private static String kind(String method, String path) {
        String endpoint = path.replaceFirst("^/api/[0-9.]+/", "");
        if (endpoint.startsWith("pipelines")) {
            return method.equals("GET") ? "pipelines GET" : "pipelines write";
        }
        return PER_SECOND.containsKey(endpoint) ? endpoint : endpoint.split("/", -1)[0];
    }
}
