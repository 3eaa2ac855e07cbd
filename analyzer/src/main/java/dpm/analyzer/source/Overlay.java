package dpm.analyzer.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A tree as it would be after some of its files had been changed. */
public final class Overlay implements SourceTree {
    private final SourceTree base;
    private final Map<String, String> changed = new HashMap<>();

    public Overlay(SourceTree base, List<FileChange> changes) {
        this.base = base;
        changes.forEach(change -> changed.put(change.path(), change.after()));
    }

    @Override
    public List<String> files(String path) {
        return base.files(path);
    }

    @Override
    public List<String> filesIn(String folder) {
        return base.filesIn(folder);
    }

    @Override
    public boolean exists(String path) {
        return base.exists(path);
    }

    @Override
    public String canonical(String path) {
        return base.canonical(path);
    }

    @Override
    public byte[] read(String path) throws IOException {
        String text = changed.get(path);
        return text == null ? base.read(path) : text.getBytes(UTF_8);
    }
}
