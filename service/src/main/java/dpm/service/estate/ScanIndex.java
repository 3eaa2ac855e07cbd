package dpm.service.estate;

import com.google.common.base.Suppliers;
import dpm.analyzer.engine.PipelineResult;
import dpm.analyzer.engine.Scan;
import dpm.analyzer.engine.ScanRequest;
import dpm.analyzer.model.Mode;
import dpm.analyzer.model.fact.Gap;
import dpm.analyzer.model.finding.Finding;
import dpm.analyzer.model.finding.Fix;
import dpm.analyzer.model.finding.Phase;
import dpm.service.identity.ScanAnchors;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A scan, arranged once for the questions that pages ask. */
public final class ScanIndex {
    private final Scan scan;
    private final String version = UUID.randomUUID().toString();
    private final Instant madeAt = Instant.now();
    private final List<ReviewItem> items = new ArrayList<>();
    private final Map<Phase, List<ReviewItem>> byPhase = new ConcurrentHashMap<>();
    private final Map<String, ReviewItem> byFingerprint = new HashMap<>();
    private final Map<String, PipelineRow> pipelines = new LinkedHashMap<>();
    private final Set<String> files = new HashSet<>();
    private final List<FindingsOfRule> rules;
    private final SourceLocation location;
    private final ScanAnchors anchors;
    private final Supplier<List<String>> unreadable = Suppliers.memoize(this::findUnreadable);
    private final BitSet legacy = new BitSet();
    private final Set<String> newFiles = new HashSet<>();

    /** {@code previous} is the scan of the same source before this one. */
    public ScanIndex(Scan scan, SourceLocation location, @Nullable ScanIndex previous) {
        this.scan = scan;
        this.location = location;
        this.anchors = new ScanAnchors(scan);
        this.rules = FindingsOfRule.of(scan.findings().stream());
        groupByFix();
        Map<String, List<ReviewItem>> byPipeline = new HashMap<>();
        for (ReviewItem item : items) {
            for (String pipeline : item.pipelines()) {
                byPipeline.computeIfAbsent(pipeline, id -> new ArrayList<>()).add(item);
            }
        }
        for (PipelineResult result : scan.pipelines()) {
            String id = result.settings().id();
            pipelines.put(id, PipelineRow.of(result, byPipeline.getOrDefault(id, List.of())));
            files.addAll(result.files());
            if (result.settings().mode() == Mode.LEGACY) {
                byPipeline.getOrDefault(id, List.of()).forEach(item -> legacy.set(item.position()));
            }
        }
        if (previous != null) {
            files.stream().filter(path -> !previous.knows(path)).forEach(newFiles::add);
        }
    }

    private void groupByFix() {
        Map<Fix, ReviewItem> byFix = new HashMap<>();
        List<Finding> inOrder = new ArrayList<>(scan.findings());
        inOrder.sort(Comparator.comparing(Finding::span));
        for (Finding finding : inOrder) {
            Fix fix = finding.fix();
            ReviewItem item = fix == null ? newItem(finding) : byFix.computeIfAbsent(fix, key -> newItem(finding));
            item.findings().add(finding);
            byFingerprint.put(finding.fingerprint(), item);
            files.add(finding.span().path());
        }
        byFix.keySet()
                .forEach(
                        fix -> fix.edits().forEach(edit -> files.add(edit.span().path())));
    }

    private ReviewItem newItem(Finding lead) {
        ReviewItem item = new ReviewItem(items.size(), lead, this);
        items.add(item);
        return item;
    }

    public Scan scan() {
        return scan;
    }

    public SourceLocation location() {
        return location;
    }

    public ScanAnchors anchors() {
        return anchors;
    }

    /** Those that it {@link #knows} and the scan before it did not. */
    public Set<String> newFiles() {
        return newFiles;
    }

    /** Differs from scan to scan, so that a form can say which one it showed. */
    public String version() {
        return version;
    }

    public Instant madeAt() {
        return madeAt;
    }

    /** By file and position. */
    public List<ReviewItem> items() {
        return items;
    }

    public List<ReviewItem> items(Phase phase) {
        return byPhase.computeIfAbsent(
                phase,
                unused -> items.stream().filter(item -> item.phase() == phase).toList());
    }

    /** Whether one of the item's pipelines is still in the legacy mode. */
    public boolean isLegacy(ReviewItem item) {
        return legacy.get(item.position());
    }

    public Optional<ReviewItem> item(String fingerprint) {
        return Optional.ofNullable(byFingerprint.get(fingerprint));
    }

    public List<PipelineRow> pipelines() {
        return List.copyOf(pipelines.values());
    }

    public Optional<PipelineRow> pipeline(String id) {
        return Optional.ofNullable(pipelines.get(id));
    }

    public List<FindingsOfRule> rules() {
        return rules;
    }

    /** Whether this is a pipeline's source, or a file that a finding or a fix is about. */
    public boolean knows(String path) {
        return files.contains(path);
    }

    /** Why files could not be read, which may be why no pipeline was found. */
    public List<String> unreadable() {
        return unreadable.get();
    }

    private List<String> findUnreadable() {
        if (!(scan.request() instanceof ScanRequest.Files request)) {
            return List.of();
        }
        return request.paths().stream()
                .flatMap(path -> scan.sources().codeFiles(path).stream())
                .flatMap(path -> scan.sources().file(path).gaps().stream())
                .map(Gap::message)
                .toList();
    }
}
