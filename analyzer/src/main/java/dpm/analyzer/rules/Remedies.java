package dpm.analyzer.rules;

import static dpm.analyzer.rules.Issue.code;

import dpm.analyzer.model.Doubt;
import dpm.analyzer.model.fact.Gap;
import dpm.analyzer.settings.InitialCatalog;
import dpm.analyzer.settings.Origin;
import dpm.analyzer.settings.PipelineSettings;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** What to supply for a setting that is not known. */
public final class Remedies {
    private static final String SPARK_CATALOG =
            "The legacy pipeline's Spark catalog is needed. `SELECT current_catalog()`"
                    + " in one of its datasets shows it: pass that as --spark-catalog, or set `spark_catalog` in dpm.yml.";

    private Remedies() {}

    public static String forSparkCatalog(PipelineContext pipeline) {
        return pipeline.facts(InitialCatalog.class).stream()
                .map(InitialCatalog::remedy)
                .findFirst()
                .orElse(SPARK_CATALOG);
    }

    public static String forKeys(Collection<String> keys) {
        if (keys.size() == 1) {
            return Doubt.ofKey(keys.iterator().next(), false).remedy();
        }
        return "Give the values of " + keys.size() + " configuration keys with "
                + code(keys.stream().map(key -> "--conf " + key + "=VALUE").collect(Collectors.joining(" "))) + ".";
    }

    public static String forModule(String module) {
        return "If " + code(module)
                + " defines and reads no table, list it under `trusted_modules` in dpm.yml. Otherwise run `dpm trace`.";
    }

    /** Names the one action that settles a gap, unless its message does. */
    public static Issue forGap(Issue issue, Gap gap) {
        if (gap.action() == null) {
            return issue;
        }
        return switch (gap.action()) {
            case CONFIGURE -> issue.lacking(List.of(gap.argument()));
            case TRUST_MODULE -> issue.settledBy(forModule(gap.argument()));
            case TRACE -> issue.settledBy("Record it with `dpm trace`.");
            case SIGN_OFF ->
                issue.settledBy("Check what " + code(gap.subject())
                        + " defines and reads, and record that with `dpm sign-off`.");
            case OTHER -> issue.explained(gap.argument());
        };
    }

    /** For a pipeline whose sources do not fit together. */
    public static String forSources(PipelineSettings settings) {
        return settings.origin() == Origin.INFERRED
                ? "These sources were grouped by folder. Declare each pipeline's own in dpm.yml, which `dpm init` writes."
                : "Correct the code or the pipeline's list of sources. If it runs as it is, run `dpm sign-off`.";
    }

    public static String forSettings(PipelineSettings settings) {
        if (!settings.unknowns().isEmpty()) {
            return String.join(" ", settings.unknowns());
        }
        return "The pipeline's catalog or schema is not known: pass --catalog and --schema, or declare it in dpm.yml.";
    }
}
