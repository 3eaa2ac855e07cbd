package dpm.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Dialog;
import dpm.cli.Checkout;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A decision stays on its own code, whatever edits that code and whoever the review is shared with. */
class DecisionBrowserTest extends WorkspaceBrowserTestBase {
    private static final String NOTE = "Cash is to move";
    private static final String TWICE = """
            CREATE LIVE TABLE paid AS
            SELECT * FROM raw.payments WHERE kind = 'card'
            UNION ALL
            SELECT * FROM raw.payments WHERE kind = 'cash';
            """;

    private void acceptTheFirstReadAndRejectTheSecond() throws Exception {
        declare(shop, TWICE).committed();
        serve();
        follow("Review fixes");
        press("a", "j", "r");
        comment(NOTE);
        expect("#toolbar", "1 accepted · 1 rejected");
    }

    private void expectDecisions(int accepted, int rejected) {
        expect(".card:has([data-state=accepted]):not(:has(.comment)) header", "line " + accepted);
        expect(".card:has([data-state=rejected]):has(.comment:has-text('" + NOTE + "')) header", "line " + rejected);
    }

    private void reviewAsColleague(String code) throws Exception {
        declare(beside("colleague/shop"), code).git("init", "--quiet");
        serve("../colleague/shop", "colleague/state");
        follow("Review fixes");
    }

    private void applyPatchWithGit() throws Exception {
        shop.git("apply", download("Download patch").toString());
        rescan();
    }

    @Test
    void aRejectionOutlastsGitApplyOfAnEqualReadAndStaysOutOfTheNextPatch() throws Exception {
        acceptTheFirstReadAndRejectTheSecond();

        applyPatchWithGit();

        expect("#toolbar", "0 accepted · 1 rejected · 0 open");
        expect(".card:has([data-state=rejected]) .comment", NOTE);
        write("a.sql", shop.read("a.sql") + "\n\n\n\nCREATE LIVE TABLE fees AS SELECT * FROM raw.fees;\n");
        rescan();
        acceptAllSafe();
        assertThat(download("Download patch"))
                .content()
                .contains("hive_metastore.raw.fees")
                .doesNotContain("cash");
    }

    @Test
    void aThirdReadAboveIsOpenAndTheOthersKeepTheirDecisionsAcrossARestart() throws Exception {
        acceptTheFirstReadAndRejectTheSecond();

        write("a.sql", TWICE.replace(" AS\n", " AS\nSELECT * FROM raw.payments WHERE kind = 'gift'\nUNION ALL\n"));
        serve();
        follow("Review fixes");

        expect(".card:has([data-state=open]) header", "line 2");
        expectDecisions(4, 6);
    }

    @Test
    void bothDecisionsAreBackAfterApplyAndGitStash() throws Exception {
        acceptTheFirstReadAndRejectTheSecond();
        apply();
        expect(".notice", "Applied 1 fix");

        shop.git("-c", "user.name=test", "-c", "user.email=test@example.invalid", "stash");
        rescan();

        expectDecisions(2, 4);
    }

    @Test
    void aReviewThatIsExportedAfterApplyFitsTheUnfixedCheckout() throws Exception {
        acceptTheFirstReadAndRejectTheSecond();
        apply();
        expect(".notice", "Applied 1 fix");
        Path review = exportReview();

        reviewAsColleague(TWICE);
        importReview(review);

        expectDecisions(2, 4);
    }

    @Test
    void modernizeDecisionsHoldAfterGitAppliesThePreparePatchToTheirLines() throws Exception {
        declare(shop, Checkout.BLOCKED.replace("MATERIALIZED VIEW", "LIVE TABLE"))
                .committed();
        serve();
        visit("/review?phase=modernize");
        acceptAllSafe();
        visit("/review");
        acceptAllSafe();

        applyPatchWithGit();

        assertThat(shop.read("a.sql")).contains("SELECT a.id FROM LIVE.a");
        visit("/review?phase=modernize");
        expect("#toolbar", "3 accepted · 0 rejected · 0 open");
    }

    @Test
    void aSecondRepositoryFromTheSameTemplateIsUnreviewed() throws Exception {
        acceptTheFirstReadAndRejectTheSecond();
        declare(beside("twin"), TWICE).committed();
        addFolder("../twin");
        awaitQuiet();

        follow("Review fixes");
        expectDecisions(2, 4);
        follow("Go on to twin (2)");

        expect("h1", "twin");
        expect("#toolbar", "0 accepted · 0 rejected · 2 open");
        expectNo(".comment, .remark");
    }

    @Test
    void anUndoAndADeletedNoteStandAgainstAnOlderFileAndReachTheColleague() throws Exception {
        acceptTheFirstReadAndRejectTheSecond();
        Path first = exportReview();
        reviewAsColleague(TWICE);
        importReview(first);
        Path older = exportReview();

        serve();
        follow("Review fixes");
        press("u");
        page.onceDialog(Dialog::accept);
        page.locator(".comment button").click();
        expectNo(".comment, [data-state=accepted]");
        importReview(older);
        expectOnlyTheRejection();
        Path newer = exportReview();

        reviewAsColleague(TWICE);
        importReview(newer);
        expect(".notice", "takes back 1 decision and 1 comment");
        expectOnlyTheRejection();
    }

    private void expectOnlyTheRejection() {
        expect("#toolbar", "0 accepted · 1 rejected · 1 open");
        expectNo(".comment");
        assertThat(button("Apply…").isDisabled()).isTrue();
    }

    @Test
    void aDisagreementIsMarkedAndFilteredUntilItIsDecidedAgain() throws Exception {
        acceptTheFirstReadAndRejectTheSecond();
        Path review = exportReview();
        reviewAsColleague(TWICE);
        acceptAllSafe();

        importReview(review);
        expect(".notice.warning", "disagrees with this review on 1 fix");
        follow("See the disagreements");

        expect(".card:has(header:has-text('line 4')) .remark", "rejected this fix");
        assertThat(page.locator(".card").count()).isOne();
        press("r");
        expectNo(".remark");
        expect("#toolbar", "1 accepted · 1 rejected");
    }

    @Test
    void aFileThatMatchesNoFindingIsNoSuccess() throws Exception {
        acceptTheFirstReadAndRejectTheSecond();
        Path review = exportReview();
        reviewAsColleague(Checkout.BLOCKED);

        importReview(review);

        expect(".notice.warning", "matches no open source");
        expectNo(".notice.success, .comment");
        expect("#toolbar", "0 accepted · 0 rejected · 1 open");
    }
}
