package dpm.service.settle;

import dpm.analyzer.engine.ScanProgress;
import dpm.analyzer.engine.ScanRequest;
import dpm.analyzer.model.InputException;
import dpm.analyzer.source.FileChange;
import dpm.service.estate.EstateSource;
import dpm.service.estate.SourceEstate;
import dpm.service.setup.InitPlan;
import dpm.service.setup.InitPlanner;
import dpm.service.text.ShortDigest;
import dpm.service.workspace.WorkspaceConnection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Does for an open source what {@code dpm init} does: writes its {@code dpm.yml} from the workspace. */
public final class SourceLinks {
    private final SourceEstate estate;
    private final WorkspaceConnection connection;

    /** By source. Planning reads the whole workspace, so a confirmation does not plan again. */
    private final Map<String, Proposal> latest = new ConcurrentHashMap<>();

    /** What linking would write. */
    public record Proposal(EstateSource source, InitPlan plan) {
        public List<String> files() {
            return plan.changes().stream().map(FileChange::path).toList();
        }

        /** Those that may be shown: no file outside the added folders is. */
        public List<FileChange> changes() {
            return plan.changes().stream()
                    .filter(change -> source.location().covers(change.path()))
                    .toList();
        }

        /** A file that is read-only, or outside the added folders. */
        public @Nullable String unwritable() {
            return files().stream()
                    .filter(path -> !source.location().canSave(path))
                    .findFirst()
                    .orElse(null);
        }

        public String digest() {
            return ShortDigest.of(plan.changes().stream()
                    .flatMap(change -> Stream.of(change.path(), change.before(), change.after()))
                    .toList());
        }
    }

    public SourceLinks(SourceEstate estate, WorkspaceConnection connection) {
        this.estate = estate;
        this.connection = connection;
    }

    /** Only reads. Without ids it takes all of the workspace's pipelines, and without a Spark catalog its default. */
    public Proposal plan(EstateSource source, List<String> ids, @Nullable String sparkCatalog) {
        ScanRequest.Files code = SourceSettings.request(source.requireIndex().scan());
        Proposal proposal = new Proposal(
                source,
                InitPlanner.plan(
                        code.tree(), code.paths(), connection.require(), ids, sparkCatalog, ScanProgress.UNWATCHED));
        latest.put(source.id(), proposal);
        return proposal;
    }

    /** Writes the source's latest proposal if that is the one that was shown, and starts a scan. */
    public Proposal save(EstateSource source, String digest) {
        Proposal shown = latest.get(source.id());
        if (shown == null || !shown.digest().equals(digest)) {
            throw new InputException("These settings are no longer those that were worked out last, so nothing was"
                    + " written. Look at them again.");
        }
        if (shown.unwritable() != null) {
            throw new InputException(
                    "`" + shown.unwritable() + "` is read-only, or outside the folder that you added.");
        }
        source.exclusively(() -> {
            source.location().save(shown.plan().changes());
            return latest.remove(source.id());
        });
        estate.rescan(source);
        return shown;
    }
}
