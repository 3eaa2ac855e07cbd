package dpm.service.scan;

import dpm.analyzer.engine.Projects;
import dpm.analyzer.engine.Scan;
import dpm.analyzer.engine.ScanProgress;
import dpm.analyzer.engine.ScanRequest;
import dpm.analyzer.engine.Scanner;
import dpm.analyzer.model.InputException;
import dpm.analyzer.settings.ScanOptions;
import dpm.analyzer.source.SourceTree;
import dpm.analyzer.source.Sources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Options for a number of repositories. Of several, each gets the target and the pipelines' names that it knows. */
public final class OptionsPerRepository {
    private final ScanOptions options;
    private final boolean several;
    private final Map<String, InputException> unknown = new LinkedHashMap<>();
    private final Map<String, Integer> knownIn = new HashMap<>();

    public OptionsPerRepository(ScanOptions options, int repositories) {
        this.options = options;
        this.several = repositories > 1;
    }

    public Scan scan(SourceTree tree, List<String> paths, ScanProgress progress) {
        return Scanner.scan(new ScanRequest.Files(tree, paths, of(tree, paths)), progress);
    }

    public synchronized ScanOptions of(SourceTree tree, List<String> paths) {
        if (!several) {
            return options;
        }
        Sources sources = new Sources(tree);
        String target = options.target();
        if (target != null && !knows(sources, paths, "--target " + target, options.withSelection(target, List.of()))) {
            target = null;
        }
        List<String> migrated = new ArrayList<>();
        for (String name : options.migrated()) {
            if (name.isEmpty()
                    || knows(sources, paths, "--migrated=" + name, options.withSelection(null, List.of(name)))) {
                migrated.add(name);
            }
        }
        return options.withSelection(target, migrated);
    }

    /** Throws for a name that no repository knew, and for a pipeline's name that more than one knew. */
    public synchronized void check() {
        unknown.forEach((flag, objection) -> {
            if (!knownIn.containsKey(flag)) {
                throw objection;
            }
        });
        knownIn.forEach((flag, repositories) -> {
            if (repositories > 1 && flag.startsWith("--migrated")) {
                throw new InputException(
                        flag + ": " + repositories + " repositories have a pipeline of this name. Run them apart.");
            }
        });
    }

    private boolean knows(Sources sources, List<String> paths, String flag, ScanOptions probe) {
        try {
            Projects.read(sources, paths, probe);
            knownIn.merge(flag, 1, Integer::sum);
            return true;
        } catch (InputException e) {
            // This throws if the fault is the repository's own.
            Projects.read(sources, paths, options.withSelection(null, List.of()));
            unknown.putIfAbsent(flag, e);
            return false;
        }
    }
}
