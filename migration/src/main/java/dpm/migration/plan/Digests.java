package dpm.migration.plan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dpm.migration.workspace.Pipeline;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Digests that bind a plan to what it was made from. The journal keeps them, so they must not change. */
public final class Digests {
    private Digests() {}

    /** Of all settings but those that the migration itself changes. */
    static String ofSettings(Pipeline pipeline) {
        return of(canonical(bound(pipeline)));
    }

    /** The names of the settings that differ, in backticks. */
    public static List<String> differingSettings(Pipeline one, Pipeline other) {
        ObjectNode a = bound(one);
        ObjectNode b = bound(other);
        return Stream.concat(a.properties().stream(), b.properties().stream())
                .map(Map.Entry::getKey)
                .distinct()
                .filter(name -> !canonical(a.path(name)).equals(canonical(b.path(name))))
                .map(name -> "`" + name + "`")
                .toList();
    }

    private static ObjectNode bound(Pipeline pipeline) {
        ObjectNode settings = pipeline.editable();
        settings.remove("target");
        settings.put("schema", pipeline.schema());
        settings.withObjectProperty("configuration").remove(List.of(Pipeline.FLAG, Pipeline.HINTS));
        return settings;
    }

    static String of(String text) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String canonical(JsonNode node) {
        if (node.isObject()) {
            Map<String, String> fields = new TreeMap<>();
            node.properties().forEach(field -> fields.put(field.getKey(), canonical(field.getValue())));
            return fields.toString();
        }
        if (node.isArray()) {
            List<String> items = new ArrayList<>();
            node.forEach(item -> items.add(canonical(item)));
            return items.toString();
        }
        return node.toString();
    }
}
