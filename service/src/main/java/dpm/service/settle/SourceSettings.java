package dpm.service.settle;

import dpm.analyzer.engine.Projects;
import dpm.analyzer.engine.Scan;
import dpm.analyzer.engine.ScanRequest;
import dpm.analyzer.model.InputException;
import dpm.analyzer.settings.Declaration.Supplement;
import dpm.analyzer.settings.EnteredValues;
import dpm.analyzer.settings.Origin;
import dpm.analyzer.settings.PipelineSettings;
import dpm.analyzer.settings.ScanOptions;
import dpm.analyzer.settings.ScanOptions.Supplied;
import dpm.analyzer.source.FileChange;
import dpm.analyzer.source.Overlay;
import dpm.analyzer.source.SourceTree;
import dpm.analyzer.source.Sources;
import dpm.analyzer.source.TreePath;
import dpm.service.estate.EstateSource;
import dpm.service.estate.SourceEstate;
import dpm.service.setup.DpmYmlUpdate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Saves what a person enters for a pipeline in the source's {@code dpm.yml}, so that the command line agrees. */
public final class SourceSettings {
    private static final String FILE = "dpm.yml";

    private final SourceEstate estate;

    /**
     * What became of the values.
     *
     * @param pipeline its id from now on
     * @param files those that were changed
     * @param leftOut the configuration keys that no name uses, which are saved nowhere
     * @param unwritable the file that the app may not write, if it keeps the values itself for that reason
     */
    public record Saved(
            String pipeline,
            List<String> files,
            List<String> leftOut,
            @Nullable String unwritable) {}

    public SourceSettings(SourceEstate estate) {
        this.estate = estate;
    }

    /** Starts a scan. Saves nothing, and throws {@link InputException}, if a value is invalid or would not be used. */
    public Saved save(EstateSource source, String pipeline, EnteredValues entered) {
        if (!entered.problems().isEmpty()) {
            throw new InputException(String.join(" ", entered.problems().values()));
        }
        return source.exclusively(() -> {
            Scan scan = source.requireIndex().scan();
            PipelineSettings before = source.requireIndex()
                    .pipeline(pipeline)
                    .orElseThrow(() -> new InputException("The latest scan has no pipeline `" + pipeline + "`."))
                    .settings();
            Supplement values = entered.values();
            Supplement stated =
                    new Supplement(null, null, values.mode() == before.mode() ? null : values.mode(), values.values());
            if (stated.equals(Supplement.NONE)) {
                throw new InputException("Nothing was entered. Fill in a field, or choose another mode.");
            }
            DpmYmlUpdate update = update(source, scan, Map.of(pipeline, stated));
            Map<String, String> naming = new LinkedHashMap<>(stated.values().conf());
            update.leftOut().forEach(naming::remove);
            return save(source, before, stated.withConfiguration(naming), update);
        });
    }

    private Saved save(EstateSource source, PipelineSettings before, Supplement stated, DpmYmlUpdate update) {
        if (stated.equals(Supplement.NONE)) {
            throw new InputException("No table name depends on `" + String.join("`, `", update.leftOut())
                    + "`, so nothing was saved. Check the spelling of the keys.");
        }
        ScanRequest.Files request = request(source.requireIndex().scan());
        String id = requireInForce(request.withTree(new Overlay(request.tree(), update.changes())), before, stated);
        List<String> files = update.changes().stream().map(FileChange::path).toList();
        String unwritable = files.stream()
                .filter(path -> !source.location().canSave(path))
                .findFirst()
                .orElse(null);
        if (unwritable == null) {
            source.location().save(update.changes());
            estate.enter(source, before.id(), Supplied.NOTHING);
            return new Saved(id, files, update.leftOut(), null);
        }
        if (stated.mode() != null || before.origin() == Origin.DPM_YML) {
            throw new InputException("This must be stated in `" + unwritable + "`, which is read-only or outside the"
                    + " folder that you added. Add the repository's root, and save again.");
        }
        estate.enter(source, before.id(), stated.values());
        return new Saved(before.id(), List.of(), update.leftOut(), unwritable);
    }

    /** If the file would be outside the added folder, one in that folder may do. */
    private static DpmYmlUpdate update(EstateSource source, Scan scan, Map<String, Supplement> stated) {
        ScanRequest.Files request = request(scan);
        DpmYmlUpdate usual = DpmYmlUpdate.of(scan, stated);
        String inner = TreePath.child(request.paths().get(0), FILE);
        if (usual.changes().stream().allMatch(change -> source.location().covers(change.path()))
                || request.tree().exists(request.paths().get(0))
                || request.tree().exists(inner)) {
            return usual;
        }
        SourceTree seeded = new Overlay(request.tree(), List.of(FileChange.creating(inner, "version: 1\n")));
        DpmYmlUpdate within = DpmYmlUpdate.of(
                new Scan(
                        request.withTree(seeded),
                        new Sources(seeded),
                        scan.summary(),
                        scan.pipelines(),
                        List.of(),
                        List.of(),
                        scan.others()),
                stated);
        return within.changes().size() == 1 && within.changes().get(0).path().equals(inner)
                ? new DpmYmlUpdate(
                        List.of(FileChange.creating(
                                inner, within.changes().get(0).after())),
                        within.leftOut())
                : usual;
    }

    /** Says who wins if the entered values do not: first by the files alone, then with the flags and the workspace. */
    private static String requireInForce(ScanRequest.Files after, PipelineSettings before, Supplement stated) {
        EnteredValues entered = new EnteredValues(stated, Map.of());
        List<String> overruled =
                entered.overruledIn(successor(after, ScanOptions.NONE, before).orElse(before));
        PipelineSettings inForce = successor(after, after.options(), before).orElse(before);
        if (entered.overruledIn(inForce).isEmpty()) {
            return inForce.id();
        }
        if (overruled.isEmpty()) {
            boolean byWorkspace = stated.mode() != null
                    && inForce.mode() != stated.mode()
                    && after.options().workspaceModes().containsKey(String.valueOf(inForce.pipelineId()));
            overruled = List.of(
                    byWorkspace
                            ? "The workspace reports the " + inForce.mode().label() + " mode, and that comes first."
                            : "What was entered would not be used, as a flag or variable that dpm was started with comes first.");
        }
        throw new InputException(String.join(" ", overruled) + " Nothing was saved.");
    }

    /** An inferred pipeline may get another id once it is declared. */
    private static Optional<PipelineSettings> successor(
            ScanRequest.Files after, ScanOptions options, PipelineSettings before) {
        return Projects.read(new Sources(after.tree()), after.paths(), options).pipelines().stream()
                .filter(one -> before.origin() == Origin.INFERRED
                        ? one.origin() == Origin.DPM_YML
                                && Set.copyOf(one.sources()).equals(Set.copyOf(before.sources()))
                        : one.id().equals(before.id()))
                .findFirst();
    }

    /** Drops what the app keeps itself for a pipeline. */
    public void clear(EstateSource source, String pipeline) {
        estate.enter(source, pipeline, Supplied.NOTHING);
    }

    /** The {@code dpm.yml} that speaks for a pipeline, with what the app keeps itself. Empty if there is none to show. */
    public Optional<FileChange> file(EstateSource source, PipelineSettings pipeline) {
        Scan scan = source.requireIndex().scan();
        Map<String, Supplement> kept = new HashMap<>();
        estate.enteredFor(source).forEach((id, values) -> kept.put(id, new Supplement(null, null, null, values)));
        List<FileChange> changes =
                kept.isEmpty() ? List.of() : update(source, scan, kept).changes();
        return TreePath.upFrom(TreePath.parent(pipeline.declaredAt().path())).stream()
                .flatMap(folder -> Stream.of(FILE, "dpm.yaml").map(name -> TreePath.child(folder, name)))
                .flatMap(path -> Stream.concat(
                        changes.stream().filter(change -> change.path().equals(path)), asItIs(scan, path).stream()))
                .findFirst()
                .filter(file -> file.isNew() || source.location().covers(file.path()));
    }

    private static Optional<FileChange> asItIs(Scan scan, String path) {
        return Optional.of(path)
                .filter(scan.request().tree()::exists)
                .map(found -> scan.sources().file(found).text())
                .map(text -> new FileChange(path, text, text));
    }

    static ScanRequest.Files request(Scan scan) {
        if (scan.request() instanceof ScanRequest.Files files) {
            return files;
        }
        throw new InputException("The settings of deployed code are those in the workspace.");
    }
}
