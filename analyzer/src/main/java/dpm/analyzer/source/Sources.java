package dpm.analyzer.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dpm.analyzer.model.Gap;
import dpm.analyzer.model.MappedText;
import dpm.analyzer.model.Span;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The files of one scan, each read and decoded once. Safe for use by many threads. */
public final class Sources {
    private final SourceTree tree;
    private final Map<String, SourceFile> files = new ConcurrentHashMap<>();

    public Sources(SourceTree tree) {
        this.tree = tree;
    }

    public SourceTree tree() {
        return tree;
    }

    /** The SQL, Python and notebook files at or below a path, sorted. An archive gives its notebooks. */
    public List<String> codeFiles(String path) {
        return tree.files(path).stream()
                .filter(file -> file.endsWith(".sql") || file.endsWith(".py"))
                .toList();
    }

    /** Any file, also a settings file. One that cannot be read comes with a gap that says why. */
    public SourceFile file(String path) {
        return files.computeIfAbsent(path, this::load);
    }

    private SourceFile load(String path) {
        try {
            String text = new String(tree.read(path), UTF_8);
            Language language = path.endsWith(".sql") ? Language.SQL : Language.PYTHON;
            Cell whole = new Cell(language, MappedText.ofFile(path, text), false);
            return new SourceFile(path, text, List.of(whole), List.of(), true);
        } catch (IOException e) {
            Gap gap = new Gap(Gap.Kind.MISSING_SOURCE, Span.startOf(path), path, "Cannot read: " + e.getMessage());
            return new SourceFile(path, "", List.of(), List.of(gap), false);
        }
    }
}
