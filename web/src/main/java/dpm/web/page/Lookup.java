package dpm.web.page;

import dpm.analyzer.model.Phase;
import dpm.migration.journal.Journal;
import dpm.migration.journal.Run;
import dpm.web.estate.Estate;
import dpm.web.estate.Item;
import dpm.web.estate.PipelineRow;
import dpm.web.estate.ScanIndex;
import dpm.web.estate.Source;
import dpm.web.http.Params;
import dpm.web.http.Problem;
import dpm.web.review.Scope;
import java.util.Optional;

/** Finds what a request names, or says that it is gone. */
public final class Lookup {
    private Lookup() {}

    /** Without an id, the first source. */
    public static Source source(Estate estate, String id) {
        return (id.isEmpty() ? estate.all().stream().findFirst() : estate.find(id))
                .orElseThrow(() -> Problem.notFound("This source is not open any more. Add it again on the overview."));
    }

    public static PipelineRow pipeline(Source source, String id) {
        ScanIndex index = source.requireIndex();
        // The one pipeline of a deployed source is linked to before its name is known.
        boolean sole = id.isEmpty() && index.scan().pipelines().size() == 1;
        return (sole ? index.pipelines().stream().findFirst() : index.pipeline(id))
                .orElseThrow(() -> Problem.notFound("The latest scan has no pipeline `" + id + "`."));
    }

    public static Item item(Source source, String fingerprint) {
        return source.requireIndex()
                .item(fingerprint)
                .orElseThrow(() -> Problem.notFound("The latest scan no longer has this finding. Reload the page."));
    }

    public static Run run(Journal journal, String id) {
        return (id.matches("\\d{1,18}") ? journal.run(Long.parseLong(id)) : Optional.<Run>empty())
                .orElseThrow(() -> Problem.notFound("The journal has no run `" + id + "`."));
    }

    public static Scope scope(Params params) {
        return new Scope(
                params.choice("phase", Phase.values()).orElse(Phase.PREPARE),
                params.text("pipeline"),
                params.text("rule"),
                params.text("path").strip());
    }
}
