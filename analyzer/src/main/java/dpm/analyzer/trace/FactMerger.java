package dpm.analyzer.trace;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Sets;
import dpm.analyzer.model.Doubt;
import dpm.analyzer.model.Name;
import dpm.analyzer.model.Span;
import dpm.analyzer.model.WrittenName;
import dpm.analyzer.model.fact.Certainty;
import dpm.analyzer.model.fact.ConfRead;
import dpm.analyzer.model.fact.DateChoice;
import dpm.analyzer.model.fact.Definition;
import dpm.analyzer.model.fact.Fact;
import dpm.analyzer.model.fact.Facts;
import dpm.analyzer.model.fact.Gap;
import dpm.analyzer.model.fact.LiveColumn;
import dpm.analyzer.model.fact.Read;
import dpm.analyzer.model.fact.TempView;
import dpm.analyzer.model.fact.Use;
import dpm.analyzer.source.SourceFile;
import dpm.analyzer.source.Sources;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Joins what a scan found in one Python source with what a trace saw it do. The trace replaces what the scan could not
 * know. All that the scan could name stays, also in a branch that the run did not take.
 */
final class FactMerger {
    private static final Set<String> MODE_KEYS = Set.of("pipelines.target", "pipelines.schema");

    private final TracedFacts trace;
    private final Sources sources;
    private final SourceFile file;
    private final Facts scanned;
    private final boolean ranToTheEnd;
    private final Set<String> missingKeys;
    private final ListMultimap<String, Fact> named = ArrayListMultimap.create();
    private final Set<Fact> replaced = Sets.newIdentityHashSet();
    private final Set<String> declared = new HashSet<>();
    private final Set<String> linesRun = new HashSet<>();
    private final List<Fact> merged = new ArrayList<>();

    private FactMerger(TracedFacts trace, Sources sources, String source, Facts scanned) {
        this.trace = trace;
        this.sources = sources;
        this.file = sources.file(source);
        this.scanned = scanned;
        this.ranToTheEnd = trace.ranToTheEnd();
        this.missingKeys = trace.missingKeys();
    }

    static Facts merge(TracedFacts trace, Sources sources, String source, Facts scanned) {
        return new FactMerger(trace, sources, source, scanned).merge();
    }

    /** In the order of the run, which decides what a temporary view hides. */
    private Facts merge() {
        for (Fact fact : scanned.all()) {
            named.put(FactSignatures.withoutOwner(fact), fact);
        }
        trace.of(file.path()).forEach(this::addTraced);
        scanned.all().stream()
                .filter(fact -> !replaced.contains(fact) && !isSettled(fact))
                .forEach(merged::add);
        if (scanned.all().stream().anyMatch(fact -> isOpen(fact) && isSettled(fact))) {
            Set<String> lines = new HashSet<>();
            scanned.of(DateChoice.class).stream()
                    .filter(choice -> lines.add(line(choice.at())))
                    .forEach(choice -> merged.add(otherDays(choice)));
        }
        return new Facts(merged, scanned.statements(), scanned.unparsed());
    }

    /** Whether only a run says which tables this is about. */
    private static boolean isOpen(Fact fact) {
        WrittenName name = FactSignatures.name(fact);
        return fact instanceof Gap || fact instanceof Use || (name != null && name.doubt() != null);
    }

    private static Gap otherDays(DateChoice choice) {
        return new Gap(
                Gap.Kind.UNRESOLVED_NAME,
                choice.at(),
                "choice by date",
                "The code chooses by the date or time here, and a trace sees only the way that it took when it ran."
                        + " Check the tables that the other ways use, and run `dpm sign-off`.");
    }

    private void addTraced(Fact traced) {
        linesRun.add(line(traced.at()));
        if (traced instanceof Definition) {
            declared.add(FactSignatures.of(traced));
        }
        Fact twin = twinOf(traced);
        if (twin == null) {
            if (!(traced instanceof Gap gap && isGuessedInScan(gap.subject()))) {
                merged.add(traced);
            }
            return;
        }
        boolean sameOwner = FactSignatures.of(twin).equals(FactSignatures.of(traced));
        boolean saysTheSame = sameOwner
                && twin.certainty().isProven()
                && twin.certainty().onlyIn() == traced.certainty().onlyIn();
        Fact chosen = saysTheSame ? twin : writtenAs(twin, traced);
        boolean stillNeeded = !sameOwner && twin.certainty().isProven() && isKnown(FactSignatures.owner(twin));
        if (stillNeeded || replaced.add(twin) || !saysTheSame) {
            merged.add(chosen);
        }
    }

    /** The scan's own fact of the same thing, which knows where the name is written. */
    private @Nullable Fact twinOf(Fact traced) {
        String signature = FactSignatures.of(traced);
        String line = line(traced.at());
        return named.get(FactSignatures.withoutOwner(traced)).stream()
                .filter(fact -> !(fact instanceof Definition && replaced.contains(fact)))
                .filter(fact -> FactSignatures.of(fact).equals(signature)
                        || line(fact.at()).equals(line))
                .min(Comparator.<Fact, Boolean>comparing(
                                fact -> !FactSignatures.of(fact).equals(signature))
                        .thenComparing(fact -> !line(fact.at()).equals(line))
                        .thenComparing(replaced::contains))
                .orElse(null);
    }

    /** The traced fact, pointing at the name in the code. */
    private static Fact writtenAs(Fact twin, Fact traced) {
        Certainty certainty = traced.certainty();
        if (twin instanceof Read written && traced instanceof Read read) {
            return new Read(
                    written.name(),
                    read.via(),
                    read.owner(),
                    read.streaming(),
                    read.use(),
                    read.capturedWithoutLive(),
                    certainty);
        }
        if (twin instanceof Definition written && traced instanceof Definition definition) {
            return new Definition(
                    written.name(), definition.kind(), written.isPrivate(), written.syntax(), written.use(), certainty);
        }
        if (twin instanceof LiveColumn written && traced instanceof LiveColumn column) {
            return new LiveColumn(written.name(), column.owner(), written.binding(), certainty);
        }
        return traced;
    }

    private boolean isGuessedInScan(String key) {
        return scanned.all().stream().map(FactSignatures::name).anyMatch(name -> {
            Doubt doubt = name == null ? null : name.doubt();
            return doubt != null && doubt.guessed() && key.equals(doubt.key());
        });
    }

    /** Whether the run has answered what this fact of the scan leaves open. */
    private boolean isSettled(Fact fact) {
        if (!ranToTheEnd) {
            return false;
        }
        if (fact instanceof ConfRead read) {
            return MODE_KEYS.contains(read.key()) && trace.isSameInBothModes();
        }
        if (fact instanceof Gap gap) {
            return gap.kind() != Gap.Kind.SYNTAX_ERROR
                    && gap.action() != Gap.Action.SIGN_OFF
                    && !missingKeys.contains(gap.argument())
                    && !file.gaps().contains(gap);
        }
        if (fact instanceof Use use) {
            return use.after().toString().contains("${");
        }
        WrittenName name = FactSignatures.name(fact);
        Doubt doubt = name == null ? null : name.doubt();
        if (name != null && doubt != null && !doubt.guessed()) {
            return !missingKeys.contains(doubt.key()) && !isUnvisitedPartialRead(fact, name.name());
        }
        // A view that was never made hides nothing, and a dataset is defined once by whichever branch runs.
        return !fact.certainty().isProven() && (fact instanceof TempView || declared.contains(FactSignatures.of(fact)));
    }

    /** Whatever {@code raw.{x}} comes to when its branch is taken, it has no catalog. */
    private boolean isUnvisitedPartialRead(Fact fact, Name name) {
        return fact instanceof Read read
                && read.via() == Read.Via.SPARK
                && name.size() == 2
                && !name.isLive()
                && !name.parts().get(0).contains("${")
                && !ranAround(read.at());
    }

    /** Python reports a call that spans lines at its first, or at its method's name. */
    private boolean ranAround(Span at) {
        int line = sources.file(at.path()).locate(at).line();
        return linesRun.contains(at.path() + ":" + line) || linesRun.contains(at.path() + ":" + (line - 1));
    }

    private static boolean isKnown(@Nullable Name owner) {
        return owner != null && !owner.plain().contains("${");
    }

    private String line(Span at) {
        return at.path() + ":" + sources.file(at.path()).locate(at).line();
    }
}
