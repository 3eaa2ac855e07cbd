package dpm.analyzer.engine;

import dpm.analyzer.model.Name;
import dpm.analyzer.model.fact.DatasetKind;
import dpm.analyzer.model.fact.Definition;
import dpm.analyzer.model.fact.DltImport;
import dpm.analyzer.model.fact.Fact;
import dpm.analyzer.model.fact.Facts;
import dpm.analyzer.model.fact.Gap;
import dpm.analyzer.model.fact.Handover;
import dpm.analyzer.model.fact.ModuleImport;
import dpm.analyzer.model.fact.PipelineOnlyFeature;
import dpm.analyzer.model.fact.Read;
import dpm.analyzer.rules.NameShape;
import dpm.analyzer.settings.Project;
import dpm.analyzer.source.Sources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Groups the files that define datasets, and belong to no declared pipeline, into inferred pipelines. */
final class PipelineInference {
    private final SortedMap<String, Facts> files;
    private final Sources sources;
    private final Predicate<String> isMigrated;
    private final SortedMap<String, List<String>> folders = new TreeMap<>();
    private final Map<String, String> joinedTo = new HashMap<>();

    /**
     * Takes the facts of each candidate.
     *
     * @param isMigrated whether the pipeline of this name is in the default mode, where bare names are its datasets
     */
    PipelineInference(SortedMap<String, Facts> files, Sources sources, Predicate<String> isMigrated) {
        this.sources = sources;
        this.files = files;
        this.isMigrated = isMigrated;
    }

    List<Project.Inferred> pipelines() {
        List<String> definers =
                files.keySet().stream().filter(this::isPipelineSource).toList();
        Set<String> imported = new HashSet<>();
        definers.forEach(path -> imported.addAll(importsOf(path)));
        for (String path : definers) {
            if (!imported.contains(path) || importsItsImporters(path, definers)) {
                folders.computeIfAbsent(ScanInputs.folderOf(path), key -> new ArrayList<>())
                        .add(path);
            }
        }
        addCompanions(imported);
        joinFolders();
        SortedMap<String, List<String>> joined = new TreeMap<>();
        folders.forEach((folder, paths) ->
                joined.computeIfAbsent(leader(folder), key -> new ArrayList<>()).addAll(paths));
        List<Project.Inferred> pipelines = new ArrayList<>();
        joined.forEach((name, paths) ->
                pipelines.add(new Project.Inferred(name, paths.stream().sorted().toList())));
        return pipelines;
    }

    private List<String> importsOf(String path) {
        return facts(path).of(ModuleImport.class).stream()
                .map(ModuleImport::path)
                .filter(module -> !module.equals(path))
                .toList();
    }

    /** Modules that import each other have no entry point, so each stays a source. */
    private boolean importsItsImporters(String path, List<String> definers) {
        List<String> imports = importsOf(path);
        return !imports.isEmpty()
                && definers.stream()
                        .filter(other -> importsOf(other).contains(path))
                        .allMatch(imports::contains);
    }

    private boolean isPipelineSource(String path) {
        Facts facts = facts(path);
        // A file that merely imports a pipeline's module is not that pipeline. One that calls its factory is.
        Set<String> borrowed = new HashSet<>();
        for (String module : importsOf(path)) {
            facts(module).of(Definition.class).stream()
                    .filter(definition -> definition.certainty().isProven())
                    .filter(definition -> !definition.name().isUnknown())
                    .forEach(definition -> borrowed.add(identity(definition)));
        }
        List<Definition> definitions = facts.of(Definition.class).stream()
                .filter(definition -> definition.syntax() != Definition.Syntax.PLAIN)
                .filter(definition -> !borrowed.contains(identity(definition)))
                .toList();
        if (definitions.isEmpty()) {
            boolean usesModule = !facts.of(DltImport.class).isEmpty()
                    || !facts.of(PipelineOnlyFeature.class).isEmpty();
            return (facts.unparsed() > 0 && (usesModule || FilePrefilter.looksLikeSource(sources.file(path))))
                    || callsFramework(path)
                    || facts.of(Read.class).stream()
                            .anyMatch(read -> read.via() == Read.Via.TARGET
                                    && read.at().path().equals(path));
        }
        return !isStandalone(definitions, facts);
    }

    private boolean callsFramework(String path) {
        return facts(path).of(Gap.class).stream().anyMatch(gap -> gap.kind() != Gap.Kind.SYNTAX_ERROR)
                && FilePrefilter.mayCallFramework(sources.file(path));
    }

    private static String identity(Definition definition) {
        return definition.at() + definition.name().name().key();
    }

    private static boolean isStandalone(List<Definition> definitions, Facts facts) {
        if (definitions.stream().anyMatch(definition -> definition.syntax() == Definition.Syntax.SCHEDULED)) {
            return true;
        }
        return definitions.stream()
                        .allMatch(definition -> definition.syntax() != Definition.Syntax.LEGACY
                                && NameShape.literalPeriods(definition.name()) > 0)
                && facts.of(DltImport.class).isEmpty()
                && facts.of(Read.class).stream()
                        .noneMatch(read -> read.name().name().isLive());
    }

    /** Beside a pipeline's sources: files that could not be read, and views that a migrated pipeline reads. */
    private void addCompanions(Set<String> imported) {
        Map<String, Set<String>> wanted = new HashMap<>();
        Set<String> members = new HashSet<>(imported);
        folders.values().forEach(members::addAll);
        for (boolean grew = true; grew; ) {
            grew = false;
            for (Map.Entry<String, Facts> file : files.entrySet()) {
                String folder = ScanInputs.folderOf(file.getKey());
                List<String> group = folders.get(folder);
                if (group == null || members.contains(file.getKey())) {
                    continue;
                }
                Set<String> asked = wanted.computeIfAbsent(folder, key -> asked(group, isMigrated.test(folder)));
                if (isOpaque(file.getKey()) || definesViewOf(file.getValue(), asked)) {
                    group.add(file.getKey());
                    members.add(file.getKey());
                    asked.addAll(asked(List.of(file.getKey()), isMigrated.test(folder)));
                    grew = true;
                }
            }
        }
    }

    private boolean isOpaque(String path) {
        Facts facts = facts(path);
        boolean standalone = facts.of(Definition.class).stream()
                .anyMatch(definition -> definition.syntax() != Definition.Syntax.PLAIN);
        return FilePrefilter.isUnread(sources.file(path))
                || (!standalone && mayStartFramework(facts))
                || (!facts.of(Gap.class).isEmpty() && importsOf(path).stream().anyMatch(this::hasFactory))
                || (facts.unparsed() > 0 && !standalone && FilePrefilter.mayDefine(sources.file(path)))
                || (!facts.of(DltImport.class).isEmpty()
                        && facts.of(Gap.class).stream().anyMatch(gap -> gap.kind() == Gap.Kind.MISSING_SOURCE));
    }

    /** A name that only a {@code %run} could define has a gap to sign off, and no pipeline runs that. */
    private static boolean mayStartFramework(Facts facts) {
        return !facts.of(Handover.class).isEmpty()
                && facts.of(Gap.class).stream()
                        .anyMatch(gap -> gap.kind() == Gap.Kind.MISSING_SOURCE && gap.action() != Gap.Action.SIGN_OFF);
    }

    /** Whether the module defines datasets when it is called, and not by being imported. */
    private boolean hasFactory(String module) {
        return facts(module).of(Definition.class).stream()
                .anyMatch(definition -> !definition.certainty().isProven());
    }

    private static boolean definesViewOf(Facts facts, Set<String> asked) {
        return facts.of(Definition.class).stream()
                .anyMatch(definition -> definition.kind() == DatasetKind.VIEW
                        && asked.contains(definition.name().name().key()));
    }

    private void joinFolders() {
        Map<String, Set<String>> definedIn = new HashMap<>();
        folders.forEach((folder, paths) -> {
            for (String path : paths) {
                for (Definition definition : facts(path).of(Definition.class)) {
                    if (definition.kind() != DatasetKind.FLOW
                            && !definition.name().isUnknown()) {
                        definedIn
                                .computeIfAbsent(key(definition.name().name()), key -> new HashSet<>())
                                .add(folder);
                    }
                }
            }
        });
        for (int before = -1; before != joinedTo.size(); ) {
            before = joinedTo.size();
            folders.forEach((folder, paths) -> joinDefiners(folder, paths, definedIn));
        }
    }

    /** Code for the default mode, as modernizing leaves it, asks for a dataset by its bare name. */
    private void joinDefiners(String folder, List<String> paths, Map<String, Set<String>> definedIn) {
        Set<String> explicit = asked(paths, false);
        boolean modern = isModern(folder);
        for (String name : asked(paths, true)) {
            Set<String> definers = definedIn.getOrDefault(name, Set.of());
            if (definers.size() != 1) {
                continue;
            }
            String own = leader(folder);
            String definer = definers.iterator().next();
            String other = leader(definer);
            if (explicit.contains(name)
                    || isMigrated.test(own)
                    || (modern && (isModern(definer) || (other.compareTo(own) < 0 && isMigrated.test(other))))) {
                join(own, other);
            }
        }
    }

    private boolean isModern(String folder) {
        return folders.getOrDefault(folder, List.of()).stream().noneMatch(this::isLegacyCode);
    }

    private boolean isLegacyCode(String path) {
        return facts(path).of(Definition.class).stream()
                        .anyMatch(definition -> definition.syntax() == Definition.Syntax.LEGACY)
                || facts(path).of(Read.class).stream()
                        .anyMatch(read -> read.name().name().isLive());
    }

    /** The keys of the datasets that these files ask their pipeline for. */
    Set<String> asked(List<String> paths, boolean bareNamesToo) {
        Set<String> names = new HashSet<>();
        for (String path : paths) {
            for (Fact fact : facts(path).all()) {
                if (fact instanceof Read read
                        && read.via().isInGraph()
                        && !read.name().isUnknown()) {
                    Name name = read.name().name();
                    if (read.via() != Read.Via.SPARK || name.isLive() || (bareNamesToo && name.size() == 1)) {
                        names.add(key(name));
                    }
                }
            }
        }
        return names;
    }

    private static String key(Name name) {
        return (name.isLive() ? name.withoutFirst() : name).key();
    }

    private void join(String one, String other) {
        int order = one.compareTo(other);
        if (order != 0) {
            joinedTo.put(order < 0 ? other : one, order < 0 ? one : other);
        }
    }

    private String leader(String folder) {
        String leader = folder;
        for (String next = joinedTo.get(leader); next != null; next = joinedTo.get(leader)) {
            leader = next;
        }
        return leader;
    }

    private Facts facts(String path) {
        return files.getOrDefault(path, Facts.NONE);
    }
}
