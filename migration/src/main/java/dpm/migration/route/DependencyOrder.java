package dpm.migration.route;

import dpm.analyzer.engine.PipelineResult;
import dpm.analyzer.engine.PipelineResult.Dataset;
import dpm.analyzer.engine.PipelineResult.Lineage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A pipeline's datasets, each after those that it reads, and otherwise as they are defined. */
final class DependencyOrder {
    private DependencyOrder() {}

    static List<Dataset> of(PipelineResult pipeline) {
        Map<String, Set<String>> waitsFor = new HashMap<>();
        for (Lineage read : pipeline.lineage()) {
            if (read.dataset() != null && read.source() != null && !read.inCycle()) {
                waitsFor.computeIfAbsent(read.dataset(), name -> new HashSet<>())
                        .add(read.source());
            }
        }
        List<Dataset> left = new ArrayList<>(pipeline.datasets());
        List<Dataset> ordered = new ArrayList<>();
        Set<String> placed = new HashSet<>();
        while (!left.isEmpty()) {
            Dataset next = left.stream()
                    .filter(dataset -> placed.containsAll(waitsFor.getOrDefault(dataset.name(), Set.of())))
                    .findFirst()
                    .orElse(left.get(0));
            left.remove(next);
            ordered.add(next);
            placed.add(next.name());
        }
        return ordered;
    }
}
