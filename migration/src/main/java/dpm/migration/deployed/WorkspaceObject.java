package dpm.migration.deployed;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * A notebook, file or folder of the workspace.
 *
 * @param path as requests spell it, with or without {@code /Workspace}
 * @param language empty unless it is a notebook
 */
record WorkspaceObject(String path, String type, String language) {
    static WorkspaceObject of(String path, JsonNode status) {
        String type = status.path("object_type").asText("");
        return new WorkspaceObject(
                path, type, type.equals("NOTEBOOK") ? status.path("language").asText("") : "");
    }

    /** A workspace path as a path of a tree. */
    static String inTree(String path) {
        return path.replaceAll("/+", "/").replaceFirst("^/Workspace(/|$)", "").replaceAll("^/|/$", "");
    }

    boolean isNotebook() {
        return type.equals("NOTEBOOK");
    }

    boolean isFile() {
        return type.equals("FILE");
    }

    boolean isFolder() {
        return type.equals("DIRECTORY") || type.equals("REPO");
    }

    String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    String format() {
        return isNotebook() ? "SOURCE" : "RAW";
    }

    /** A notebook gets the extension by which the analyzer knows its language. */
    String treePath() {
        return inTree(path)
                + switch (language) {
                    case "PYTHON" -> ".py";
                    case "SQL" -> ".sql";
                    default -> "";
                };
    }

    boolean isAnalysable() {
        return isNotebook()
                ? language.equals("PYTHON") || language.equals("SQL")
                : isFile() && path.matches("(?is).*\\.(py|sql|ipynb)");
    }
}
