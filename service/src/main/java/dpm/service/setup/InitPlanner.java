package dpm.service.setup;

import dpm.analyzer.engine.PipelineResult;
import dpm.analyzer.engine.Projects;
import dpm.analyzer.engine.Scan;
import dpm.analyzer.engine.ScanProgress;
import dpm.analyzer.engine.ScanRequest;
import dpm.analyzer.engine.Scanner;
import dpm.analyzer.report.ShellWord;
import dpm.analyzer.settings.Declaration.Supplement;
import dpm.analyzer.settings.PipelineSettings;
import dpm.analyzer.settings.PipelineSpec;
import dpm.analyzer.settings.Project;
import dpm.analyzer.settings.ScanOptions;
import dpm.analyzer.settings.dpmyml.DpmYmlWriter;
import dpm.analyzer.source.FileChange;
import dpm.analyzer.source.Overlay;
import dpm.analyzer.source.SourceTree;
import dpm.analyzer.source.Sources;
import dpm.analyzer.source.TreePath;
import dpm.migration.workspace.Pipeline;
import dpm.migration.workspace.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out a repository's {@code dpm.yml} from a workspace. It only reads both, and replaces no value of the file but a mode. */
public final class InitPlanner {
    /** A pipeline of the workspace with its declaration, or else with the name for a new entry. */
    private record Placement(SourceMatch match, @Nullable PipelineSettings declared, String name) {}

    private final SourceTree tree;
    private final List<String> paths;
    private final Sources sources;
    private final Project project;
    private final List<PipelineSettings> declared;
    private final List<Placement> placements = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final List<String> unmatched = new ArrayList<>();

    /** The workspace's Spark catalog where it is to be written: for the whole file, or in each entry. */
    private @Nullable String sharedSparkCatalog;

    private final Map<String, String> ownSparkCatalogs = new HashMap<>();

    private InitPlanner(SourceTree tree, List<String> paths) {
        this.tree = tree;
        this.paths = paths;
        this.sources = new Sources(tree);
        this.project = Projects.read(sources, List.of(""), ScanOptions.NONE);
        this.declared = project.pipelines();
    }

    /**
     * Takes all of the workspace's pipelines, or those with these ids.
     *
     * @param sparkCatalog null for the workspace's default catalog
     */
    public static InitPlan plan(
            SourceTree tree,
            List<String> paths,
            Workspace workspace,
            List<String> ids,
            @Nullable String sparkCatalog,
            ScanProgress progress) {
        InitPlanner planner = new InitPlanner(tree, paths);
        MatchedWorkspace read = MatchedWorkspace.read(
                workspace, ids, new SourceMatcher(planner.sources, planner.codeFiles()), progress);
        read.unread().forEach((pipeline, why) -> planner.unmatched.add(pipeline + ": " + why));
        planner.place(read.matches());
        planner.placeSparkCatalog(
                sparkCatalog != null
                        ? sparkCatalog
                        : workspace.settings().defaultCatalog().orElse(null),
                workspace);
        return planner.finish(ids.isEmpty());
    }

    private Set<String> codeFiles() {
        Set<String> files = new TreeSet<>();
        paths.forEach(path -> files.addAll(sources.codeFiles(path)));
        files.removeIf(project.excluded().or(Sources::isArchived));
        declared.stream()
                .flatMap(pipeline -> pipeline.sources().stream())
                .filter(source -> paths.stream().anyMatch(path -> TreePath.isWithin(source, path)))
                .forEach(files::add);
        return files;
    }

    private void place(List<SourceMatch> matches) {
        DeclarationMatcher declarations = new DeclarationMatcher(
                declared, matches.stream().filter(SourceMatch::isOurs).toList());
        Set<String> taken =
                declared.stream().map(PipelineSettings::name).collect(Collectors.toCollection(HashSet::new));
        for (SourceMatch match : matches) {
            Pipeline pipeline = match.pipeline();
            Optional<PipelineSettings> linked = declarations.linkedTo(pipeline);
            List<PipelineSettings> fitting = declarations.bestFor(match);
            if (linked.isPresent()) {
                placements.add(new Placement(match, linked.get(), linked.get().id()));
            } else if (!match.isOurs()) {
                unmatched.add(label(pipeline) + ": " + whyNotOurs(match));
            } else if (fitting.isEmpty() && match.files().stream().noneMatch(sources::isEmbedded)) {
                // An entry would replace a declared pipeline of its name.
                String name = taken.add(pipeline.name()) ? pipeline.name() : label(pipeline);
                placements.add(new Placement(match, null, name));
            } else if (fitting.size() != 1) {
                String names = fitting.stream().map(one -> "`" + one.id() + "`").collect(Collectors.joining(" or "));
                unmatched.add(label(pipeline) + ": it could be " + (names.isEmpty() ? "one of Terraform's" : names)
                        + ". Add its `pipeline_id` to the right one in dpm.yml");
            } else if (declarations.bestFor(fitting.get(0)).equals(List.of(match))) {
                placements.add(
                        new Placement(match, fitting.get(0), fitting.get(0).id()));
            } else {
                unmatched.add(label(pipeline) + ": it is one of several that fit `"
                        + fitting.get(0).id() + "`. Choose it with `dpm init --pipeline " + ShellWord.of(pipeline.id())
                        + "`");
            }
        }
    }

    private static String whyNotOurs(SourceMatch match) {
        if (match.pipeline().libraries().isEmpty()) {
            return "it has no code";
        }
        String first = match.missing().isEmpty()
                ? ""
                : ", such as `/" + match.missing().get(0) + "`";
        return (match.files().isEmpty() ? "none" : "only " + match.files().size()) + " of its sources could be matched"
                + first;
    }

    private InitPlan finish(boolean sawAll) {
        // Which keys make names is known only once the entries are there.
        Sources provisional = new Sources(new Overlay(tree, changes(Map.of())));
        Map<String, Map<String, String>> configuration = new HashMap<>();
        for (PipelineSettings settings :
                Projects.read(provisional, List.of(""), ScanOptions.NONE).pipelines()) {
            placements.stream()
                    .map(placement -> placement.match.pipeline())
                    .filter(pipeline -> pipeline.id().equals(settings.pipelineId()))
                    .forEach(pipeline -> configuration.put(pipeline.id(), namingKeys(pipeline, settings, provisional)));
        }
        List<FileChange> changes = changes(configuration);
        Scan after = Scanner.scan(new ScanRequest.Files(new Overlay(tree, changes), paths, ScanOptions.NONE));
        Set<String> ids =
                placements.stream().map(one -> one.match.pipeline().id()).collect(Collectors.toSet());
        List<String> undeployed = after.pipelines().stream()
                .map(PipelineResult::settings)
                .filter(one -> sawAll && !ids.contains(one.pipelineId()))
                .map(one -> "`" + one.id() + "`" + (one.pipelineId() == null ? "" : ", linked to " + one.pipelineId()))
                .toList();
        placements.forEach(this::noteDifferences);
        return new InitPlan(
                changes, placements.stream().map(InitPlanner::describe).toList(), notes, unmatched, undeployed);
    }

    /** Other pipelines of the repository, such as a bundle's other targets, may run in a workspace with another catalog. */
    private void placeSparkCatalog(@Nullable String found, Workspace workspace) {
        String place = TreePath.child(paths.get(0), "dpm.yml");
        String stated = project.infer()
                .apply(new Project.Inferred(place, List.of(place)))
                .sparkCatalog();
        if (placements.isEmpty() || (stated != null && (found == null || stated.equalsIgnoreCase(found)))) {
            return;
        }
        List<PipelineSettings> others = new ArrayList<>(declared);
        placements.forEach(placement -> others.remove(placement.declared));
        if (found == null) {
            notes.add(
                    "The workspace does not tell its default catalog. Run SELECT current_catalog() in a legacy pipeline,"
                            + " and pass the result as --spark-catalog.");
        } else if (stated == null && others.isEmpty()) {
            sharedSparkCatalog = found;
        } else if (stated == null || others.stream().anyMatch(other -> isElsewhere(other, workspace))) {
            placements.stream()
                    .filter(placement -> lacksSparkCatalog(placement, stated))
                    .forEach(placement ->
                            ownSparkCatalogs.put(placement.match.pipeline().id(), found));
        } else {
            notes.add("dpm.yml keeps `spark_catalog: " + stated + "`. Change it there if `" + found + "` is right.");
        }
    }

    private static boolean isElsewhere(PipelineSettings pipeline, Workspace workspace) {
        String id = pipeline.pipelineId();
        return id != null
                && id.matches("\\w[\\w.-]*")
                && workspace.pipelines().find(id).isEmpty();
    }

    private static boolean lacksSparkCatalog(Placement placement, @Nullable String stated) {
        Pipeline pipeline = placement.match.pipeline();
        PipelineSettings settings = placement.declared;
        return !pipeline.isHiveMetastore()
                && initialCatalogs(pipeline).isEmpty()
                && (settings == null
                        || settings.sparkCatalog() == null
                        || (settings.pipelineId() == null && Objects.equals(settings.sparkCatalog(), stated)));
    }

    /** What the pipeline's own Spark configuration says, which puts its Spark catalog in doubt. */
    private static Map<String, String> initialCatalogs(Pipeline pipeline) {
        Map<String, String> configuration = new TreeMap<>(pipeline.sparkConf());
        configuration.putAll(pipeline.configuration());
        configuration.keySet().retainAll(PipelineSpec.INITIAL_CATALOG_KEYS);
        return configuration;
    }

    private Map<String, String> namingKeys(Pipeline pipeline, PipelineSettings settings, Sources provisional) {
        Map<String, String> candidates = new TreeMap<>(pipeline.configuration());
        NamingKeys all = NamingKeys.among(candidates, provisional, settings);
        Map<String, String> keys = new TreeMap<>(all.writable());
        for (String key : all.all()) {
            String stated = settings.configuration().get(key);
            if (stated != null && !stated.equals(candidates.get(key))) {
                notes.add("`" + settings.id() + "` has another value for `" + key + "` in the workspace than in `"
                        + settings.declaredAt().path() + "`, which was kept.");
            } else if (stated == null && !keys.containsKey(key)) {
                notes.add("`" + key + "` of `" + settings.id()
                        + "` bears on its datasets, and is left out as it may be a secret." + " Pass it with --conf.");
            }
        }
        keys.keySet().removeAll(settings.configuration().keySet());
        return keys;
    }

    private List<FileChange> changes(Map<String, Map<String, String>> configuration) {
        DpmYmlWriter writer = new DpmYmlWriter(sources);
        if (sharedSparkCatalog != null) {
            writer.setSparkCatalog(paths.get(0), sharedSparkCatalog);
        }
        for (Placement placement : placements) {
            SourceMatch match = placement.match;
            Map<String, String> keys =
                    configuration.getOrDefault(match.pipeline().id(), Map.of());
            if (placement.declared == null) {
                // A library that was not found stays on the list, or the pipeline would look complete.
                writer.declare(
                        placement.name,
                        match.entries(),
                        match.missing(),
                        match.importRoots(),
                        allValues(match.pipeline(), keys));
            } else {
                writer.set(placement.declared, lackingValues(match.pipeline(), placement.declared, keys));
            }
        }
        return writer.changes();
    }

    private Supplement allValues(Pipeline pipeline, Map<String, String> namingKeys) {
        Map<String, String> configuration = initialCatalogs(pipeline);
        configuration.putAll(namingKeys);
        return new Supplement(
                pipeline.id(),
                null,
                pipeline.mode(),
                new ScanOptions.Supplied(
                        DeclarationMatcher.catalogOf(pipeline),
                        schemaOf(pipeline),
                        ownSparkCatalogs.get(pipeline.id()),
                        configuration));
    }

    private Supplement lackingValues(Pipeline pipeline, PipelineSettings declared, Map<String, String> namingKeys) {
        return new Supplement(
                pipeline.id(),
                null,
                pipeline.mode() == declared.mode() ? null : pipeline.mode(),
                new ScanOptions.Supplied(
                        declared.catalog() == null && !declared.hiveMetastore()
                                ? DeclarationMatcher.catalogOf(pipeline)
                                : null,
                        declared.schema() == null ? schemaOf(pipeline) : null,
                        ownSparkCatalogs.get(pipeline.id()),
                        namingKeys));
    }

    private static @Nullable String schemaOf(Pipeline pipeline) {
        return pipeline.schema().isEmpty() ? null : pipeline.schema();
    }

    private void noteDifferences(Placement placement) {
        SourceMatch match = placement.match;
        String name = "`" + placement.name + "`";
        match.missing()
                .forEach(path -> notes.add(name + " also runs `/" + path + "`, which no file here was matched to."));
        match.differing().forEach(path -> notes.add("`" + path + "` differs from the code that " + name + " runs."));
        PipelineSettings settings = placement.declared;
        if (settings != null) {
            String file = "`" + settings.declaredAt().path() + "`";
            DeclarationMatcher.disagreements(settings, match.pipeline())
                    .forEach(clause -> notes.add(name + " is not deployed as " + file + " says: " + clause + "."));
            match.files().stream()
                    .filter(path -> !settings.sources().contains(path))
                    .forEach(path -> notes.add(name + " also runs `" + path + "`, which " + file + " does not list."));
        }
    }

    private static String describe(Placement placement) {
        Pipeline pipeline = placement.match.pipeline();
        PipelineSettings declared = placement.declared;
        int files = placement.match.files().size();
        return label(pipeline) + ": "
                + (declared == null
                        ? "declared with " + files + (files == 1 ? " source" : " sources")
                        : "linked to `" + declared.id() + "` of "
                                + declared.declaredAt().path());
    }

    private static String label(Pipeline pipeline) {
        return pipeline.name() + " (" + pipeline.id() + ")";
    }
}
