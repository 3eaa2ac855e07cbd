package dpm.analyzer.source;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The files below a folder. */
public final class DiskTree implements SourceTree {
    private final Path root;

    public DiskTree(Path root) {
        this.root = root;
    }

    /** A tree that reads and writes nothing outside its root, not through links either. */
    public static DiskTree confined(Path root) {
        return new DiskTree(root);
    }

    public Path root() {
        return root;
    }

    public void write(List<FileChange> changes) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<String> files(String path) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<String> filesIn(String folder) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean exists(String path) {
        throw new UnsupportedOperationException();
    }

    @Override
    public byte[] read(String path) throws IOException {
        throw new UnsupportedOperationException();
    }
}
