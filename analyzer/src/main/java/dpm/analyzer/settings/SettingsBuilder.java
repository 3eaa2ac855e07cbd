package dpm.analyzer.settings;

import static dpm.analyzer.settings.ScanOptions.first;

import dpm.analyzer.model.Mode;
import dpm.analyzer.model.fact.Fact;
import dpm.analyzer.settings.Declaration.Identity;
import dpm.analyzer.settings.Declaration.Publishing;
import dpm.analyzer.settings.ScanOptions.Supplied;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds the settings of one pipeline from its declaration and what the user says. */
public final class SettingsBuilder {
    private static final String HIVE_METASTORE = "hive_metastore";

    private final Declaration declared;
    private final ScanOptions options;
    private final Supplied supplied;
    private final List<String> unknowns = new ArrayList<>();

    private final List<Fact> facts;

    private SettingsBuilder(Declaration declared, ScanOptions options, Supplied supplied) {
        this.declared = declared;
        this.options = options;
        this.supplied = supplied;
        this.facts = new ArrayList<>(declared.facts());
    }

    /** {@code sparkCatalog} is the one of {@code dpm.yml} or the workspace, for when no flag gives it. */
    public static PipelineSettings apply(
            Declaration declared, @Nullable String qualifier, @Nullable String sparkCatalog, ScanOptions options) {
        String id = PipelineSettings.id(
                qualifier, declared.identity().name(), declared.identity().target());
        Supplied entered = options.supplied().getOrDefault(id, Supplied.NOTHING);
        return new SettingsBuilder(
                        declared, options, declared.supplement().values().over(entered))
                .settings(qualifier, sparkCatalog);
    }

    /** The ways in which {@code --migrated} can name a pipeline. */
    public static List<String> names(String name, @Nullable String target, @Nullable String qualifier) {
        return List.of(
                name,
                PipelineSettings.id(null, name, target),
                PipelineSettings.id(qualifier, name, null),
                PipelineSettings.id(qualifier, name, target));
    }

    private PipelineSettings settings(@Nullable String qualifier, @Nullable String usualSparkCatalog) {
        Identity identity = declared.identity();
        Publishing publishing = declared.publishing();
        String catalog = fill(
                "catalog",
                publishing.catalog(),
                first(supplied.catalog(), options.common().catalog()));
        String schema = fill(
                "schema",
                publishing.schema(),
                first(supplied.schema(), options.common().schema()));
        boolean hive = publishing.catalog() == null || HIVE_METASTORE.equalsIgnoreCase(catalog);
        if (!hive && publishing.schema() == null) {
            unknowns.add("It has a catalog but no `target`, so it publishes nothing, and whether such a pipeline can be"
                    + " migrated is not known. Give it a `target` and update it first.");
        }
        String pipelineId = declared.supplement().pipelineId();
        Mode linked = pipelineId == null ? null : options.workspaceModes().get(pipelineId);
        Mode stated = declared.supplement().mode();
        boolean marked = !hive
                && linked != Mode.LEGACY
                && identity.origin() != Origin.WORKSPACE
                && (options.migrated().contains("")
                        || (stated == Mode.DEFAULT && publishing.mode() == Mode.LEGACY)
                        || !Collections.disjoint(
                                options.migrated(), names(identity.name(), identity.target(), qualifier)));
        Mode mode = marked
                ? Mode.DEFAULT
                : Objects.requireNonNullElse(linked, stated == Mode.LEGACY ? stated : publishing.mode());
        String sparkCatalog = hive ? HIVE_METASTORE : sparkCatalog(first(options.sparkCatalog(), usualSparkCatalog));
        Map<String, String> configuration = configuration();
        Map<String, String> unresolved = new LinkedHashMap<>(declared.configuration());
        unresolved.keySet().removeAll(configuration.keySet());
        unresolved.replaceAll((key, value) -> UnknownParts.shown(value));
        if (!unresolved.isEmpty()) {
            facts.add(new UnresolvedKeys(identity.at(), List.copyOf(unresolved.keySet()), unresolved));
        }
        return new PipelineSettings(
                identity.name(),
                identity.target(),
                identity.origin(),
                identity.at(),
                pipelineId,
                mode,
                marked,
                hive,
                hive ? null : catalog,
                schema,
                sparkCatalog,
                configuration,
                declared.sources(),
                declared.code().importRoots(),
                declared.code().packageRoots(),
                List.of(),
                declared.supplement().owner(),
                List.copyOf(facts),
                List.copyOf(unknowns),
                qualifier);
    }

    /** A flag stands in for a value that cannot be worked out, never for a known or an absent one. */
    private @Nullable String fill(String setting, @Nullable String written, @Nullable String given) {
        if (written == null) {
            return null;
        }
        String name = UnknownParts.in(written) ? given : written;
        if (name != null && !EnteredValues.isName(name)) {
            unknowns.add("Its " + setting + ", `" + unquoted(name) + "`, is not a valid name: correct the settings.");
            return null;
        }
        if (name != null) {
            return unquoted(name);
        }
        String variables = UnknownParts.flagsFor(written);
        unknowns.add(
                written.equals(UnknownParts.of(""))
                        ? "Its " + setting + " is not known: pass --" + setting + ", or declare it in dpm.yml."
                        : "Its " + setting + ", `" + UnknownParts.shown(written)
                                + "`, cannot be worked out offline: pass "
                                + (variables.isEmpty() ? "" : variables + " or ") + "--" + setting + ".");
        return null;
    }

    private @Nullable String sparkCatalog(@Nullable String usual) {
        String own = first(declared.publishing().sparkCatalog(), supplied.sparkCatalog());
        if (own != null) {
            return unquoted(own);
        }
        // Whether a legacy pipeline honours its own Spark configuration here is not documented.
        for (String initial : declared.publishing().initialCatalogs()) {
            if (usual == null || !unquoted(initial).equalsIgnoreCase(unquoted(usual))) {
                String remedy = "The pipeline's Spark configuration may set the initial catalog to `"
                        + UnknownParts.shown(initial)
                        + "`. If SELECT current_catalog() in the legacy pipeline shows that, pass it as --spark-catalog;"
                        + " else declare the pipeline in dpm.yml with its own spark_catalog.";
                facts.add(new InitialCatalog(declared.identity().at(), remedy));
                return null;
            }
        }
        return usual == null ? null : unquoted(usual);
    }

    private Map<String, String> configuration() {
        Map<String, String> known = new LinkedHashMap<>(declared.configuration());
        known.values().removeIf(UnknownParts::in);
        Map<String, String> values = new LinkedHashMap<>(known);
        values.putAll(options.common().conf());
        supplied.conf().forEach((key, value) -> {
            if (!known.containsKey(key)) {
                values.put(key, value);
            }
        });
        return Collections.unmodifiableMap(values);
    }

    private static String unquoted(String name) {
        boolean quoted = name.length() > 2 && name.startsWith("`") && name.endsWith("`");
        return quoted ? name.substring(1, name.length() - 1).replace("``", "`") : name;
    }
}
