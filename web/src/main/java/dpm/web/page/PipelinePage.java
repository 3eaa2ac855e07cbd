package dpm.web.page;

import dpm.analyzer.engine.PipelineResult.Lineage;
import dpm.analyzer.model.Mode;
import dpm.analyzer.model.finding.Finding;
import dpm.analyzer.model.finding.Phase;
import dpm.analyzer.model.finding.RuleId;
import dpm.analyzer.model.finding.Severity;
import dpm.analyzer.model.finding.Verdict;
import dpm.analyzer.settings.PipelineSettings;
import dpm.analyzer.settings.ScanOptions.Supplied;
import dpm.migration.journal.Route;
import dpm.migration.journal.Run;
import dpm.migration.route.CloneProgress;
import dpm.service.estate.EstateSource;
import dpm.service.estate.FindingsOfRule;
import dpm.service.estate.PipelineRow;
import dpm.service.estate.ReviewItem;
import dpm.service.estate.SourceLocation;
import dpm.service.review.ReviewProgress;
import dpm.web.http.Link;
import dpm.web.http.Pager;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All about one pipeline.
 *
 * @param entered what the settings form was last given
 * @param search what the graph and the reads are narrowed to
 * @param run its latest run
 * @param cloning for a Hive metastore pipeline that has a clone
 */
public record PipelinePage(
        EstateSource source,
        PipelineRow pipeline,
        ReviewProgress prepare,
        ReviewProgress modernize,
        List<FindingsOfRule> rules,
        @Nullable Supplied entered,
        DatasetSearch search,
        GraphDrawing graph,
        List<Read> reads,
        Pager pager,
        List<String> downstream,
        boolean connected,
        @Nullable Run run,
        @Nullable CloneProgress cloning) {

    /** {@code place} is the file's name and the line. */
    public record Read(Lineage lineage, String place) {}

    /** {@code finding} is worded for this pipeline, which may be one target of several. */
    public record Obstacle(ReviewItem item, Finding finding) {}

    public String focus() {
        return search.focus();
    }

    public PipelineSettings settings() {
        return pipeline.settings();
    }

    public Link link() {
        return PageLinks.pipeline(source, pipeline.id());
    }

    public Link review() {
        return link().at("/review");
    }

    /** The page that takes its source's settings from the workspace. */
    public Link linking() {
        return PageLinks.LINKING.with("source", source.id());
    }

    public boolean isDeployed() {
        return source.location().kind() == SourceLocation.Kind.WORKSPACE;
    }

    public boolean isMigrated() {
        return settings().mode() == Mode.DEFAULT;
    }

    /** 1 for prepare, 2 for migrate or clone, 3 for modernize or cut over, and 4 when nothing is left. */
    public int stage() {
        if (cloning != null) {
            return switch (cloning.stage()) {
                case UNFINISHED, NOT_COPIED -> cloning.run().route() == Route.CLONE ? 2 : 3;
                case CLONED -> 3;
                case CUT_OVER -> 4;
            };
        } else if (settings().hiveMetastore()) {
            return obstacles().isEmpty() ? 2 : 1;
        } else if (run != null && !run.state().isFinished()) {
            return 2;
        } else if (isMigrated()) {
            return modernize.all() == 0 ? 4 : 3;
        }
        return pipeline.verdict() == Verdict.READY ? 2 : 1;
    }

    /** The errors and warnings that keep it from being migrated or cloned, the gravest first. */
    public List<Obstacle> obstacles() {
        return pipeline.items().stream()
                .flatMap(item -> item.findings().stream()
                        .flatMap(finding -> finding.in(pipeline.id()).stream())
                        .filter(finding -> finding.phase() == Phase.PREPARE && finding.severity() != Severity.INFO)
                        .filter(finding -> finding.rule() != RuleId.HIVE_METASTORE)
                        .max(Comparator.comparing(Finding::severity))
                        .map(finding -> new Obstacle(item, finding))
                        .stream())
                .sorted(Comparator.comparing(
                                (Obstacle obstacle) -> obstacle.finding().severity())
                        .reversed())
                .toList();
    }

    /** Those for its verdict, until a clone has overtaken them. */
    public List<String> reasons() {
        return cloning == null ? pipeline.result().reasons() : List.of(cloning.nextStep());
    }

    /** Whether the settings form is the next thing to do. */
    public boolean lacksSettings() {
        boolean askedFor = pipeline.items().stream()
                .flatMap(item -> item.findings().stream())
                .flatMap(finding -> finding.in(pipeline.id()).stream())
                .anyMatch(finding -> finding.cause() != null);
        return !isDeployed()
                && pipeline.verdict() != Verdict.READY
                && !isMigrated()
                && (!settings().unknowns().isEmpty() || askedFor);
    }

    public boolean lacksCatalog() {
        return settings().catalog() == null && !settings().hiveMetastore();
    }

    public boolean lacksSparkCatalog() {
        return settings().sparkCatalog() == null && !settings().hiveMetastore() && !isMigrated();
    }
}
