package dpm.service.settle;

import dpm.analyzer.engine.Scan;
import dpm.analyzer.model.InputException;
import dpm.analyzer.model.finding.Finding;
import dpm.analyzer.rules.Remedies;
import dpm.analyzer.settings.PipelineSettings;
import dpm.analyzer.settings.dpmyml.DpmYmlWriter;
import dpm.analyzer.source.FileChange;
import dpm.service.estate.EstateSource;
import dpm.service.estate.SourceEstate;
import java.util.List;

/** Keeps the {@code trusted_modules} of a source's {@code dpm.yml}. A change starts a scan, and gives the files changed. */
public final class SourceModules {
    private final SourceEstate estate;

    public SourceModules(SourceEstate estate) {
        this.estate = estate;
    }

    /** The modules that a pipeline imports, that are not among the sources, and that could be trusted. */
    public static List<String> missing(Scan scan, PipelineSettings pipeline) {
        return scan.findingsIn(pipeline.id()).stream()
                .filter(finding -> Remedies.forModule(finding.reference()).equals(finding.cause()))
                .map(Finding::reference)
                .distinct()
                .sorted()
                .toList();
    }

    public List<String> trust(EstateSource source, PipelineSettings pipeline, String module) {
        return source.exclusively(() -> {
            Scan scan = source.requireIndex().scan();
            if (!missing(scan, pipeline).contains(module)) {
                throw new InputException("In the latest scan, this pipeline does not miss a module `" + module + "`.");
            }
            DpmYmlWriter writer = new DpmYmlWriter(scan.sources());
            writer.trust(pipeline, module, source.location()::canSave);
            return save(source, writer.changes());
        });
    }

    public List<String> withdraw(EstateSource source, PipelineSettings pipeline, String module) {
        return source.exclusively(() -> {
            DpmYmlWriter writer = new DpmYmlWriter(source.requireIndex().scan().sources());
            writer.distrust(pipeline, module);
            List<FileChange> changes = writer.changes();
            if (changes.isEmpty()) {
                throw new InputException("No `dpm.yml` of this pipeline trusts `" + module + "`.");
            }
            return save(source, changes);
        });
    }

    private List<String> save(EstateSource source, List<FileChange> changes) {
        List<String> files = changes.stream().map(FileChange::path).toList();
        for (String file : files) {
            if (!source.location().canSave(file)) {
                throw new InputException("This belongs in `" + file + "`, which is read-only or not among the folders"
                        + " that you added. Add the repository on the overview.");
            }
        }
        source.location().save(changes);
        estate.rescan(source);
        return files;
    }
}
