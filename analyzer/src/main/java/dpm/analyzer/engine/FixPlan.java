package dpm.analyzer.engine;

import dpm.analyzer.model.Finding;
import dpm.analyzer.source.FileChange;
import java.util.List;

/**
 * Fixes that were combined and verified, and not yet written.
 *
 * @param fixed the findings that the changes remove
 * @param after the scan of the result
 */
public record FixPlan(List<FileChange> changes, List<Finding> fixed, List<Refusal> refused, Scan after) {
    /** A fix that was asked for and is left out. The reason is a sentence. */
    public record Refusal(Finding finding, String reason) {}
}
