package dpm.analyzer.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Files held in memory. */
public final class MemoryTree implements SourceTree {
    private final NavigableMap<String, byte[]> files;

    public MemoryTree(Map<String, byte[]> files) {
        this.files = new TreeMap<>(files);
    }

    public static MemoryTree ofText(Map<String, String> texts) {
        Map<String, byte[]> files = new TreeMap<>();
        texts.forEach((path, text) -> files.put(path, text.getBytes(UTF_8)));
        return new MemoryTree(files);
    }

    @Override
    public List<String> files(String path) {
        if (exists(path)) {
            return List.of(path);
        }
        // '0' is the character after '/'.
        return List.copyOf((path.isEmpty() ? files : files.subMap(path + "/", path + "0")).keySet());
    }

    @Override
    public List<String> filesIn(String folder) {
        return files(folder).stream()
                .filter(path -> path.indexOf('/', folder.length() + 1) < 0)
                .toList();
    }

    @Override
    public boolean exists(String path) {
        return files.containsKey(path);
    }

    @Override
    public byte[] read(String path) throws IOException {
        byte[] bytes = files.get(path);
        if (bytes == null) {
            throw new IOException("there is no such file");
        }
        return bytes;
    }
}
