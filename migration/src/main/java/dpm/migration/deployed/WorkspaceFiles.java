package dpm.migration.deployed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dpm.migration.workspace.Workspace;
import dpm.migration.workspace.WorkspaceException;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The workspace's notebooks and files. The memos let pipelines that share a file or folder share its request. */
final class WorkspaceFiles {
    private static final String API = "/api/2.0/workspace/";
    private static final Pattern REPOS_FOLDER = Pattern.compile("Repos/[^/]+/[^/]+");

    final Memo<String, Answer<WorkspaceObject>> statuses = new Memo<>(path -> Answer.to(() -> status(path)));
    final Memo<String, Answer<SortedMap<String, WorkspaceObject>>> listings =
            new Memo<>(path -> Answer.to(() -> list(path)));
    final Memo<WorkspaceObject, Answer<byte[]>> contents = new Memo<>(object -> Answer.to(() -> export(object)));

    private final Workspace workspace;

    WorkspaceFiles(Workspace workspace) {
        this.workspace = workspace;
    }

    private WorkspaceObject status(String path) {
        return WorkspaceObject.of(path, workspace.get(API + "get-status", Map.of("path", path)));
    }

    private SortedMap<String, WorkspaceObject> list(String folder) {
        SortedMap<String, WorkspaceObject> byName = new TreeMap<>();
        for (JsonNode entry : workspace.list(API + "list", Map.of("path", folder), "objects")) {
            String path = entry.path("path").asText();
            // Listing a file gives that file.
            if (!WorkspaceObject.inTree(path).equals(WorkspaceObject.inTree(folder))) {
                String name = path.substring(path.lastIndexOf('/') + 1);
                byName.put(name, WorkspaceObject.of(folder.replaceFirst("/$", "") + "/" + name, entry));
            }
        }
        return byName;
    }

    /** Always asks the workspace. */
    byte[] export(WorkspaceObject object) {
        JsonNode reply = workspace.get(API + "export", Map.of("path", object.path(), "format", object.format()));
        try {
            return Base64.getDecoder().decode(reply.path("content").asText("").replaceAll("\\s", ""));
        } catch (IllegalArgumentException e) {
            throw new WorkspaceException(WorkspaceException.Kind.REJECTED, "its export is not Base64");
        }
    }

    void overwrite(WorkspaceObject object, byte[] content) {
        ObjectNode body = JsonNodeFactory.instance
                .objectNode()
                .put("path", object.path())
                .put("format", object.format())
                .put("overwrite", true)
                .put("content", Base64.getEncoder().encodeToString(content));
        if (object.isNotebook()) {
            body.put("language", object.language());
        }
        workspace.post(API + "import", body);
    }

    /**
     * The Git folder that holds it, as a path of a tree. Asks about each enclosing folder too, since only a Git folder
     * itself is sure to say that it is one.
     */
    Optional<String> gitFolderOf(WorkspaceObject object) {
        Matcher repos = REPOS_FOLDER.matcher(WorkspaceObject.inTree(object.path()));
        if (repos.lookingAt()) {
            return Optional.of(repos.group());
        }
        for (String path = object.path(); !WorkspaceObject.inTree(path).isEmpty(); path = WorkspaceTree.parent(path)) {
            Optional<JsonNode> git = workspace
                    .find(API + "get-status", Map.of("path", path, "return_git_info", "true"))
                    .filter(status -> !status.path("git_info").isEmpty()
                            || status.at("/directory_info/is_git_folder").asBoolean()
                            || status.path("object_type").asText().equals("REPO"));
            if (git.isPresent()) {
                return Optional.of(
                        WorkspaceObject.inTree(git.get().at("/git_info/path").asText(path)));
            }
        }
        return Optional.empty();
    }
}
