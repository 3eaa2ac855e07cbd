package dpm.service.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Sets;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import dpm.analyzer.model.Edit;
import dpm.analyzer.model.finding.Finding;
import dpm.analyzer.source.Language;
import dpm.analyzer.source.SourceFile;
import dpm.service.identity.CodeOutline.Level;
import dpm.service.identity.CodeOutline.Range;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * The anchors of one file's findings. Landmarks are taken from the text with every offered fix made, which reads the
 * same whichever of them have been applied. The statement as it is written gives one more, for when the fixes change.
 */
final class FileAnchors {
    /** A finding while its landmarks are collected. */
    private static final class Site {
        final Finding finding;
        final Set<Landmark> landmarks = new LinkedHashSet<>();
        long statement;
        int lineFrom;
        int lineTo;
        boolean hasTwin;
        String place = "";

        Site(Finding finding) {
            this.finding = finding;
        }
    }

    private record Mark(String rule, Landmark landmark) {}

    /** Hashes, sorted. A scan may keep those of ten thousand files. */
    private long[] uniqueRanges = {};

    private long[] repeatedRanges = {};
    private final Set<String> statements = new HashSet<>();
    private final Map<String, String> twins = new HashMap<>();
    private final Map<String, Anchor> anchors = new HashMap<>();
    private final ListMultimap<Mark, Finding> marked = ArrayListMultimap.create();
    private final ListMultimap<List<String>, Finding> alike = ArrayListMultimap.create();

    FileAnchors(SourceFile file, List<Finding> findings, List<Edit> edits) {
        List<Site> sites = findings.stream().map(Site::new).toList();
        List<Passage> passages = Passage.of(file);
        boolean python = file.language() == Language.PYTHON;
        survey(new FixedText(passages, List.of()), python, sites, true);
        survey(new FixedText(passages, edits), python, sites, false);
        for (Site site : sites) {
            site.landmarks.forEach(
                    one -> marked.put(new Mark(site.finding.rule().label(), one), site.finding));
        }
        sites.forEach(site -> keep(site, passages));
    }

    private void survey(FixedText text, boolean python, List<Site> sites, boolean asWritten) {
        CodeWords words = new CodeWords(text.texts(), python);
        NavigableMap<Integer, List<Site>> byWord = new TreeMap<>();
        for (Site site : sites) {
            int word = words.indexAt(text.offset(site.finding.span()));
            byWord.computeIfAbsent(word, unused -> new ArrayList<>(1)).add(site);
            site.lineFrom = word;
            site.lineTo = word;
        }
        List<Range> ranges = CodeOutline.of(words, asWritten);
        long[] hashes = ranges.stream().mapToLong(range -> hash(words, range)).toArray();
        Map<Long, Range> first = new HashMap<>(2 * ranges.size());
        Set<Long> repeated = new HashSet<>();
        for (int i = 0; i < ranges.size(); i++) {
            Range range = ranges.get(i);
            if (first.computeIfAbsent(hashes[i], unused -> range).from() != range.from()) {
                repeated.add(hashes[i]);
            }
            if (i == 0 || range.name() != ranges.get(i - 1).name()) {
                statements.add(hex(range.name()));
            }
        }
        // Lines come last in their statement, and no range counts that holds less than the line.
        for (int i = ranges.size() - 1; i >= 0; i--) {
            mark(ranges.get(i), hashes[i], !repeated.contains(hashes[i]), byWord);
        }
        uniqueRanges = sorted(uniqueRanges, Sets.difference(first.keySet(), repeated));
        repeatedRanges = sorted(repeatedRanges, repeated);
        if (asWritten) {
            long whole = words.hash(0, words.size());
            byWord.forEach((word, here) -> here.forEach(
                    site -> site.landmarks.add(new Landmark(true, whole ^ hash(site.finding.fingerprint()), word))));
        }
    }

    private static long[] sorted(long[] earlier, Set<Long> more) {
        long[] all = Longs.concat(earlier, Longs.toArray(more));
        Arrays.sort(all);
        return all;
    }

    private void mark(Range range, long hash, boolean unique, NavigableMap<Integer, List<Site>> byWord) {
        boolean firm = range.level() == Level.STATEMENT || range.level() == Level.BRANCH;
        byWord.subMap(range.from(), range.to()).forEach((word, sites) -> {
            for (Site site : sites) {
                site.statement = range.name();
                if (range.level() == Level.LINE) {
                    site.lineFrom = range.from();
                    site.lineTo = range.to();
                    site.hasTwin = !unique;
                } else if (range.level() == Level.STATEMENT) {
                    site.place = hex(hash) + "." + (word - range.from());
                }
                if (unique && range.from() <= site.lineFrom && site.lineTo <= range.to()) {
                    site.landmarks.add(new Landmark(firm, hash, word - range.from()));
                }
            }
        });
    }

    private void keep(Site site, List<Passage> passages) {
        Finding finding = site.finding;
        String rule = finding.rule().label();
        Anchor anchor = new Anchor(
                finding.span().path(),
                finding.location().line(),
                rule,
                finding.fingerprint(),
                subject(finding, passages),
                hex(site.statement),
                site.landmarks.stream()
                        .filter(one -> marked.get(new Mark(rule, one)).size() == 1)
                        .toList());
        anchors.put(finding.fingerprint(), anchor);
        alike.put(List.of(rule, anchor.subject()), finding);
        if (site.hasTwin) {
            twins.put(finding.fingerprint(), site.place);
        }
    }

    private static String subject(Finding finding, List<Passage> passages) {
        String code = passages.stream()
                .filter(passage -> passage.holds(finding.span()))
                .map(passage -> passage.text()
                        .substring(
                                passage.offset(finding.span().start()),
                                passage.offset(finding.span().end())))
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse(finding.reference());
        CodeWords words = new CodeWords(List.of(code), false);
        return hex(words.hash(0, words.size()));
    }

    private static long hash(CodeWords words, Range range) {
        return Hashing.farmHashFingerprint64()
                .newHasher()
                .putString(range.level().name(), UTF_8)
                .putLong(range.name())
                .putLong(words.hash(range.from(), range.to()))
                .hash()
                .asLong();
    }

    private static long hash(String text) {
        return Hashing.farmHashFingerprint64().hashString(text, UTF_8).asLong();
    }

    private static String hex(long hash) {
        return HexFormat.of().toHexDigits(hash);
    }

    Anchor anchor(Finding finding) {
        return anchors.getOrDefault(finding.fingerprint(), Anchor.byFingerprint(finding.fingerprint()));
    }

    boolean hasTwin(Finding finding) {
        return twins.containsKey(finding.fingerprint());
    }

    String placeAmongTwins(Finding finding) {
        return twins.getOrDefault(finding.fingerprint(), "");
    }

    /** The findings that the anchor's landmarks lead to. */
    List<Finding> at(Anchor anchor) {
        Map<String, Finding> found = new HashMap<>(2);
        for (Landmark landmark : anchor.landmarks()) {
            Mark mark = new Mark(anchor.rule(), landmark);
            if (marked.containsKey(mark)) {
                marked.get(mark).forEach(finding -> found.put(finding.fingerprint(), finding));
            }
        }
        return List.copyOf(found.values());
    }

    /** Whether the landmark's range is here, once. */
    boolean holds(Landmark landmark) {
        return Arrays.binarySearch(uniqueRanges, landmark.range()) >= 0;
    }

    boolean repeats(Landmark landmark) {
        return Arrays.binarySearch(repeatedRanges, landmark.range()) >= 0;
    }

    /** The findings on equal code in the anchor's statement, or in any if that statement is gone. */
    List<Finding> like(Anchor anchor) {
        boolean anywhere = !statements.contains(anchor.statement());
        return alike.get(List.of(anchor.rule(), anchor.subject())).stream()
                .filter(finding -> anywhere || anchor(finding).statement().equals(anchor.statement()))
                .toList();
    }
}
