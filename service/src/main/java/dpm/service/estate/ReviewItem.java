package dpm.service.estate;

import com.google.common.base.Suppliers;
import dpm.analyzer.model.Edit;
import dpm.analyzer.model.Location;
import dpm.analyzer.model.Span;
import dpm.analyzer.model.finding.Finding;
import dpm.analyzer.model.finding.Fix;
import dpm.analyzer.model.finding.Phase;
import dpm.analyzer.model.finding.RuleId;
import dpm.analyzer.model.finding.Severity;
import dpm.service.identity.Anchor;
import dpm.service.identity.FixDigest;
import dpm.service.text.ShortDigest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One thing to review: a fix with all the findings that it serves, or a finding without a fix. */
public final class ReviewItem {
    private static final int SURROUNDING_CHARACTERS = 80;

    private final int position;
    private final List<Finding> findings = new ArrayList<>(1);

    // A page asks these of every item of a scan, and fetching them from the finding each time is most of its work.
    private final String path;
    private final Phase phase;
    private final RuleId rule;
    private final @Nullable Fix fix;
    private final boolean safe;

    private final ScanIndex index;
    private final Supplier<String> byLine = Suppliers.memoize(this::digest);
    private final Supplier<String> signature = Suppliers.memoize(this::sign);
    private volatile long shown;
    private final Supplier<List<String>> editedFiles = Suppliers.memoize(
            () -> edits().map(edit -> edit.span().path()).distinct().toList());
    private final Supplier<FixDigest> fixDigest = Suppliers.memoize(this::digestFix);

    /** The scan's index adds its findings, of which {@code lead} is the first. */
    ReviewItem(int position, Finding lead, ScanIndex index) {
        this.position = position;
        this.path = lead.span().path();
        this.phase = lead.phase();
        this.rule = lead.rule();
        this.fix = lead.fix();
        this.safe = fix != null && fix.isSafe();
        this.index = index;
    }

    public ScanIndex index() {
        return index;
    }

    /** Its place among all items of the scan. */
    public int position() {
        return position;
    }

    public List<Finding> findings() {
        return findings;
    }

    public Finding lead() {
        return findings.get(0);
    }

    public String id() {
        return lead().fingerprint();
    }

    public String path() {
        return path;
    }

    public Phase phase() {
        return phase;
    }

    public RuleId rule() {
        return rule;
    }

    /** Where it is in its file. A Jupyter notebook's physical lines mean nothing to its author. */
    public String place() {
        Location at = lead().location();
        if (at.cell() == null) {
            return "line " + at.line();
        }
        return "cell " + at.cell() + (path().endsWith(".ipynb") ? "" : ", line " + at.line());
    }

    public @Nullable Fix fix() {
        return fix;
    }

    public boolean isSafe() {
        return safe;
    }

    public Severity severity() {
        return findings.stream()
                .map(Finding::severity)
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    public List<String> pipelines() {
        return findings.size() == 1
                ? lead().pipelines()
                : findings.stream()
                        .flatMap(finding -> finding.pipelines().stream())
                        .distinct()
                        .toList();
    }

    public Anchor anchor() {
        return index.anchors().of(lead());
    }

    public FixDigest fixDigest() {
        return fixDigest.get();
    }

    private FixDigest digestFix() {
        return fix == null ? FixDigest.NONE : FixDigest.of(fix, index.scan().sources());
    }

    /**
     * Says which fix on which code a page or a script was shown. A fingerprint alone cannot, as it stays when settings
     * change the fix, and passes to the next equal reference when one is removed.
     */
    public String signature() {
        return signature.get();
    }

    /** Its id and signature in one number, as a confirmation may have to name a hundred thousand. */
    public long shown() {
        if (shown == 0) {
            shown = Long.parseUnsignedLong(ShortDigest.of(List.of(id(), signature())), 16);
        }
        return shown;
    }

    private String sign() {
        return index.anchors().hasTwin(lead())
                ? ShortDigest.of(List.of(lineSignature(), index.anchors().placeAmongTwins(lead())))
                : lineSignature();
    }

    /** Its edits and the text beside them on their lines. Reviews of version 1 hold it, so it is a format. */
    public String lineSignature() {
        return byLine.get();
    }

    /** The files that its fix changes. */
    public Stream<String> editedFiles() {
        return editedPaths().stream();
    }

    public List<String> editedPaths() {
        return editedFiles.get();
    }

    private Stream<Edit> edits() {
        return fix == null ? Stream.empty() : fix.edits().stream().sorted(Comparator.comparing(Edit::span));
    }

    private String digest() {
        List<String> parts = new ArrayList<>(List.of(isSafe() ? "safe" : "unsafe"));
        edits().forEach(edit -> parts.addAll(describe(edit)));
        return ShortDigest.of(parts);
    }

    /** An edit without its position, with some of its line on either side. */
    private List<String> describe(Edit edit) {
        Span span = edit.span();
        String text = index.scan().sources().file(span.path()).text();
        int from = span.start();
        while (from > 0 && span.start() - from < SURROUNDING_CHARACTERS && !isLineEnd(text, from - 1)) {
            from--;
        }
        int to = span.end();
        while (to < text.length() && to - span.end() < SURROUNDING_CHARACTERS && !isLineEnd(text, to)) {
            to++;
        }
        return List.of(
                span.path(),
                text.substring(from, span.start()).stripLeading(),
                withoutCarriageReturns(text.substring(span.start(), span.end())),
                withoutCarriageReturns(edit.replacement()),
                text.substring(span.end(), to).stripTrailing());
    }

    /** Also as JSON writes it: some notebooks hold a whole cell on one line. */
    private static boolean isLineEnd(String text, int offset) {
        char c = text.charAt(offset);
        return c == '\n' || c == '\r' || c == '\uFEFF' || text.startsWith("\\n", offset);
    }

    /** Two checkouts of one review may differ in their line ends. */
    private static String withoutCarriageReturns(String text) {
        return text.replace("\r", "");
    }
}
