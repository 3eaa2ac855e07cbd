package dpm.service.trace;

import dpm.analyzer.engine.PipelineResult;
import dpm.analyzer.engine.Scan;
import dpm.analyzer.model.Mode;
import dpm.analyzer.model.finding.Finding;
import dpm.analyzer.model.finding.RuleId;
import dpm.analyzer.model.finding.Severity;
import dpm.analyzer.source.SourceFile;
import dpm.analyzer.trace.Traces;
import java.util.Set;

/** Whether a trace could tell more of a pipeline than its scan has. */
public final class TraceAdvice {
    private static final Set<RuleId> UNKNOWNS =
            Set.of(RuleId.UNRESOLVED_NAME, RuleId.MISSING_SOURCE, RuleId.MODE_DEPENDENT_CONF, RuleId.UNDEFINED_DATASET);

    private TraceAdvice() {}

    public static boolean isNeeded(Scan scan, PipelineResult pipeline) {
        return isPossible(scan, pipeline)
                && scan.findingsIn(pipeline.settings().id()).stream().anyMatch(finding -> isOpen(scan, finding));
    }

    /** Whether a warning names a trace as its remedy, and not something cheaper. */
    public static boolean isNamed(Scan scan, PipelineResult pipeline) {
        return scan.findingsIn(pipeline.settings().id()).stream().anyMatch(TraceAdvice::namesIt);
    }

    private static boolean namesIt(Finding finding) {
        return (finding.message() + finding.cause()).contains("dpm trace");
    }

    static boolean isPossible(Scan scan, PipelineResult pipeline) {
        return pipeline.settings().mode() == Mode.LEGACY
                && pipeline.settings().sources().stream()
                        .map(scan.sources()::file)
                        .anyMatch(Traces::hasPython);
    }

    /** A SQL file is not run, so a trace settles nothing in it. */
    private static boolean isOpen(Scan scan, Finding finding) {
        SourceFile file = scan.sources().file(finding.span().path());
        return finding.severity() == Severity.WARNING
                && (UNKNOWNS.contains(finding.rule()) || namesIt(finding))
                && (file.cells().isEmpty() || Traces.hasPython(file) || finding.rule() == RuleId.UNDEFINED_DATASET);
    }
}
