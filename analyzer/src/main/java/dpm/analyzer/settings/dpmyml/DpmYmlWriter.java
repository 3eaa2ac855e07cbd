package dpm.analyzer.settings.dpmyml;

import com.google.common.collect.Lists;
import dpm.analyzer.model.Span;
import dpm.analyzer.settings.Declaration.Supplement;
import dpm.analyzer.settings.Origin;
import dpm.analyzer.settings.PipelineSettings;
import dpm.analyzer.source.DataNode;
import dpm.analyzer.source.FileChange;
import dpm.analyzer.source.Sources;
import dpm.analyzer.source.TreePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out the changes to a tree's {@code dpm.yml} files that state some settings. It writes nothing. A method throws
 * {@link InputException} if an entry cannot be changed in place.
 */
public final class DpmYmlWriter {
    private static final String PIPELINES = "pipelines";
    private static final String TRUSTED = "trusted_modules";
    private static final String NEW_FILE =
            "# Settings for DPM Assistant. Paths are relative to this file.\nversion: " + DpmYml.VERSION + "\n";

    private final Sources sources;
    private final Map<String, YamlEditor> editors = new TreeMap<>();
    private final Map<String, List<Map<String, Object>>> newEntries = new HashMap<>();

    /** Takes the files of a scan, which has found every {@code dpm.yml} to be valid. */
    public DpmYmlWriter(Sources sources) {
        this.sources = sources;
    }

    /**
     * States values for a pipeline of the scan. Its entry is changed if it has one. Else an inferred pipeline is declared,
     * and any other is linked, so that its own settings file stays in force.
     */
    public void set(PipelineSettings pipeline, Supplement values) {
        String declaredIn = pipeline.declaredAt().path();
        if (pipeline.origin() == Origin.DPM_YML) {
            change(declaredIn, entryAt(pipeline.declaredAt()), values);
        } else if (pipeline.origin() == Origin.INFERRED) {
            // An entry would replace a declared pipeline of its name.
            String name = pipeline.qualifier() == null ? pipeline.name() : pipeline.name() + " (inferred)";
            declare(name, pipeline.sources(), List.of(), List.of(), values);
        } else if (!keys(values).isEmpty()) {
            link(pipeline, values);
        }
    }

    /** Adds a pipeline that no settings file declares. Paths are from the tree's root; missing ones are written as they are. */
    public void declare(
            String name, List<String> files, List<String> missing, List<String> importRoots, Supplement values) {
        String file =
                fileFor(Stream.concat(files.stream(), importRoots.stream()).toList());
        Map<String, Object> entry = new LinkedHashMap<>();
        entry.put("name", name);
        entry.put(
                "sources",
                Stream.concat(relative(file, files).stream(), missing.stream()).toList());
        if (!importRoots.isEmpty()) {
            entry.put("root_path", relative(file, importRoots));
        }
        entry.put("catalog", DpmYml.UNKNOWN);
        entry.putAll(keys(values));
        add(file, entry);
    }

    /** States the Spark catalog of all pipelines at or below this path. */
    public void setSparkCatalog(String path, String catalog) {
        editor(fileFor(List.of(path))).put(List.of(), "spark_catalog", catalog);
    }

    /** In the nearest file that speaks for the pipeline and may be written, or else in a new one as far out as may be. */
    public void trust(PipelineSettings pipeline, String module, Predicate<String> writable) {
        Stream<String> newFiles = Lists.reverse(
                        TreePath.upFrom(TreePath.parent(pipeline.declaredAt().path())))
                .stream()
                .filter(folder -> filesIn(folder).findAny().isEmpty())
                .map(folder -> TreePath.child(folder, DpmYml.NAMES.get(0)));
        String file = Stream.concat(filesAbove(pipeline), newFiles)
                .filter(writable)
                .findFirst()
                .orElseGet(() -> fileFor(List.of(pipeline.declaredAt().path())));
        editor(file).append(TRUSTED, List.of(module));
    }

    /** In every file that speaks for the pipeline. */
    public void distrust(PipelineSettings pipeline, String module) {
        filesAbove(pipeline).forEach(file -> editor(file).remove(TRUSTED, module));
    }

    /** None if the files say all of it already. */
    public List<FileChange> changes() {
        newEntries.forEach((file, entries) -> editor(file).append(PIPELINES, entries));
        newEntries.clear();
        List<FileChange> changes = new ArrayList<>();
        editors.forEach((file, editor) -> {
            if (!sources.tree().exists(file)) {
                changes.add(FileChange.creating(file, editor.text()));
            } else if (!editor.text().equals(sources.file(file).text())) {
                changes.add(new FileChange(file, sources.file(file).text(), editor.text()));
            }
        });
        return changes;
    }

    private void link(PipelineSettings pipeline, Supplement values) {
        String declaredIn = pipeline.declaredAt().path();
        // A later link beats an earlier one, and an inner file is the later.
        String file = fileFor(List.of(declaredIn));
        Map<String, Object> entry = new LinkedHashMap<>();
        entry.put("name", pipeline.name());
        put(entry, "bundle_target", pipeline.target());
        if (pipeline.qualifier() != null) {
            String home = pipeline.qualifier().replaceFirst("#\\d+$", "");
            entry.put(
                    "declared_in",
                    relative(file, List.of(home.equals(".") ? "" : home)).get(0));
        }
        List<DataNode> entries = editor(file).at(List.of(PIPELINES)).items();
        for (int i = entries.size() - 1; i >= 0; i--) {
            DataNode other = entries.get(i);
            boolean same = Stream.of("name", "bundle_target", "declared_in")
                    .allMatch(key -> Objects.equals(other.get(key).text(), entry.get(key)));
            if (same && DpmYml.isLink(other)) {
                change(file, i, values);
                return;
            }
        }
        entry.putAll(keys(values));
        add(file, entry);
    }

    private void change(String file, int index, Supplement values) {
        YamlEditor editor = editor(file);
        List<Object> configuration = List.of(PIPELINES, index, "configuration");
        keys(values).forEach((key, value) -> {
            if (value instanceof Map && !editor.at(configuration).entries().isEmpty()) {
                values.values().conf().forEach((name, text) -> editor.put(configuration, name, text));
            } else {
                editor.put(List.of(PIPELINES, index), key, value);
            }
        });
    }

    private int entryAt(Span name) {
        List<DataNode> entries = new YamlEditor(
                        name.path(), sources.file(name.path()).text())
                .at(List.of(PIPELINES))
                .items();
        return IntStream.range(0, entries.size())
                .filter(i -> entries.get(i).get("name").at().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private void add(String file, Map<String, Object> entry) {
        newEntries.computeIfAbsent(file, unused -> new ArrayList<>()).add(entry);
    }

    private static Map<String, Object> keys(Supplement stated) {
        Map<String, Object> keys = new LinkedHashMap<>();
        put(keys, "catalog", stated.values().catalog());
        put(keys, "schema", stated.values().schema());
        put(keys, "spark_catalog", stated.values().sparkCatalog());
        put(keys, "mode", stated.mode() == null ? null : stated.mode().label());
        put(keys, "pipeline_id", stated.pipelineId());
        put(keys, "owner", stated.owner());
        put(
                keys,
                "configuration",
                stated.values().conf().isEmpty()
                        ? null
                        : new TreeMap<>(stated.values().conf()));
        return keys;
    }

    /** The nearest {@code dpm.yml} above all of these paths, or else a new one in the root. */
    private String fileFor(List<String> paths) {
        return TreePath.upFrom(paths.isEmpty() ? "" : paths.get(0)).stream()
                .filter(folder -> paths.stream().allMatch(path -> TreePath.isWithin(path, folder)))
                .flatMap(this::filesIn)
                .findFirst()
                .orElse(DpmYml.NAMES.get(0));
    }

    private Stream<String> filesAbove(PipelineSettings pipeline) {
        return TreePath.upFrom(TreePath.parent(pipeline.declaredAt().path())).stream()
                .flatMap(this::filesIn);
    }

    private Stream<String> filesIn(String folder) {
        return DpmYml.NAMES.stream().map(name -> TreePath.child(folder, name)).filter(sources.tree()::exists);
    }

    private static List<String> relative(String file, List<String> paths) {
        String folder = TreePath.parent(file);
        return paths.stream()
                .map(path -> path.equals(folder) ? "." : folder.isEmpty() ? path : path.substring(folder.length() + 1))
                .toList();
    }

    private YamlEditor editor(String file) {
        return editors.computeIfAbsent(
                file,
                unused -> new YamlEditor(
                        file, sources.tree().exists(file) ? sources.file(file).text() : NEW_FILE));
    }

    private static void put(Map<String, Object> keys, String key, @Nullable Object value) {
        if (value != null) {
            keys.put(key, value);
        }
    }
}
