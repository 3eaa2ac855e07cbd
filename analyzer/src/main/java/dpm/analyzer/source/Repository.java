package dpm.analyzer.source;

import java.nio.file.Path;
import java.util.List;

/** A tree, and the paths in it that were asked for. */
public record Repository(DiskTree tree, List<String> paths) {
    public static List<Repository> locate(Path workingDirectory, List<Path> paths) {
        throw new UnsupportedOperationException();
    }
}
