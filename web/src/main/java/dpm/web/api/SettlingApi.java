package dpm.web.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dpm.analyzer.model.InputException;
import dpm.analyzer.model.finding.SignOff;
import dpm.analyzer.model.trace.Trace;
import dpm.analyzer.model.trace.TracedPipeline;
import dpm.analyzer.settings.EnteredValues;
import dpm.analyzer.settings.PipelineSettings;
import dpm.service.estate.EstateSource;
import dpm.service.estate.PipelineRow;
import dpm.service.estate.SourceEstate;
import dpm.service.estate.SourceLocation;
import dpm.service.settle.SourceModules;
import dpm.service.settle.SourceSettings;
import dpm.service.settle.SourceSignOffs;
import dpm.service.settle.SourceTraces;
import dpm.web.http.HttpProblem;
import dpm.web.http.RequestParams;
import dpm.web.page.RequestLookup;
import dpm.web.settle.SettingsForm;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Settings, trusted modules, traces and sign-offs as JSON. Each change starts a scan. */
public final class SettlingApi {
    private static final String SCAN = "/api/scans/{scan}";

    private final SourceEstate estate;
    private final SourceSettings settings;
    private final SourceModules modules;
    private final SourceTraces traces;
    private final SourceSignOffs signOffs;

    public SettlingApi(SourceEstate estate) {
        this.estate = estate;
        this.settings = new SourceSettings(estate);
        this.modules = new SourceModules(estate);
        this.traces = new SourceTraces(estate);
        this.signOffs = new SourceSignOffs(estate);
    }

    public void register(RoutesConfig routes) {
        routes.put(SCAN + "/settings", this::saveSettings);
        routes.get(SCAN + "/modules", this::listModules);
        routes.put(
                SCAN + "/modules/{name}/trust",
                request -> request.status(HttpStatus.ACCEPTED)
                        .json(Map.of(
                                "files",
                                modules.trust(
                                        source(request), pipeline(request).settings(), request.pathParam("name")))));
        routes.delete(SCAN + "/modules/{name}/trust", request -> {
            modules.withdraw(source(request), pipeline(request).settings(), request.pathParam("name"));
            request.status(HttpStatus.NO_CONTENT);
        });
        routes.get(
                SCAN + "/traces",
                request -> PagedList.answer(request, "traces", source(request).importedTraces(), SettlingApi::trace));
        routes.get(SCAN + "/traces/command", this::traceCommand);
        routes.put(
                SCAN + "/traces/{name}",
                request -> request.status(HttpStatus.ACCEPTED)
                        .json(Map.of(
                                "pipelines",
                                traces.add(source(request), request.pathParam("name"), request.bodyAsBytes()))));
        routes.delete(SCAN + "/traces/{name}", request -> {
            if (!traces.remove(source(request), request.pathParam("name"))) {
                throw HttpProblem.notFound("No trace of this name was imported.");
            }
            request.status(HttpStatus.NO_CONTENT);
        });
        routes.get(
                SCAN + "/sign-offs",
                request -> PagedList.answer(
                        request,
                        "signOffs",
                        source(request).requireIndex().scan().signedOff(),
                        one -> signOff(one.signOff())));
        routes.put(SCAN + "/findings/{fingerprint}/sign-off", this::sign);
        routes.delete(SCAN + "/findings/{fingerprint}/sign-off", request -> {
            signOffs.withdraw(source(request), request.pathParam("fingerprint"));
            request.status(HttpStatus.NO_CONTENT);
        });
    }

    private EstateSource source(Context request) {
        return RequestLookup.source(estate, request.pathParam("scan"));
    }

    private PipelineRow pipeline(Context request) {
        return RequestLookup.pipeline(source(request), new RequestParams(request).text("pipeline"));
    }

    private void saveSettings(Context request) {
        JsonBody body = JsonBody.of(request);
        EnteredValues entered =
                SettingsForm.parse(key -> key.equals("configuration") ? configuration(body) : optional(body, key));
        request.status(HttpStatus.ACCEPTED)
                .json(settings.save(source(request), pipeline(request).id(), entered));
    }

    private static String configuration(JsonBody body) {
        JsonNode given = body.json().path("configuration");
        boolean valid = given.isObject()
                && given.propertyStream()
                        .allMatch(entry -> entry.getValue().isTextual()
                                && entry.getKey().matches("[^=\\v]+")
                                && entry.getValue().asText().matches("\\V*"));
        if (!valid && !given.isMissingNode()) {
            throw HttpProblem.invalid("`configuration` must be an object of strings, each on one line.");
        }
        return given.propertyStream()
                .map(entry -> entry.getKey() + "=" + entry.getValue().asText())
                .collect(Collectors.joining("\n"));
    }

    private static String optional(JsonBody body, String key) {
        return body.json().hasNonNull(key) ? body.text(key) : "";
    }

    private void listModules(Context request) {
        PipelineSettings pipeline = pipeline(request).settings();
        request.json(Map.of(
                "missing", SourceModules.missing(source(request).requireIndex().scan(), pipeline),
                "trusted", pipeline.trustedModules()));
    }

    private void traceCommand(Context request) {
        EstateSource source = source(request);
        if (source.location().kind() == SourceLocation.Kind.WORKSPACE) {
            throw new InputException("Ask the scan of the repository that holds this code.");
        }
        request.json(Map.of(
                "command",
                SourceTraces.command(source.requireIndex(), pipeline(request).settings())));
    }

    private void sign(Context request) {
        JsonBody body = JsonBody.of(request);
        List<SignOff> signed = signOffs.sign(
                source(request),
                List.of(request.pathParam("fingerprint")),
                body.text("reason"),
                optional(body, "by"),
                "");
        request.status(HttpStatus.ACCEPTED)
                .json(Map.of(
                        "signOffs", signed.stream().map(SettlingApi::signOff).toList()));
    }

    private static ObjectNode trace(Trace trace) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("name", trace.name())
                .put("at", trace.time().toString())
                .putPOJO(
                        "pipelines",
                        trace.pipelines().stream().map(TracedPipeline::id).toList());
    }

    private static ObjectNode signOff(SignOff signOff) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("fingerprint", signOff.fingerprint())
                .put("rule", signOff.rule())
                .put("path", signOff.path())
                .put("pipeline", signOff.pipeline())
                .put("by", signOff.by())
                .put("at", signOff.at().toString())
                .put("reason", signOff.reason());
    }
}
