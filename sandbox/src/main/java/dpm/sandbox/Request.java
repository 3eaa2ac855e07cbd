package dpm.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;

/** A request as it arrived, without its headers. {@code body} is an empty object if there was none. */
public record Request(String method, String path, Map<String, String> query, JsonNode body) {
    public boolean isWrite() {
        return !method.equals("GET");
    }

    /** For example {@code is("POST", "/updates")}. */
    public boolean is(String method, String pathEnding) {
        return this.method.equals(method) && path.endsWith(pathEnding);
    }

    /** Whether it deletes something, or asks for a full refresh or the reset of a checkpoint. */
    public boolean isDestructive() {
        return method.equals("DELETE")
                || path.endsWith("/delete")
                || body.path("full_refresh").asBoolean()
                || !body.path("full_refresh_selection").isEmpty()
                || !body.path("reset_checkpoint_selection").isEmpty();
    }

    String required(String parameter) {
        String value = query.get(parameter);
        if (value == null || value.isEmpty()) {
            throw ApiError.invalid("Missing required field: " + parameter);
        }
        return value;
    }

    long number(String parameter) {
        try {
            return Long.parseLong(required(parameter));
        } catch (NumberFormatException e) {
            throw ApiError.invalid(parameter + " must be a number.");
        }
    }

    boolean flag(String parameter) {
        return "true".equals(query.get(parameter));
    }

    String route() {
        return method + " " + path;
    }
}
