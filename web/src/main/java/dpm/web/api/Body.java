package dpm.web.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dpm.web.http.Problem;
import io.javalin.http.Context;
import java.io.IOException;

/** The JSON object that a request sent. */
record Body(JsonNode json) {
    private static final ObjectMapper JSON = new ObjectMapper();

    static Body of(Context request) {
        try {
            JsonNode json = JSON.readTree(request.bodyAsBytes());
            if (!json.isObject()) {
                throw Problem.invalid("The body must be a JSON object.");
            }
            return new Body(json);
        } catch (IOException e) {
            Problem problem = Problem.invalid("The body is not valid JSON.");
            problem.initCause(e);
            throw problem;
        }
    }

    String text(String key) {
        if (!json.path(key).isTextual()) {
            throw Problem.invalid("The body needs `" + key + "` as a string.");
        }
        return json.path(key).asText();
    }
}
