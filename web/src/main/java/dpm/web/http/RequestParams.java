package dpm.web.http;

import com.google.common.base.Splitter;
import dpm.analyzer.model.Labelled;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A request's values, from its address or else its form. One that is absent reads as empty. */
public record RequestParams(Context request) {
    public List<String> all(String name) {
        List<String> values = request.queryParams(name);
        boolean hasForm = request.method().equals(HandlerType.POST) && request.isFormUrlencoded();
        return values.isEmpty() && hasForm ? request.formParams(name) : values;
    }

    public String text(String name) {
        return all(name).stream().findFirst().orElse("");
    }

    /** Without spaces around it; null if that leaves nothing. */
    public @Nullable String name(String name) {
        return text(name).isBlank() ? null : text(name).strip();
    }

    public boolean has(String name) {
        return !text(name).isEmpty();
    }

    /** The parameter may be repeated, or hold a list with commas. */
    public List<String> names(String parameter) {
        return all(parameter).stream()
                .flatMap(Splitter.on(',').trimResults().omitEmptyStrings()::splitToStream)
                .toList();
    }

    public boolean flag(String name) {
        return switch (text(name)) {
            case "true", "1" -> true;
            case "false", "0", "" -> false;
            default -> throw HttpProblem.invalid("`" + name + "` must be true or false.");
        };
    }

    public int number(String name, int otherwise) {
        if (!has(name)) {
            return otherwise;
        }
        if (!text(name).matches("\\d{1,9}")) {
            throw HttpProblem.invalid("`" + name + "` must be a whole number, not `" + text(name) + "`.");
        }
        return Integer.parseInt(text(name));
    }

    public <T extends Labelled> Optional<T> choice(String name, T[] choices) {
        return has(name) ? Optional.of(choose(name, text(name), choices)) : Optional.empty();
    }

    public static <T extends Labelled> T choose(String name, String label, T[] choices) {
        return Arrays.stream(choices)
                .filter(choice -> choice.label().equals(label))
                .findFirst()
                .orElseThrow(() -> HttpProblem.invalid("`" + name + "` must be one of "
                        + Arrays.stream(choices).map(Labelled::label).collect(Collectors.joining(", ")) + "."));
    }
}
