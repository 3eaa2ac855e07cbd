package dpm.analyzer.rules;

import dpm.analyzer.model.Gap;
import java.util.List;

/** Every rule, prepare first. */
public final class Rules {
    public static final EventLogName EVENT_LOG_NAME = new EventLogName();
    public static final Rule UNUSED_SUPPRESSION = new UnusedSuppression();

    public static final List<Rule> ALL = List.of(
            new LiveColumnReference(),
            new MultipartName(),
            new SelfReference(),
            new UnqualifiedRead(),
            new SiblingRead(),
            new UseStatement(),
            EVENT_LOG_NAME,
            new ModeDependentConf(),
            new HiveMetastore(),
            new NotUnderstood(Gap.Kind.SYNTAX_ERROR),
            new NotUnderstood(Gap.Kind.UNRESOLVED_NAME),
            new NotUnderstood(Gap.Kind.MISSING_SOURCE),
            UNUSED_SUPPRESSION,
            new DltImportRule(),
            new LiveTableReference(),
            new LegacyDdl(),
            new LegacySetting(),
            new DeleteKeepsTables(),
            new StandaloneUnsupported());

    private Rules() {}

    /** The issue for a gap that belongs to no pipeline. */
    public static Issue issueFor(Gap gap) {
        return new NotUnderstood(gap.kind()).issue(gap);
    }
}
