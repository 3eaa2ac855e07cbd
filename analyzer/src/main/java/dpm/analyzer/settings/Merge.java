package dpm.analyzer.settings;

import dpm.analyzer.source.Node;
import dpm.analyzer.source.Node.Entry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Combines a bundle's files, or its settings and a target's: maps merge, lists concatenate, the last scalar wins. */
final class Merge {
    private Merge() {}

    static Node of(List<Node> layers) {
        List<Node> present = layers.stream().filter(layer -> !layer.isAbsent()).toList();
        if (present.size() <= 1) {
            return present.isEmpty() ? Node.absent() : present.get(0);
        }
        Node last = present.get(present.size() - 1);
        if (present.stream().anyMatch(Node.Sequence.class::isInstance)) {
            // A variable that stands for a list stays as an item, and is spliced in once it has a value.
            List<Node> items = new ArrayList<>();
            present.forEach(layer -> items.addAll(layer instanceof Node.Sequence ? layer.items() : List.of(layer)));
            return new Node.Sequence(last.at(), items);
        }
        if (last instanceof Node.Scalar) {
            return last;
        }
        Map<String, List<Entry>> byKey = new LinkedHashMap<>();
        for (Node layer : present) {
            layer.entries()
                    .forEach(entry -> byKey.computeIfAbsent(entry.key(), unused -> new ArrayList<>())
                            .add(entry));
        }
        Map<String, Entry> merged = new LinkedHashMap<>();
        byKey.forEach((key, entries) -> merged.put(key, entry(entries)));
        return new Node.Mapping(present.get(0).at(), merged);
    }

    /** A map is declared where it first appears, and a scalar where it gets its value. */
    private static Entry entry(List<Entry> entries) {
        if (entries.size() == 1) {
            return entries.get(0);
        }
        Node value = of(entries.stream().map(Entry::value).toList());
        if (!(value instanceof Node.Scalar)) {
            return entries.get(0).with(value);
        }
        Entry winner = entries.get(0);
        for (Entry later : entries.subList(1, entries.size())) {
            winner = later.over(winner);
        }
        return winner.with(value);
    }
}
