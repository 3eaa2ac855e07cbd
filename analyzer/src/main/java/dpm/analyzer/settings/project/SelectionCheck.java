package dpm.analyzer.settings.project;

import dpm.analyzer.model.InputException;
import dpm.analyzer.settings.Origin;
import dpm.analyzer.settings.PipelineSettings;
import dpm.analyzer.settings.ScanOptions;
import dpm.analyzer.settings.SettingsBuilder;
import dpm.analyzer.settings.Spelling;
import dpm.analyzer.source.Sources;
import dpm.analyzer.source.TreePath;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** Checks the names in {@code --target} and {@code --migrated} against what is declared. */
final class SelectionCheck {
    private SelectionCheck() {}

    static void requireTarget(ScanOptions options, Map<String, Set<String>> targets) {
        String target = options.target();
        NavigableSet<String> known = new TreeSet<>();
        targets.values().forEach(known::addAll);
        if (target != null && !known.contains(target)) {
            throw new InputException("--target " + target + ": "
                    + (known.isEmpty()
                            ? "no bundle with targets was found."
                            : "there is no such target. The targets are " + String.join(", ", known) + "."));
        }
    }

    static void requireMigratedNames(ScanOptions options, List<PipelineSettings> pipelines, Sources sources) {
        if (options.migrated().stream().allMatch(String::isEmpty)) {
            return;
        }
        Map<String, NavigableSet<String>> meanings = new HashMap<>();
        for (PipelineSettings pipeline : pipelines) {
            for (String name : SettingsBuilder.names(pipeline.name(), pipeline.target(), pipeline.qualifier())) {
                meanings.computeIfAbsent(name, unused -> new TreeSet<>())
                        .add(PipelineSettings.id(pipeline.qualifier(), pipeline.name(), null));
            }
        }
        for (String name : options.migrated()) {
            NavigableSet<String> meant = meanings.get(name);
            if (meant != null && meant.size() > 1) {
                throw new InputException("--migrated=" + name + ": " + meant.size()
                        + " pipelines have this name. Say which, as in --migrated=" + meant.first() + ".");
            }
            if (meant == null && !name.isEmpty() && !mayBeInferred(name, sources)) {
                Set<String> known = new TreeSet<>(meanings.keySet());
                throw new InputException("--migrated=" + name + ": there is no such pipeline."
                        + Spelling.nearest(name, known)
                                .map(near -> " Did you mean " + near + "?")
                                .orElse(""));
            }
        }
    }

    /** An inferred pipeline is named by its folder, and is known only once the code has been read. */
    private static boolean mayBeInferred(String name, Sources sources) {
        String folder = TreePath.resolve("", name.replaceFirst("^" + Origin.INFERRED.label() + ":", ""));
        if (folder == null) {
            return false;
        }
        String archive = folder.replaceFirst("(?i)(\\.dbc)/.*", "$1");
        return sources.tree().exists(archive)
                ? sources.codeFiles(archive).stream()
                        .anyMatch(path -> TreePath.parent(path).equals(folder))
                : sources.tree().filesIn(folder).stream().anyMatch(Sources::isCode);
    }
}
