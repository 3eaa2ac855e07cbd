package dpm.web.report;

import dpm.analyzer.engine.PipelineResult;
import dpm.analyzer.model.finding.Finding;
import dpm.analyzer.model.finding.Fix;
import dpm.analyzer.model.finding.Phase;
import dpm.analyzer.model.finding.RuleId;
import dpm.analyzer.model.finding.Severity;
import dpm.analyzer.model.finding.Verdict;
import dpm.analyzer.report.ReportTotals;
import dpm.analyzer.report.ShellWord;
import dpm.analyzer.settings.Origin;
import dpm.analyzer.settings.PipelineSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The steps that take one pipeline from where it stands to the default mode and current code. */
public final class Runbook {
    /** {@code text} may hold names in backticks. */
    public record Step(String text, @Nullable String command) {}

    private final PipelineResult pipeline;
    private final PipelineSettings settings;
    private final List<Finding> findings;
    private final List<Step> steps = new ArrayList<>();

    Runbook(PipelineResult pipeline, List<Finding> findings) {
        this.pipeline = pipeline;
        this.settings = pipeline.settings();
        this.findings = findings;
    }

    List<Step> steps() {
        prepare();
        if (pipeline.verdict() == Verdict.HIVE_METASTORE) {
            cloneToUnityCatalog();
            return steps;
        }
        if (pipeline.verdict() != Verdict.MIGRATED) {
            migrate();
        }
        modernize();
        return steps;
    }

    private void prepare() {
        List<Finding> open = findings.stream()
                .filter(finding -> finding.phase() == Phase.PREPARE && finding.severity() != Severity.INFO)
                .filter(finding -> finding.rule() != RuleId.HIVE_METASTORE)
                .toList();
        int safe = (int) open.stream().filter(Runbook::hasSafeFix).count();
        if (safe > 0) {
            add(
                    "Apply the safe fixes for " + ReportTotals.count(safe, "finding")
                            + ". They are valid in both modes.",
                    fix(""));
        }
        if (pipeline.verdict() != Verdict.MIGRATED && !settings.unknowns().isEmpty()) {
            add("Supply its settings. " + String.join(" ", settings.unknowns()), null);
        }
        if (open.size() > safe) {
            String rules = open.stream()
                    .filter(finding -> !hasSafeFix(finding))
                    .map(finding -> "`" + finding.rule().label() + "`")
                    .distinct()
                    .collect(Collectors.joining(", "));
            add(
                    "Settle " + ReportTotals.count(open.size() - safe, "finding") + " without a safe fix: " + rules
                            + ".",
                    null);
        }
        if (pipeline.verdict() == Verdict.BLOCKED || pipeline.verdict() == Verdict.NEEDS_REVIEW) {
            add("Scan again until the verdict is ready, then deploy: the migration judges the deployed code.", null);
        }
    }

    private void cloneToUnityCatalog() {
        String clone = "dpm clone " + id() + " --catalog CATALOG";
        add(
                "Deploy code in which every read names its catalog, then check that it can be cloned." + whereIsTheId(),
                clone);
        add("Clone it into Unity Catalog. This copies its data.", clone + " --execute");
        add(
                "Point its jobs at the clone. This also lists the readers of its tables, with a patch.",
                "dpm cutover " + id() + " --execute");
    }

    private void migrate() {
        if (!pipeline.upstream().isEmpty()) {
            String upstream =
                    pipeline.upstream().stream().map(id -> "`" + id + "`").collect(Collectors.joining(", "));
            add("It reads tables of " + upstream + ". Migrate producers before their consumers.", null);
        }
        String migrate = "dpm migrate " + id() + (settings.origin() == Origin.BUNDLE ? " --allow-bundle" : "");
        add("Freeze its deploys, and read the plan. This changes nothing." + whereIsTheId(), migrate);
        add(
                "Migrate. This cannot be undone. It pauses the jobs that start the pipeline, runs one update in "
                        + "each mode on real data, and resumes the jobs. If it is interrupted, run it again.",
                migrate + " --execute");
        switch (settings.origin()) {
            case BUNDLE, TERRAFORM, JSON ->
                add(
                        "Change `target` to `schema` in its settings before the next deploy, which fails otherwise.",
                        fix(" --rule legacy-setting" + migrated()));
            case DPM_YML -> add("Set `mode: default` for it in dpm.yml.", null);
            case WORKSPACE, INFERRED ->
                add("If anything deploys its settings, change `target` to `schema` there.", null);
        }
        add("The event log now has qualified dataset names. Check queries and alerts that match the old ones.", null);
    }

    private void modernize() {
        int fixes = (int) findings.stream()
                .filter(finding -> finding.phase() == Phase.MODERNIZE && hasSafeFix(finding))
                .count();
        if (fixes > 0) {
            add(
                    "Modernize the code: " + ReportTotals.count(fixes, "finding") + " with a safe fix. "
                            + "A file that a legacy pipeline still uses is not written.",
                    fix(" --phase modernize" + migrated()));
        }
    }

    private String fix(String flags) {
        if (settings.origin() == Origin.WORKSPACE) {
            return "dpm fix --pipeline " + id() + flags + " --execute";
        }
        String sparkCatalog = settings.sparkCatalog();
        boolean matters = flags.isEmpty() && sparkCatalog != null && !settings.hiveMetastore();
        return "dpm fix" + flags
                + (matters ? " --spark-catalog " + ShellWord.of(Objects.requireNonNull(sparkCatalog)) : "");
    }

    private String migrated() {
        boolean known = settings.origin() == Origin.WORKSPACE
                || (pipeline.verdict() == Verdict.MIGRATED && !settings.markedMigrated());
        return known ? "" : " --migrated=" + ShellWord.of(settings.id());
    }

    private String id() {
        return ShellWord.of(Objects.requireNonNullElse(settings.pipelineId(), "PIPELINE_ID"));
    }

    private String whereIsTheId() {
        return settings.pipelineId() == null ? " `dpm pipelines` lists the ids." : "";
    }

    private void add(String text, @Nullable String command) {
        steps.add(new Step(text, command));
    }

    private static boolean hasSafeFix(Finding finding) {
        Fix fix = finding.fix();
        return fix != null && fix.isSafe();
    }
}
