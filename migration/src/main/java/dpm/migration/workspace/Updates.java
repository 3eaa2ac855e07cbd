package dpm.migration.workspace;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Reads the updates of one pipeline, and why they failed. */
public final class Updates {
    private static final String PAGE = "25";
    private static final int MOST_EVENT_PAGES = 40;

    private final Workspace workspace;
    private final String path;

    public Updates(Workspace workspace, String pipelineId) {
        this.workspace = workspace;
        this.path = Workspace.pipelinePath(pipelineId);
    }

    public Optional<Update> latest() {
        return newest(1).stream().findFirst();
    }

    /** The latest that did more than validate. */
    public Optional<Update> latestReal() {
        return readUntil(update -> !update.validation()).stream()
                .filter(update -> !update.validation())
                .findFirst();
    }

    /** At most this many, newest first. */
    public List<Update> newest(int count) {
        Set<String> seen = new LinkedHashSet<>();
        return readUntil(update -> seen.add(update.id()) && seen.size() == count);
    }

    /** Those that came after this one, oldest first. An empty id stands for the beginning. */
    public List<Update> after(String updateId) {
        List<Update> updates = readUntil(update -> update.id().equals(updateId));
        updates.removeIf(update -> update.id().equals(updateId));
        Collections.reverse(updates);
        return updates;
    }

    private List<Update> readUntil(Predicate<Update> last) {
        List<Update> updates = new ArrayList<>();
        for (JsonNode page : workspace.pages(path + "/updates", Map.of("max_results", PAGE))) {
            for (JsonNode json : page.path("updates")) {
                Update update = Update.of(json);
                updates.add(update);
                if (last.test(update)) {
                    return updates;
                }
            }
        }
        return updates;
    }

    /** What the event log says went wrong in an update, newest first; nothing if the log cannot be read. */
    public List<String> errorsOf(String updateId) {
        Set<String> errors = new LinkedHashSet<>();
        Map<String, String> query = Map.of("filter", "level='ERROR'", "max_results", "100");
        for (int pages = 0; pages < MOST_EVENT_PAGES; pages++) {
            Optional<JsonNode> page = workspace.find(path + "/events", query);
            if (page.isEmpty()) {
                break;
            }
            boolean past = false;
            for (JsonNode event : page.get().path("events")) {
                String origin = event.at("/origin/update_id").asText("");
                if (origin.equals(updateId)
                        && event.path("level").asText("ERROR").equals("ERROR")) {
                    errors.addAll(textsOf(event));
                }
                past |= !errors.isEmpty() && !origin.isEmpty() && !origin.equals(updateId);
            }
            String token = page.get().path("next_page_token").asText("");
            if (past || token.isEmpty()) {
                break;
            }
            // The filter may not be repeated beside a page token.
            query = Map.of("page_token", token, "max_results", "100");
        }
        return errors.stream().map(workspace::redact).toList();
    }

    private static List<String> textsOf(JsonNode event) {
        List<String> texts = new ArrayList<>();
        for (JsonNode exception : event.at("/error/exceptions")) {
            String errorClass = exception.path("error_class").asText("");
            String message = exception.path("message").asText("");
            texts.add(message.contains(errorClass) ? message : "[" + errorClass + "] " + message);
        }
        texts.add(event.path("message").asText(""));
        texts.removeIf(String::isBlank);
        return texts;
    }
}
