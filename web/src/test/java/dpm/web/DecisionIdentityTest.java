package dpm.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A decision stays on its own code, whatever tool edits it and whoever it is shared with. */
class DecisionIdentityTest extends AppTestBase {
    private static final String PREPARE = "phase=prepare";
    private static final String NOTE = "The second read is on purpose.";
    private static final String READ_TWICE = """
            CREATE LIVE TABLE paid AS
            SELECT id FROM raw.payments WHERE kind = 'card'
            UNION ALL
            SELECT id FROM raw.payments WHERE kind = 'cash';
            """;

    private void acceptTheFirstAndRejectTheSecond(String code) throws Exception {
        app.write("src/a.sql", code).start();
        app.decide(app.findings(PREPARE).get(0), "accepted");
        app.decide(app.findings(PREPARE).get(1), "rejected");
        app.comment(app.findings(PREPARE).get(1), NOTE);
    }

    private static List<String> notes(App of) throws Exception {
        return of.findings(PREPARE).stream()
                .map(finding -> finding.at("/comments/0/text").asText())
                .toList();
    }

    private void applyPatchWithGit() throws Exception {
        Path patch = Files.writeString(folder.resolve("fixes.patch"), app.page("/review/patch"));
        assertThat(new ProcessBuilder("git", "apply", patch.toString())
                        .directory(app.repository.toFile())
                        .start()
                        .waitFor())
                .isZero();
        app.rescan();
    }

    private static byte[] export(App of) throws Exception {
        return of.page("/review/export").getBytes(UTF_8);
    }

    private App colleague(String code) throws Exception {
        return new App(folder.resolve("colleague")).write("src/a.sql", code).start();
    }

    @Test
    void aRejectionSurvivesGitApplyOfItsEqualNeighbour() throws Exception {
        acceptTheFirstAndRejectTheSecond(READ_TWICE.replaceAll(" WHERE kind = '\\w+'", ""));

        applyPatchWithGit();

        assertThat(app.states(PREPARE)).containsExactly("rejected");
        assertThat(notes(app)).containsExactly(NOTE);
        assertThat(app.get(app.scan() + "/patch").body()).contains("No fix is accepted");
    }

    @Test
    void readsThatCannotBeToldApartAreReopenedAndMarked() throws Exception {
        String twins = READ_TWICE.replaceAll(" WHERE kind = '\\w+'", "");
        acceptTheFirstAndRejectTheSecond(twins);

        app.write("src/a.sql", twins.replace("AS\n", "AS\nSELECT id FROM raw.payments\nUNION ALL\n"))
                .rescan();

        assertThat(app.states(PREPARE + "&state=another-look")).containsExactly("open", "open", "open");
        assertThat(app.page("/review")).contains(NOTE, "<button disabled>Accept all safe");
    }

    @Test
    void decisionsFollowARenamedFile() throws Exception {
        acceptTheFirstAndRejectTheSecond(READ_TWICE);

        Files.move(app.repository.resolve("src/a.sql"), app.repository.resolve("src/paid.sql"));
        app.rescan();

        assertThat(app.states(PREPARE)).containsExactly("accepted", "rejected");
    }

    @Test
    void twoRepositoriesFromOneTemplateShareNothing() throws Exception {
        acceptTheFirstAndRejectTheSecond(READ_TWICE);
        App twin = new App(folder.resolve("twin")).write("src/a.sql", READ_TWICE);

        app.call("POST", "/api/scans", Map.of("path", twin.repository.toString()));
        app.awaitScans();
        app.upload("/review/import", "review.json", export(app));

        assertThat(app.states(PREPARE)).containsExactly("open", "open");
        assertThat(notes(app)).containsOnly("");
    }

    @Test
    void anUndoAndADeletedNoteStandAndReachTheColleague() throws Exception {
        acceptTheFirstAndRejectTheSecond(READ_TWICE);
        try (App colleague = colleague(READ_TWICE)) {
            colleague.upload("/review/import", "review.json", export(app));
            app.decide(app.findings(PREPARE).get(0), "open");
            String note = app.findings(PREPARE).get(1).at("/comments/0/id").asText();
            app.call("DELETE", app.scan() + "/comments/" + note, "");

            app.upload("/review/import", "review.json", export(colleague));
            assertThat(colleague.upload("/review/import", "review.json", export(app)))
                    .contains("takes back 1 decision and 1 comment");

            for (App each : List.of(app, colleague)) {
                assertThat(each.states(PREPARE)).containsExactly("open", "rejected");
                assertThat(each.page("/review/export")).doesNotContain(NOTE);
                assertThat(each.submit("/review/apply")).contains("No fix is accepted");
            }
        }
    }

    @Test
    void aDisagreementIsMarkedUntilItIsDecidedAgain() throws Exception {
        acceptTheFirstAndRejectTheSecond(READ_TWICE);
        try (App colleague = colleague(READ_TWICE)) {
            colleague.acceptAll(PREPARE);

            assertThat(app.upload("/review/import", "review.json", export(colleague)))
                    .contains("notice warning", "disagrees with this review on 1 fix", "state=disagreement");
        }
        assertThat(app.page("/review?state=disagreement"))
                .containsOnlyOnce("<article")
                .contains("rejected this fix");

        app.decide(app.findings(PREPARE + "&state=disagreement").get(0), "rejected");

        assertThat(app.findings(PREPARE + "&state=disagreement")).isEmpty();
        assertThat(app.states(PREPARE)).containsExactly("accepted", "rejected");
    }
}
