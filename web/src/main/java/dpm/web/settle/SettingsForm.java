package dpm.web.settle;

import dpm.analyzer.settings.EnteredValues;
import dpm.analyzer.settings.PipelineSettings;
import dpm.analyzer.settings.ScanOptions.Supplied;
import dpm.service.estate.EstateSource;
import dpm.service.estate.SourceLocation;
import dpm.service.store.EnteredSettings;
import dpm.web.http.Link;
import dpm.web.page.PageLinks;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One pipeline's settings form.
 *
 * @param typed by the name of a field, the text in it
 * @param problems by the name of a field, what is wrong with it
 * @param refusal why valid values were not saved
 * @param kept the app keeps values for this pipeline that are in no file
 */
public record SettingsForm(
        EstateSource source,
        PipelineSettings settings,
        Map<String, String> typed,
        Map<String, String> problems,
        @Nullable String refusal,
        boolean kept) {
    /** It starts with what the app keeps, so that saving moves that to the file. */
    public static SettingsForm of(EstateSource source, PipelineSettings settings, @Nullable Supplied kept) {
        Supplied values = Objects.requireNonNullElse(kept, Supplied.NOTHING);
        Map<String, String> typed = Map.of(
                "catalog", Objects.requireNonNullElse(values.catalog(), ""),
                "schema", Objects.requireNonNullElse(values.schema(), ""),
                "sparkCatalog", Objects.requireNonNullElse(values.sparkCatalog(), ""),
                "mode", settings.mode().label(),
                "configuration", EnteredSettings.formatConfiguration(values.conf()));
        return new SettingsForm(source, settings, typed, Map.of(), null, kept != null);
    }

    /** Takes the text of each field by its name. */
    public static EnteredValues parse(UnaryOperator<String> field) {
        return EnteredValues.parse(
                field.apply("catalog"),
                field.apply("schema"),
                field.apply("sparkCatalog"),
                field.apply("mode"),
                field.apply("configuration"));
    }

    /** The form as it was sent. */
    SettingsForm refused(UnaryOperator<String> field, String reason) {
        Map<String, String> found = parse(field).problems();
        return new SettingsForm(
                source,
                settings,
                typed.keySet().stream().collect(Collectors.toMap(name -> name, field)),
                found,
                found.isEmpty() ? reason : "Nothing was saved. Correct the marked fields.",
                kept);
    }

    public String text(String field) {
        return typed.getOrDefault(field, "");
    }

    public @Nullable String problem(String field) {
        return problems.get(field.equals("sparkCatalog") ? "spark_catalog" : field);
    }

    public String title() {
        return source.titleOf(settings.id());
    }

    public Link link() {
        return PageLinks.pipeline(source, settings.id());
    }

    public boolean isUpload() {
        return source.location().kind() == SourceLocation.Kind.UPLOAD;
    }

    /** A sentence for each value that the app keeps and a file has since overruled. */
    public List<String> overruled() {
        return kept && refusal == null ? parse(this::text).overruledIn(settings) : List.of();
    }
}
