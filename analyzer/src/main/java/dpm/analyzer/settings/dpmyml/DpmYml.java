package dpm.analyzer.settings.dpmyml;

import dpm.analyzer.model.InputException;
import dpm.analyzer.model.Mode;
import dpm.analyzer.model.Span;
import dpm.analyzer.settings.Declaration;
import dpm.analyzer.settings.Declaration.Identity;
import dpm.analyzer.settings.Declaration.Leftovers;
import dpm.analyzer.settings.Declaration.Publishing;
import dpm.analyzer.settings.Declaration.Supplement;
import dpm.analyzer.settings.LibraryCollector;
import dpm.analyzer.settings.Origin;
import dpm.analyzer.settings.PipelineSpec;
import dpm.analyzer.settings.ScanOptions;
import dpm.analyzer.settings.SettingsBuilder;
import dpm.analyzer.settings.SourceLocator;
import dpm.analyzer.settings.Spelling;
import dpm.analyzer.settings.UnknownParts;
import dpm.analyzer.settings.YamlReader;
import dpm.analyzer.source.DataNode;
import dpm.analyzer.source.DataNode.Entry;
import dpm.analyzer.source.Glob;
import dpm.analyzer.source.MalformedFileException;
import dpm.analyzer.source.SourceFile;
import dpm.analyzer.source.Sources;
import dpm.analyzer.source.TreePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One {@code dpm.yml}. It speaks for its folder and all below. Anything wrong in it is an {@link InputException}. */
final class DpmYml {
    static final int VERSION = 1;
    static final List<String> NAMES = List.of("dpm.yml", "dpm.yaml");

    /** Stands for a catalog that is not known, as leaving it out means the Hive metastore. */
    static final String UNKNOWN = "?";

    private static final List<String> KEYS = List.of(
            "version", "spark_catalog", "exclude", "ignore", "standalone", "trusted_modules", "traces", "pipelines");
    private static final List<String> PIPELINE_KEYS = List.of(
            "name",
            "sources",
            "catalog",
            "schema",
            "mode",
            "pipeline_id",
            "configuration",
            "spark_catalog",
            "bundle_target",
            "root_path",
            "owner",
            "declared_in");

    private static final Pattern MODULE = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*+(\\.[\\p{L}\\p{N}_]++)*+");

    private final SourceFile file;
    private final String folder;
    private final DataNode root;
    private final @Nullable String sparkCatalog;
    private final List<Glob> excluded;
    private final List<Glob> standalone;
    private final List<DataNode> ignored;
    private final List<String> trustedModules;
    private final List<Glob> traces;

    DpmYml(SourceFile file) {
        this.file = file;
        this.folder = TreePath.parent(file.path());
        this.root = parse();
        String version = text(root, "version");
        if (version != null && !version.equals(String.valueOf(VERSION))) {
            throw error(
                    root.get("version").at(),
                    "version " + version + " is not known to this release, which reads version " + VERSION
                            + ". Upgrade dpm.");
        }
        requireKeys(root, KEYS, "the file");
        this.sparkCatalog = text(root, "spark_catalog");
        this.excluded = globs("exclude");
        this.standalone = globs("standalone");
        this.ignored = texts(root, "ignore");
        this.trustedModules =
                texts(root, "trusted_modules").stream().map(this::module).toList();
        this.traces = globs("traces");
    }

    static boolean isOne(String path) {
        return NAMES.contains(TreePath.name(path));
    }

    @Nullable
    String sparkCatalog() {
        return sparkCatalog;
    }

    List<String> trustedModules() {
        return trustedModules;
    }

    /** A trace that is named without a wildcard is listed even if it is missing, so that its reader can say so. */
    List<String> traces(Sources sources) {
        List<String> paths = new ArrayList<>();
        traces.forEach(glob -> paths.addAll(glob.files(sources)));
        for (DataNode trace : texts(root, "traces")) {
            String path = TreePath.resolve(folder, String.valueOf(trace.text()));
            if (path != null && !Glob.isPattern(path) && sources.files(path).isEmpty()) {
                paths.add(path);
            }
        }
        return paths;
    }

    private String module(DataNode written) {
        String name = String.valueOf(written.text());
        if (!MODULE.matcher(name).matches()) {
            throw error(
                    written.at(),
                    "`" + name + "` is not a module's name. Write it as it is imported, such as"
                            + " `acme.logging`; its submodules are trusted with it.");
        }
        return name;
    }

    boolean excludes(String path) {
        return excluded.stream().anyMatch(glob -> glob.covers(path));
    }

    boolean isStandalone(String path) {
        return standalone.stream().anyMatch(glob -> glob.covers(path));
    }

    boolean ignores(String rule) {
        return ignored.stream().anyMatch(entry -> rule.equals(entry.text()));
    }

    List<Declaration> pipelines(SourceLocator locator) {
        return entries().stream()
                .filter(entry -> !isLink(entry))
                .map(entry -> declare(entry, locator))
                .toList();
    }

    /**
     * Adds what each entry without {@code sources} says to the pipelines that other settings files declare below this
     * folder.
     *
     * @param allRead every settings file below this folder was looked at
     */
    void link(List<Declaration> pipelines, boolean allRead) {
        for (DataNode link : entries().stream().filter(DpmYml::isLink).toList()) {
            requireKeys(link, PIPELINE_KEYS, "a pipeline");
            Supplement supplement = new Supplement(
                    text(link, "pipeline_id"),
                    text(link, "owner"),
                    link.get("mode").isAbsent() ? null : mode(link),
                    new ScanOptions.Supplied(
                            known(link, "catalog"),
                            known(link, "schema"),
                            text(link, "spark_catalog"),
                            PipelineSpec.configuration(configuration(link))));
            String target = text(link, "bundle_target");
            String name = text(link, "name") + (target == null ? "" : "@" + target);
            int[] named = IntStream.range(0, pipelines.size())
                    .filter(i -> isNamed(pipelines.get(i).identity(), name, text(link, "declared_in")))
                    .toArray();
            if (named.length > 1 && supplement.pipelineId() != null) {
                throw error(
                        link.at(),
                        "`" + name + "` names " + named.length + " pipelines or targets, and a"
                                + " `pipeline_id` only one. Add `bundle_target`, or `declared_in` with its bundle's folder.");
            }
            if (named.length == 0 && allRead && supplement.pipelineId() == null) {
                throw error(
                        link.at(),
                        "a pipeline needs `sources`, unless a bundle, Terraform or JSON file declares"
                                + " it, and none declares `" + name + "`.");
            }
            for (int i : named) {
                pipelines.set(i, pipelines.get(i).linked(supplement));
            }
        }
    }

    static boolean isLink(DataNode entry) {
        return !entry.get("name").isAbsent() && entry.entry("sources") == null && entry.entry("root_path") == null;
    }

    private @Nullable String known(DataNode pipeline, String key) {
        return UNKNOWN.equals(text(pipeline, key)) ? null : text(pipeline, key);
    }

    private DataNode configuration(DataNode pipeline) {
        DataNode configuration = pipeline.get("configuration");
        requireMap(configuration, "`configuration`");
        configuration.entries().forEach(entry -> requireSingle(entry.value(), entry.key()));
        return configuration;
    }

    private boolean isNamed(Identity identity, String name, @Nullable String home) {
        return TreePath.isWithin(identity.at().path(), folder)
                && (home == null || identity.home().equals(TreePath.resolve(folder, home)))
                && SettingsBuilder.names(identity.name(), identity.target(), null)
                        .contains(name);
    }

    private List<DataNode> entries() {
        DataNode pipelines = root.get("pipelines");
        if (!pipelines.isAbsent() && !(pipelines instanceof DataNode.Sequence)) {
            throw error(pipelines.at(), "`pipelines` must be a list, each entry beginning with `- name:`.");
        }
        return pipelines.items();
    }

    private Declaration declare(DataNode pipeline, SourceLocator locator) {
        requireKeys(pipeline, PIPELINE_KEYS, "a pipeline");
        String name = text(pipeline, "name");
        if (name == null || pipeline.entry("sources") == null) {
            throw error(pipeline.at(), "a pipeline needs " + (name == null ? "a `name`." : "`sources`."));
        }
        LibraryCollector libraries = new LibraryCollector(locator, Origin.DPM_YML);
        texts(pipeline, "sources").forEach(libraries::addPath);
        DataNode configuration = configuration(pipeline);
        String catalog = text(pipeline, "catalog");
        String schema = text(pipeline, "schema");
        Publishing publishing = new Publishing(
                mode(pipeline),
                UNKNOWN.equals(catalog) ? UnknownParts.of("") : catalog,
                schema == null || schema.equals(UNKNOWN) ? UnknownParts.of("") : schema,
                text(pipeline, "spark_catalog"),
                PipelineSpec.initialCatalogs(configuration));
        List<String> importRoots = texts(pipeline, "root_path").stream()
                .map(path -> TreePath.resolve(folder, String.valueOf(path.text())))
                .filter(Objects::nonNull)
                .toList();
        return new Declaration(
                new Identity(
                        name,
                        text(pipeline, "bundle_target"),
                        Origin.DPM_YML,
                        pipeline.get("name").at(),
                        folder),
                new Supplement(
                        text(pipeline, "pipeline_id"), text(pipeline, "owner"), null, ScanOptions.Supplied.NOTHING),
                publishing,
                PipelineSpec.configuration(configuration),
                new Declaration.Code(libraries.files(), importRoots, List.of()),
                List.copyOf(libraries.gaps()),
                Leftovers.NONE);
    }

    private Mode mode(DataNode pipeline) {
        String mode = Objects.requireNonNullElse(text(pipeline, "mode"), Mode.LEGACY.label());
        for (Mode known : Mode.values()) {
            if (known.label().equalsIgnoreCase(mode)) {
                return known;
            }
        }
        throw error(pipeline.get("mode").at(), "`mode` must be `legacy` or `default`, not `" + mode + "`.");
    }

    private DataNode parse() {
        if (!file.gaps().isEmpty()) {
            throw new InputException(file.path() + ": " + file.gaps().get(0).message());
        }
        try {
            return YamlReader.readStrictly(file.path(), file.text());
        } catch (MalformedFileException e) {
            throw error(e.gap().at(), e.getMessage() + ".");
        }
    }

    private void requireKeys(DataNode map, List<String> known, String what) {
        requireMap(map, what);
        for (Entry entry : map.entries()) {
            if (!known.contains(entry.key())) {
                // In Databricks' own settings, `target` is the schema.
                boolean isTarget = entry.key().equals("target") && known.contains("schema");
                String advice = (isTarget ? Optional.of("schema") : Spelling.nearest(entry.key(), known))
                        .map(nearest -> "Did you mean `" + nearest + "`?")
                        .orElse("The keys here are `" + String.join("`, `", known) + "`.");
                throw error(entry.at(), "unknown key `" + UnknownParts.shown(entry.key()) + "`. " + advice);
            }
        }
    }

    private void requireMap(DataNode map, String what) {
        if (!map.isAbsent() && !(map instanceof DataNode.Mapping)) {
            throw error(map.at(), what + " must be a map of keys and values.");
        }
    }

    private void requireSingle(DataNode value, String key) {
        if (!(value instanceof DataNode.Scalar)) {
            throw error(value.at(), "`" + key + "` must be a single value.");
        }
    }

    private @Nullable String text(DataNode map, String key) {
        requireSingle(map.get(key), key);
        return UnknownParts.text(map.get(key));
    }

    /** A list of texts, or one in its place. */
    private List<DataNode> texts(DataNode map, String key) {
        DataNode value = map.get(key);
        List<DataNode> items = value instanceof DataNode.Sequence || value.isAbsent() ? value.items() : List.of(value);
        for (DataNode item : items) {
            if (item.text() == null || item.text().isEmpty()) {
                throw error(item.at(), "`" + key + "` must be a list of texts, none of them empty.");
            }
        }
        return items;
    }

    private List<Glob> globs(String key) {
        List<Glob> globs = new ArrayList<>();
        texts(root, key).forEach(pattern -> globs.addAll(Glob.in(folder, String.valueOf(pattern.text()))));
        return globs;
    }

    private InputException error(Span at, String problem) {
        return new InputException(file.path() + ":" + file.locate(at).line() + ": " + problem);
    }
}
