package dpm.service.estate;

import dpm.analyzer.model.trace.Trace;
import dpm.analyzer.settings.ScanOptions;
import dpm.analyzer.settings.ScanOptions.Supplied;
import dpm.analyzer.source.MemoryTree;
import dpm.analyzer.trace.Traces;
import dpm.migration.journal.StateDatabase;
import dpm.service.store.EnteredSettings;
import dpm.service.store.ImportedTraces;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What the app keeps beside a source's files, and gives to each of its scans: entered settings and traces. */
public final class SourceInputs {
    private final EnteredSettings entered;
    private final ImportedTraces traces;

    SourceInputs(StateDatabase database) {
        this.entered = new EnteredSettings(database);
        this.traces = new ImportedTraces(database);
    }

    /** By pipeline, the settings that are in no {@code dpm.yml}. */
    public Map<String, Supplied> settings(EstateSource source) {
        return entered.of(key(source));
    }

    /** {@link Supplied#NOTHING} clears them. */
    public void keep(EstateSource source, String pipeline, Supplied settings) {
        if (settings.equals(Supplied.NOTHING)) {
            entered.clear(key(source), pipeline);
        } else {
            entered.save(key(source), pipeline, settings);
        }
    }

    public void addTrace(EstateSource source, String name, byte[] content) {
        traces.save(key(source), name, content);
    }

    /** Returns whether there was one. */
    public boolean removeTrace(EstateSource source, String name) {
        return traces.remove(key(source), name);
    }

    /** For a folder that takes the place of others, and for an upload, which schema 1 knew by its name alone. */
    void inherit(EstateSource source, List<EstateSource> replaced) {
        entered.move(source.location().place(), key(source));
        for (EstateSource earlier : replaced) {
            entered.move(key(earlier), key(source));
            traces.move(key(earlier), key(source));
        }
    }

    void forget(EstateSource source) {
        entered.clear(key(source));
        traces.clear(key(source));
    }

    /** Also tells the source which traces were imported for it. One that cannot be read goes to {@code trouble}. */
    ScanOptions addTo(ScanOptions options, EstateSource source, Consumer<String> trouble) {
        Map<String, byte[]> files = traces.of(key(source));
        List<Trace> imported = Traces.read(new MemoryTree(files), List.copyOf(files.keySet()), trouble);
        source.imported(imported);
        return options.withSupplied(settings(source))
                .withTraces(Stream.concat(options.traces().stream(), imported.stream())
                        .toList());
    }

    private static String key(EstateSource source) {
        SourceLocation location = source.location();
        return location.kind() == SourceLocation.Kind.UPLOAD ? location.root() : location.place();
    }
}
