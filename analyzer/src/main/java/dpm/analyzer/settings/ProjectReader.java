package dpm.analyzer.settings;

import dpm.analyzer.source.Sources;
import java.util.List;

/** Finds and reads the settings files of a tree. */
public final class ProjectReader {
    private ProjectReader() {}

    public static Project read(Sources sources, List<String> paths, Options options) {
        throw new UnsupportedOperationException();
    }
}
