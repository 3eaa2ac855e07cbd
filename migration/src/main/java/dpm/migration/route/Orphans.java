package dpm.migration.route;

import com.fasterxml.jackson.databind.JsonNode;
import dpm.migration.deployed.Concurrently;
import dpm.migration.deployed.DeployedCode;
import dpm.migration.workspace.Pipeline;
import dpm.migration.workspace.Workspace;
import dpm.migration.workspace.WorkspaceException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;

/**
 * The tables of a catalog whose pipeline the caller cannot see in this workspace. Finding them only reads.
 *
 * @param checked how many tables were looked at
 * @param unread by schema, why its tables could not be listed
 */
public record Orphans(List<Table> tables, int checked, Map<String, String> unread) {
    private static final String API = "/api/2.1/unity-catalog/";
    private static final int REQUESTS_AT_ONCE = 8;

    /** {@code denied} means that the workspace refused to show the pipeline, and did not say that there is none. */
    public record Table(String name, String type, String owner, String pipelineId, boolean denied) {}

    private enum Presence {
        VISIBLE,
        DENIED,
        ABSENT
    }

    /** With no schemas, all that the caller can see. */
    public static Orphans find(Workspace workspace, String catalog, List<String> onlySchemas) {
        List<String> schemas = onlySchemas.isEmpty() ? schemas(workspace, catalog) : onlySchemas;
        Map<String, String> unread = new ConcurrentSkipListMap<>();
        List<JsonNode> all =
                Concurrently.map(schemas, REQUESTS_AT_ONCE, schema -> tables(workspace, catalog, schema, unread))
                        .stream()
                        .flatMap(List::stream)
                        .toList();
        // Listed after the tables, so that a pipeline made meanwhile does not look lost.
        Set<String> listed = new DeployedCode(workspace).names().keySet();
        Map<String, List<JsonNode>> unlisted = all.stream()
                .filter(table -> !pipelineOf(table).isEmpty() && !listed.contains(pipelineOf(table)))
                .collect(Collectors.groupingBy(Orphans::pipelineOf));
        List<Table> orphans =
                Concurrently.map(List.copyOf(unlisted.values()), REQUESTS_AT_ONCE, tables -> orphans(workspace, tables))
                        .stream()
                        .flatMap(List::stream)
                        .sorted(Comparator.comparing(Table::name))
                        .toList();
        return new Orphans(orphans, all.size(), unread);
    }

    private static List<String> schemas(Workspace workspace, String catalog) {
        return workspace.list(API + "schemas", Map.of("catalog_name", catalog, "max_results", "0"), "schemas").stream()
                .map(schema -> schema.path("name").asText())
                .filter(name -> !name.equals("information_schema"))
                .toList();
    }

    private static List<JsonNode> tables(
            Workspace workspace, String catalog, String schema, Map<String, String> unread) {
        try {
            Map<String, String> query =
                    Map.of("catalog_name", catalog, "schema_name", schema, "max_results", "0", "omit_columns", "true");
            return workspace.list(API + "tables", query, "tables");
        } catch (WorkspaceException e) {
            if (!e.isRefusal()) {
                throw e;
            }
            unread.put(catalog + "." + schema, e.getMessage());
            return List.of();
        }
    }

    private static String pipelineOf(JsonNode table) {
        return table.path("properties")
                .path("pipelines.pipelineId")
                .asText(table.path("pipeline_id").asText(""));
    }

    private static List<Table> orphans(Workspace workspace, List<JsonNode> tablesOfOnePipeline) {
        String id = pipelineOf(tablesOfOnePipeline.get(0));
        Presence presence = presence(workspace, id);
        return tablesOfOnePipeline.stream()
                .filter(table -> presence != Presence.VISIBLE)
                .map(table -> new Table(
                        table.path("full_name").asText(),
                        table.path("table_type").asText(""),
                        table.path("owner").asText(""),
                        id,
                        presence == Presence.DENIED))
                .toList();
    }

    /** A pipeline may exist and yet be left out of the list, so each is asked for by its id. */
    private static Presence presence(Workspace workspace, String id) {
        try {
            Pipeline.read(workspace, id);
            return Presence.VISIBLE;
        } catch (WorkspaceException e) {
            if (!e.isRefusal()) {
                throw e;
            }
            return e.kind() == WorkspaceException.Kind.DENIED ? Presence.DENIED : Presence.ABSENT;
        }
    }
}
