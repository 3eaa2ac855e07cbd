package dpm.analyzer.engine;

import dpm.analyzer.model.Finding;
import dpm.analyzer.source.Sources;
import java.util.List;

/**
 * The result of scanning one tree. Paths are relative to its root, and every list has a stable order.
 *
 * @param sources the files as they were read, for excerpts and diffs
 * @param suppressed findings taken off the list by a comment or by {@code dpm.yml}
 */
public record Scan(
        ScanRequest request,
        Sources sources,
        Summary summary,
        List<PipelineResult> pipelines,
        List<Finding> findings,
        List<Finding> suppressed) {
    /** The files that were looked at; the statements of pipeline sources, and those of them not understood. */
    public record Summary(int files, int statements, int unparsed) {}
}
