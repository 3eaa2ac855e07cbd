package dpm.migration.deployed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dpm.analyzer.model.Gap;
import dpm.analyzer.model.Span;
import dpm.migration.workspace.Pipeline;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what a pipeline's {@code libraries} name in the workspace, with a gap for each that is not to be had. */
final class Libraries {
    private static final int REQUESTS_AT_ONCE = 8;
    private static final int DEEPEST = 40;
    private static final Pattern EDITABLE_INSTALL = Pattern.compile("(?:-e|--editable)[ =]+(/.+)");
    private static final Pattern GLOB_TOKEN = Pattern.compile("\\*\\*/|\\*\\*|\\*|\\?|[^*?]+");

    private final Pipeline pipeline;
    private final WorkspaceFiles files;
    private final String settingsPath;
    private final String settingsText;
    private final Set<String> sources = new LinkedHashSet<>();
    private final List<Gap> gaps = new ArrayList<>();

    private record Found(List<WorkspaceObject> objects, List<Gap> gaps) {
        Found() {
            this(new ArrayList<>(), new ArrayList<>());
        }
    }

    Libraries(Pipeline pipeline, WorkspaceFiles files) {
        this.pipeline = pipeline;
        this.files = files;
        // Findings about the settings need a place. The configuration stays out of it: it may hold secrets.
        settingsPath = "pipeline-" + pipeline.id() + ".json";
        ObjectNode shown = pipeline.editable().retain("name", "catalog", "target", "schema", "root_path", "libraries");
        settingsText = shown.toPrettyString().replace("\r\n", "\n") + "\n";
    }

    /** Fetches the sources ahead of the scan, whose threads are too few to wait for requests. */
    WorkspaceTree fetch() {
        List<String> prefixed = folders()
                .filter(folder -> (folder + "/").startsWith("/Workspace/"))
                .map(WorkspaceObject::inTree)
                .toList();
        WorkspaceTree tree = new WorkspaceTree(files, prefixed, settingsPath, settingsText);
        for (Found found : Concurrently.map(entries(), REQUESTS_AT_ONCE, this::find)) {
            found.objects().forEach(object -> sources.add(tree.add(object)));
            gaps.addAll(found.gaps());
        }
        if (entries().isEmpty()) {
            String why = pipeline.isManagedIngestion()
                    ? "This is a managed ingestion pipeline, which has no code to analyse."
                    : "The pipeline lists no libraries.";
            gaps.add(new Gap(Gap.Kind.MISSING_SOURCE, declaredAt(), "libraries", why));
        }
        Concurrently.map(sources(), REQUESTS_AT_ONCE, tree::fetch);
        tree.rethrowFailure();
        return tree;
    }

    List<String> sources() {
        return List.copyOf(sources);
    }

    List<Gap> gaps() {
        return gaps;
    }

    List<String> roots() {
        return rootFolders().map(WorkspaceObject::inTree).distinct().toList();
    }

    Span declaredAt() {
        return place(pipeline.name());
    }

    Gap closed(String folder) {
        return new Gap(
                Gap.Kind.MISSING_SOURCE,
                declaredAt(),
                "/" + folder,
                "Modules imported from `/" + folder + "` were not analysed: permission to look into it is denied.");
    }

    /** Whether the settings alone allow that the pipeline runs or imports this file. It sends no request. */
    boolean mayReach(String treePath) {
        return folders().anyMatch(folder -> WorkspaceTree.isAtOrBelow(treePath, WorkspaceObject.inTree(folder)));
    }

    private List<JsonNode> entries() {
        return pipeline.spec().path("libraries").valueStream().toList();
    }

    private Stream<String> folders() {
        Stream<String> ofLibraries = entries().stream()
                .map(Libraries::pathOf)
                .filter(path -> !path.isEmpty())
                .map(this::absolute)
                .map(path -> hasWildcard(path) ? baseOf(path) : WorkspaceTree.parent(path));
        return Stream.concat(ofLibraries, rootFolders());
    }

    private Stream<String> rootFolders() {
        Stream<String> installed = pipeline.spec()
                .at("/environment/dependencies")
                .valueStream()
                .map(dependency -> EDITABLE_INSTALL.matcher(dependency.asText().strip()))
                .filter(Matcher::matches)
                .flatMap(install -> Stream.of(install.group(1), install.group(1) + "/src"));
        return Stream.concat(Stream.of(rootPath()).filter(root -> !root.isEmpty()), installed);
    }

    private String rootPath() {
        return pipeline.spec().path("root_path").asText("");
    }

    private String absolute(String path) {
        return path.startsWith("/") ? path : rootPath().replaceFirst("/$", "") + "/" + path.replaceFirst("^\\./", "");
    }

    private static String pathOf(JsonNode library) {
        return library.at("/notebook/path")
                .asText(library.at("/file/path")
                        .asText(library.at("/glob/include").asText("")));
    }

    private Found find(JsonNode library) {
        Found found = new Found();
        String written = pathOf(library);
        String path = absolute(written);
        if (written.isEmpty()) {
            String name = library.path("whl").asText(library.path("jar").asText(library.toString()));
            found.gaps().add(gap(name, name, "only notebooks and SQL or Python files can be read"));
        } else if (hasWildcard(path) && !library.has("notebook") && !library.has("file")) {
            walk(written, baseOf(path), glob(path), 0, found);
        } else {
            one(written, path, found);
        }
        if (found.objects().isEmpty() && found.gaps().isEmpty()) {
            found.gaps().add(gap(written, written, "it matches no notebook, and no SQL or Python file"));
        }
        return found;
    }

    private void one(String written, String path, Found found) {
        Answer<WorkspaceObject> status = files.statuses.get(path.replaceFirst("(?<=.)/+$", ""));
        WorkspaceObject object = status.value();
        if (object == null) {
            found.gaps().add(gap(written, written, status.cause()));
        } else if (object.isFolder()) {
            walk(written, object.path(), glob(object.path() + "/**"), 0, found);
        } else if (object.isAnalysable()) {
            found.objects().add(object);
        } else {
            found.gaps().add(gap(written, written, "it is neither SQL nor Python"));
        }
    }

    private void walk(String written, String folder, Pattern glob, int depth, Found found) {
        if (depth > DEEPEST) {
            found.gaps().add(gap(written, folder, "it is more than " + DEEPEST + " folders deep"));
            return;
        }
        Answer<SortedMap<String, WorkspaceObject>> listing = files.listings.get(folder.isEmpty() ? "/" : folder);
        if (listing.value() == null) {
            found.gaps().add(gap(written, folder, listing.cause()));
            return;
        }
        for (WorkspaceObject child : listing.value().values()) {
            if (child.isFolder()) {
                walk(written, child.path(), glob, depth + 1, found);
            } else if (glob.matcher(child.treePath()).matches()
                    || glob.matcher(WorkspaceObject.inTree(child.path())).matches()) {
                if (child.isAnalysable()) {
                    found.objects().add(child);
                } else if (child.isNotebook()) {
                    found.gaps().add(gap(written, child.path(), "it is neither SQL nor Python"));
                }
            }
        }
    }

    private static boolean hasWildcard(String path) {
        return path.contains("*") || path.contains("?");
    }

    private static String baseOf(String glob) {
        return WorkspaceTree.parent(glob.split("[*?]", 2)[0]);
    }

    private static Pattern glob(String glob) {
        String regex = GLOB_TOKEN
                .matcher(WorkspaceObject.inTree(glob))
                .replaceAll(token -> Matcher.quoteReplacement(
                        switch (token.group()) {
                            case "**/" -> "(?:.*/)?";
                            case "**" -> ".*";
                            case "*" -> "[^/]*";
                            case "?" -> "[^/]";
                            default -> Pattern.quote(token.group());
                        }));
        return Pattern.compile(regex, Pattern.DOTALL);
    }

    private Gap gap(String written, String subject, String cause) {
        return new Gap(
                Gap.Kind.MISSING_SOURCE, place(written), subject, "`" + subject + "` was not analysed: " + cause + ".");
    }

    private Span place(String value) {
        String quoted = TextNode.valueOf(value).toString();
        int start = settingsText.indexOf(quoted);
        return start < 0 ? Span.startOf(settingsPath) : new Span(settingsPath, start + 1, start + quoted.length() - 1);
    }
}
