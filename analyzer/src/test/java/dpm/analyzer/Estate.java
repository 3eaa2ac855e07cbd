package dpm.analyzer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dpm.analyzer.engine.PipelineResult;
import dpm.analyzer.engine.Scan;
import dpm.analyzer.engine.ScanRequest;
import dpm.analyzer.engine.Scanner;
import dpm.analyzer.engine.fix.FixPlan;
import dpm.analyzer.engine.fix.Fixer;
import dpm.analyzer.model.finding.Finding;
import dpm.analyzer.model.finding.Phase;
import dpm.analyzer.model.finding.Severity;
import dpm.analyzer.model.finding.Verdict;
import dpm.analyzer.settings.ScanOptions;
import dpm.analyzer.source.MemoryTree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Files for a test, scanned as the pipeline {@code main.sales} with the Spark catalog {@code hive_metastore} unless the
 * test says otherwise. Every fix is also tried on the files as Windows saves them, and must settle in one run.
 */
public final class Estate {
    private static final List<UnaryOperator<String>> SAVED_AS =
            List.of(text -> text, text -> "\uFEFF" + text.replace("\n", "\r\n"));

    private final Map<String, String> files = new TreeMap<>();
    private final Map<String, String> conf = new HashMap<>();
    private String catalog = "main";
    private String schema = "sales";
    private String sparkCatalog = "hive_metastore";
    private List<String> migrated = List.of();
    private String target;
    private List<String> paths = List.of("");

    public static Estate of(String path, String text) {
        return new Estate().and(path, text);
    }

    public static Estate sql(String text) {
        return of("a.sql", text);
    }

    public static Estate python(String text) {
        return of("a.py", text);
    }

    public Estate and(String path, String text) {
        files.put(path, text);
        return this;
    }

    public Estate settings(String newCatalog, String newSchema, String newSparkCatalog) {
        catalog = newCatalog;
        schema = newSchema;
        sparkCatalog = newSparkCatalog;
        return this;
    }

    public Estate conf(String key, String value) {
        conf.put(key, value);
        return this;
    }

    /** Without names, every pipeline. */
    public Estate migrated(String... names) {
        migrated = names.length == 0 ? List.of("") : List.of(names);
        return this;
    }

    public Estate target(String name) {
        target = name;
        return this;
    }

    public Estate only(String... scanned) {
        paths = List.of(scanned);
        return this;
    }

    public Scan scan() {
        return scan(files);
    }

    private Scan scan(Map<String, String> texts) {
        ScanOptions options = ScanOptions.of(new ScanOptions.Supplied(catalog, schema, sparkCatalog, conf))
                .withSelection(target, migrated);
        return Scanner.scan(new ScanRequest.Files(MemoryTree.ofText(texts), paths, options));
    }

    /** Exactly these errors and warnings, each as {@code rule severity path:line}. */
    public Estate finds(String... expected) {
        assertThat(scan().findings())
                .filteredOn(finding -> finding.severity() != Severity.INFO)
                .map(finding -> finding.rule().label() + " "
                        + finding.severity().label() + " " + finding.span().path() + ":"
                        + finding.location().line())
                .containsExactlyInAnyOrder(expected);
        return this;
    }

    public Estate findsNothing() {
        return finds();
    }

    public Estate is(Verdict... verdicts) {
        assertThat(scan().pipelines()).map(PipelineResult::verdict).containsExactly(verdicts);
        return this;
    }

    public Estate says(String rule, String... parts) {
        assertThat(finding(rule).message()).contains(parts);
        return this;
    }

    /** The first finding of a rule. */
    public Finding finding(String rule) {
        return scan().findings().stream()
                .filter(finding -> finding.rule().label().equals(rule))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no finding of " + rule));
    }

    public Estate hasNoFix(String rule) {
        assertThat(finding(rule).fix()).isNull();
        return this;
    }

    public Estate hasUnsafeFix(String rule, String reason) {
        assertThat(finding(rule).fix()).isNotNull().satisfies(fix -> {
            assertThat(fix.isSafe()).isFalse();
            assertThat(fix.description()).contains(reason);
        });
        return this;
    }

    /** The safe prepare fixes give these texts, in the order of the paths. */
    public Estate prepares(String... expected) {
        return fixes(
                finding -> finding.phase() == Phase.PREPARE && finding.fix().isSafe(), expected);
    }

    public Estate modernizes(String... expected) {
        return fixes(
                finding -> finding.phase() == Phase.MODERNIZE && finding.fix().isSafe(), expected);
    }

    public Estate fixes(Predicate<Finding> wanted, String... expected) {
        for (UnaryOperator<String> savedAs : SAVED_AS) {
            Map<String, String> saved = new TreeMap<>(files);
            saved.replaceAll((path, text) -> savedAs.apply(text));
            Scan scan = scan(saved);
            FixPlan plan = Fixer.settle(scan, wanted, true);
            assertThat(plan.refused()).isEmpty();
            assertThat(plan.changes())
                    .allSatisfy(change -> assertThat(change.before()).isEqualTo(read(scan, change.path())));
            assertThat(plan.changes().stream().map(change -> change.after()))
                    .containsExactlyElementsOf(
                            List.of(expected).stream().map(savedAs).toList());
            plan.changes().forEach(change -> saved.put(change.path(), change.after()));
            assertThat(Fixer.settle(scan(saved), wanted, true).changes()).isEmpty();
        }
        return this;
    }

    private static String read(Scan scan, String path) {
        try {
            return new String(scan.request().tree().read(path), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
