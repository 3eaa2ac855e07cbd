package dpm.analyzer.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dpm.analyzer.engine.Projects;
import dpm.analyzer.model.Mode;
import dpm.analyzer.model.fact.Gap;
import dpm.analyzer.source.MemoryTree;
import dpm.analyzer.source.Sources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Settings files for a test. They must give the same result as Windows saves them. */
public final class SettingsFixture {
    public final Map<String, String> conf = new HashMap<>();
    public final Map<String, String> variables = new HashMap<>();
    public final Map<String, String> environment = new HashMap<>();
    public final List<String> migrated = new ArrayList<>();
    public final Map<String, ScanOptions.Supplied> supplied = new HashMap<>();
    public final Map<String, Mode> workspaceModes = new HashMap<>();
    public String catalog;
    public String schema;
    public String sparkCatalog;
    public String target;
    public List<String> paths = List.of("");

    private final Map<String, String> files = new TreeMap<>();

    public static SettingsFixture of(String path, String text) {
        return new SettingsFixture().and(path, text);
    }

    public SettingsFixture and(String path, String text) {
        files.put(path, text);
        return this;
    }

    public SettingsFixture code(String... sources) {
        Stream.of(sources).forEach(path -> files.put(path, ""));
        return this;
    }

    public Sources sources() {
        return new Sources(MemoryTree.ofText(files));
    }

    public String text(String path) {
        return files.get(path);
    }

    public Project read() {
        return read(sources());
    }

    private Project read(Sources sources) {
        return Projects.read(
                sources,
                paths,
                new ScanOptions(
                        new ScanOptions.Supplied(catalog, schema, sparkCatalog, conf),
                        variables,
                        environment,
                        target,
                        migrated,
                        supplied,
                        workspaceModes,
                        List.of()));
    }

    public PipelineSettings only() {
        assertThat(read().pipelines()).hasSize(1);
        return read().pipelines().get(0);
    }

    /** Each pipeline as {@code id mode catalog.schema [sources]}, with {@code hive} or {@code ?} for a missing name. */
    public SettingsFixture declares(String... expected) {
        for (Sources sources : savedForms()) {
            assertThat(read(sources).pipelines())
                    .map(one -> one.id() + " " + one.mode().label() + " "
                            + (one.hiveMetastore() ? "hive" : one.catalog() == null ? "?" : one.catalog()) + "."
                            + (one.schema() == null ? "?" : one.schema()) + " " + one.sources())
                    .containsExactlyInAnyOrder(expected);
        }
        return this;
    }

    /** Each gap of the project and its pipelines, as {@code path:line part of the message}. */
    public SettingsFixture lacks(String... expected) {
        for (Sources sources : savedForms()) {
            Project project = read(sources);
            List<Gap> gaps = Stream.concat(
                            project.gaps().stream(),
                            project.pipelines().stream().flatMap(one -> one.facts().stream()))
                    .filter(Gap.class::isInstance)
                    .map(Gap.class::cast)
                    .distinct()
                    .toList();
            assertThat(gaps).hasSize(expected.length);
            for (int i = 0; i < expected.length; i++) {
                Gap gap = gaps.get(i);
                String[] placeAndText = expected[i].split(" ", 2);
                assertThat(gap.at().path() + ":"
                                + sources.file(gap.at().path()).locate(gap.at()).line())
                        .as(gap.message())
                        .isEqualTo(placeAndText[0]);
                assertThat(gap.message()).contains(placeAndText[1]);
            }
        }
        return this;
    }

    public SettingsFixture lacksNothing() {
        return lacks();
    }

    private List<Sources> savedForms() {
        Map<String, String> windows = new TreeMap<>(files);
        windows.replaceAll((path, text) -> "\uFEFF" + text.replace("\n", "\r\n"));
        return List.of(new Sources(MemoryTree.ofText(files)), new Sources(MemoryTree.ofText(windows)));
    }
}
