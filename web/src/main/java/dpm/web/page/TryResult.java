package dpm.web.page;

import dpm.analyzer.engine.PipelineResult;
import dpm.analyzer.engine.Scan;
import dpm.analyzer.model.InputException;
import dpm.analyzer.model.finding.Finding;
import dpm.analyzer.model.finding.Phase;
import dpm.analyzer.report.Message;
import dpm.analyzer.rules.Remedies;
import dpm.analyzer.settings.EnteredValues;
import dpm.analyzer.settings.ScanOptions;
import dpm.analyzer.source.Language;
import dpm.service.fix.PastedCode;
import dpm.web.code.SideBySideDiff;
import dpm.web.code.Snippet;
import dpm.web.http.RequestParams;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the Try page shows of pasted code.
 *
 * @param pipeline null if the code defines no dataset
 */
public record TryResult(@Nullable PipelineResult pipeline, List<Finding> findings, List<Rewrite> rewrites) {

    /** {@code code} is the whole text after this phase and those before it. */
    public record Rewrite(Phase phase, Snippet diff, String code, int fixed, List<Finding> remaining) {}

    /** Pasted code has no folder whose sources could be declared. */
    public String message(Finding finding) {
        String message = Message.withCause(finding);
        return pipeline == null
                ? message
                : message.replace(Remedies.forSources(pipeline.settings()), "Paste all of one pipeline's code, once.");
    }

    static TryResult of(RequestParams params) {
        EnteredValues entered = EnteredValues.parse(
                params.text("catalog"),
                params.text("schema"),
                params.text("sparkCatalog"),
                "",
                params.text("configuration"));
        if (!entered.problems().isEmpty()) {
            throw new InputException(String.join(" ", entered.problems().values()));
        }
        ScanOptions options = ScanOptions.of(entered.values().values());
        Language language = params.choice("language", Language.values()).orElse(Language.SQL);
        PastedCode pasted = PastedCode.rewrite(params.text("code"), language, options, params.flag("unsafe"));
        Scan first = pasted.scan();
        List<Rewrite> rewrites = pasted.rewrites().stream()
                .map(step -> new Rewrite(
                        step.phase(),
                        SideBySideDiff.of(step.before(), step.after(), Snippet.CONTEXT),
                        step.after(),
                        step.fixed(),
                        step.remaining()))
                .toList();
        return new TryResult(
                first.pipelines().stream().findFirst().orElse(null),
                first.findings().stream()
                        .sorted(Comparator.comparing(Finding::severity).reversed())
                        .toList(),
                rewrites);
    }
}
