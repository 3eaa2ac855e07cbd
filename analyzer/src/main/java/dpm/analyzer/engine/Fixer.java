package dpm.analyzer.engine;

import dpm.analyzer.model.Finding;
import dpm.analyzer.source.FileChange;
import java.util.List;

/** Combines fixes and verifies them on an overlay. It writes nothing. */
public final class Fixer {
    private Fixer() {}

    /** One finding's fix as it stands, unverified, for showing. */
    public static List<FileChange> preview(Scan scan, Finding finding) {
        throw new UnsupportedOperationException();
    }

    /** The verified changes for a patch. Modernize fixes are included also for legacy pipelines. */
    public static FixPlan forPatch(Scan scan, List<Finding> chosen) {
        throw new UnsupportedOperationException();
    }

    /** The verified changes to write. A modernize fix to a file that a legacy pipeline uses is refused. */
    public static FixPlan forWriting(Scan scan, List<Finding> chosen) {
        throw new UnsupportedOperationException();
    }
}
