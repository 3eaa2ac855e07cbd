package dpm.migration.workspace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dpm.analyzer.model.Mode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pipeline as the workspace returned it, with every field. */
public record Pipeline(String id, JsonNode json) {
    /** While this is true, any update migrates a legacy pipeline. */
    public static final String FLAG = "pipelines.enableDPMForExistingPipeline";

    /** While this is true, a legacy update records what a migration needs to know about its tables. */
    public static final String HINTS = "pipelines.setMigrationHints";

    public static Pipeline read(Workspace workspace, String id) {
        return new Pipeline(id, workspace.get(Workspace.pipelinePath(id)));
    }

    public JsonNode spec() {
        return json.path("spec");
    }

    /** A copy of all its settings, in the shape that an edit sends. */
    public ObjectNode editable() {
        ObjectNode settings =
                spec() instanceof ObjectNode spec ? spec.deepCopy() : JsonNodeFactory.instance.objectNode();
        // Never `run_as_user_name`: making a `run_as` from it would move the ownership.
        for (String field : List.of("run_as", "parameters")) {
            if (json.hasNonNull(field)) {
                settings.set(field, json.get(field).deepCopy());
            }
        }
        return settings;
    }

    public String name() {
        return json.path("name").asText(spec().path("name").asText(id));
    }

    public Mode mode() {
        return switch (json.path("effective_publishing_mode").asText("")) {
            case "DEFAULT_PUBLISHING_MODE" -> Mode.DEFAULT;
            case "LEGACY_PUBLISHING_MODE" -> Mode.LEGACY;
            default -> text("target").isEmpty() && !text("schema").isEmpty() ? Mode.DEFAULT : Mode.LEGACY;
        };
    }

    /** Empty for a Hive metastore pipeline. */
    public String catalog() {
        return text("catalog");
    }

    /** Its {@code target} or {@code schema}; empty if it has neither. */
    public String schema() {
        return text("target").isEmpty() ? text("schema") : text("target");
    }

    public boolean isHiveMetastore() {
        return catalog().isEmpty() || catalog().equalsIgnoreCase("hive_metastore");
    }

    public boolean isContinuous() {
        return spec().path("continuous").asBoolean();
    }

    public boolean isFromBundle() {
        return spec().at("/deployment/kind").asText("").equals("BUNDLE");
    }

    public boolean isManagedIngestion() {
        return spec().hasNonNull("ingestion_definition") || spec().hasNonNull("gateway_definition");
    }

    public boolean isFlagged() {
        return spec().path("configuration").path(FLAG).asText("").strip().equalsIgnoreCase("true");
    }

    public @Nullable String configuration(String key) {
        JsonNode value = spec().path("configuration").get(key);
        return value == null ? null : value.asText();
    }

    private String text(String field) {
        return spec().path(field).asText("");
    }
}
