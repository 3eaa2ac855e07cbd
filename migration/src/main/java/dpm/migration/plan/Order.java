package dpm.migration.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Puts pipelines after those whose tables they read, and otherwise keeps their order. */
final class Order {
    private final Map<String, List<Plan>> publishers = new HashMap<>();
    private final Map<String, Plan> placed = new LinkedHashMap<>();
    private final Set<String> visiting = new LinkedHashSet<>();
    private final Map<String, List<String>> producers = new HashMap<>();
    private final List<String> warnings = new ArrayList<>();

    Order(List<Plan> plans) {
        for (Plan plan : plans) {
            Basis basis = plan.basis();
            if (basis != null) {
                basis.publishes()
                        .forEach(table -> publishers
                                .computeIfAbsent(table, key -> new ArrayList<>())
                                .add(plan));
            }
        }
        // Unfinished runs keep jobs paused, so they go first.
        plans.stream()
                .sorted(Comparator.comparing(plan -> plan.status() != Plan.Status.RESUMABLE))
                .forEach(this::place);
    }

    private void place(Plan plan) {
        String id = plan.pipelineId();
        if (placed.containsKey(id)) {
            return;
        }
        visiting.add(id);
        Basis basis = plan.basis();
        Map<String, Plan> sources = new LinkedHashMap<>();
        for (String table : basis == null ? List.<String>of() : basis.reads()) {
            publishers.getOrDefault(table, List.of()).forEach(source -> sources.put(source.pipelineId(), source));
        }
        sources.remove(id);
        List<String> earlier = new ArrayList<>();
        for (Plan source : sources.values()) {
            if (visiting.contains(source.pipelineId())) {
                warnings.add("`" + plan.name() + "` and `" + source.name() + "` depend on each other's tables; `"
                        + plan.name() + "` goes first");
            } else {
                place(source);
                earlier.add(source.pipelineId());
            }
        }
        visiting.remove(id);
        producers.put(id, List.copyOf(earlier));
        placed.put(id, plan);
    }

    List<Plan> plans() {
        return List.copyOf(placed.values());
    }

    Map<String, List<String>> producers() {
        return Map.copyOf(producers);
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }
}
