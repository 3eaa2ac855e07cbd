package dpm.service.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dpm.analyzer.engine.ScanProgress;
import dpm.analyzer.model.finding.Phase;
import dpm.analyzer.settings.ScanOptions;
import dpm.service.workspace.WorkspaceConnection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalFixTest {
    private static final String BROKEN =
            "CREATE LIVE TABLE a AS SELECT 1 AS id;\nCREATE LIVE TABLE b AS SELECT LIVE.a.id FROM LIVE.a;\n";
    private static final FixChoice PREPARE = new FixChoice(Phase.PREPARE, List.of(), false);

    @TempDir
    Path folder;

    private Path put(String path, String text) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        return Files.writeString(folder.resolve(path), text);
    }

    private LocalFix scan(String... paths) {
        return LocalFix.scan(
                folder.resolve("repo"),
                Stream.of(paths).map(Path::of).toList(),
                ScanOptions.NONE,
                WorkspaceConnection.offline(folder.resolve("state")),
                ScanProgress.UNWATCHED);
    }

    private List<String> refusalsOfWriting(String... paths) {
        List<String> reasons = new ArrayList<>();
        scan(paths).write(PREPARE, fix -> fix.plan().refused().forEach(refusal -> reasons.add(refusal.reason())));
        return reasons;
    }

    @Test
    void otherCheckoutsAreLeftAloneUnlessNamed() throws IOException {
        put("repo/.git/HEAD", "");
        put("repo/trees/next/.git", "gitdir: /x/repo/.git/worktrees/next\n");
        put("repo/vendor/.git", "gitdir: ../.git/modules/vendor\n");
        Path own = put("repo/etl/a.sql", BROKEN);
        Path worktree = put("repo/trees/next/etl/a.sql", BROKEN);
        Path submodule = put("repo/vendor/a.sql", BROKEN);

        assertThat(scan().patch(PREPARE).text()).contains("etl/a.sql").doesNotContain("vendor", "trees");
        assertThat(refusalsOfWriting()).singleElement().asString().contains("another git repository, `vendor`");
        assertThat(own).content().contains("SELECT a.id");
        assertThat(worktree).hasContent(BROKEN);
        assertThat(submodule).hasContent(BROKEN);

        assertThat(refusalsOfWriting("vendor")).isEmpty();
        assertThat(submodule).content().contains("SELECT a.id");
    }

    @Test
    void aLinkOutOfTheRepositoryIsNotWrittenThroughEvenIfNamed() throws IOException {
        put("repo/.git/HEAD", "");
        Path outside = put("shared/a.sql", BROKEN);
        Files.createSymbolicLink(folder.resolve("repo/common"), outside.getParent());

        for (String path : List.of(".", "common", "common/a.sql")) {
            assertThat(refusalsOfWriting(path)).singleElement().asString().contains("outside the repository");
        }
        assertThat(outside).hasContent(BROKEN);
    }

    @Test
    void namingAMigratedPipelineAsksNothingOfTheOthers() throws IOException {
        String code = "CREATE LIVE TABLE a AS SELECT 1;\n";
        Path ours = put("repo/ours/a.sql", code);
        Path theirs = put("repo/theirs/a.sql", code);
        ScanOptions options = ScanOptions.of(new ScanOptions.Supplied("c", "s", null, Map.of()))
                .withSelection(null, List.of("ours"));
        List<RepositoryFix> done = new ArrayList<>();

        LocalFix.scan(
                        folder.resolve("repo"),
                        List.of(),
                        options,
                        WorkspaceConnection.offline(folder),
                        ScanProgress.UNWATCHED)
                .write(new FixChoice(Phase.MODERNIZE, List.of(), false), done::add);

        assertThat(done.get(0).plan().refused()).isEmpty();
        assertThat(ours).content().contains("MATERIALIZED VIEW");
        assertThat(theirs).hasContent(code);
    }
}
