package dpm.analyzer.python;

import dpm.analyzer.model.Facts;
import dpm.analyzer.source.Cell;
import dpm.analyzer.source.SourceFile;
import dpm.analyzer.source.Sources;
import java.util.List;
import java.util.Map;

/** Turns Python into facts without running it. One serves a whole scan, and is safe for use by many threads. */
public final class PythonAnalyzer {
    private final Sources sources;

    public PythonAnalyzer(Sources sources) {
        this.sources = sources;
    }

    /**
     * What these cells do when they run in one namespace.
     *
     * @param importRoots the folders in which imports are looked up, after the importing file's own
     * @param listed the file is a library of a declared pipeline
     */
    public Facts evaluate(
            SourceFile file,
            List<Cell> cells,
            Map<String, String> configuration,
            List<String> importRoots,
            boolean listed) {
        return new Facts(List.of(), cells.size(), 0);
    }
}
