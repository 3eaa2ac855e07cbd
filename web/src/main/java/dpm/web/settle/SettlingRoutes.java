package dpm.web.settle;

import dpm.analyzer.engine.signoff.SignOffFile;
import dpm.analyzer.model.InputException;
import dpm.analyzer.model.finding.SignOff;
import dpm.analyzer.source.TreePath;
import dpm.service.estate.EstateSource;
import dpm.service.estate.PipelineRow;
import dpm.service.estate.SourceEstate;
import dpm.service.estate.SourceLocation;
import dpm.service.settle.SourceModules;
import dpm.service.settle.SourceSettings;
import dpm.service.settle.SourceSignOffs;
import dpm.service.settle.SourceTraces;
import dpm.web.http.HttpProblem;
import dpm.web.http.Link;
import dpm.web.http.Notice;
import dpm.web.http.PageResponder;
import dpm.web.http.RequestParams;
import dpm.web.http.UploadForm;
import dpm.web.page.PageLinks;
import dpm.web.page.RequestLookup;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Takes settings, trusted modules, traces and sign-offs, and says what each did to the verdict. */
public final class SettlingRoutes {
    private final SourceEstate estate;
    private final SourceSettings settings;
    private final SourceModules modules;
    private final SourceTraces traces;
    private final SourceSignOffs signOffs;
    private final PageResponder pages;

    public SettlingRoutes(SourceEstate estate, PageResponder pages) {
        this.estate = estate;
        this.settings = new SourceSettings(estate);
        this.modules = new SourceModules(estate);
        this.traces = new SourceTraces(estate);
        this.signOffs = new SourceSignOffs(estate);
        this.pages = pages;
    }

    /** What a request is about, as it was before the change. */
    private record Subject(RequestParams params, EstateSource source, PipelineRow pipeline) {}

    public void register(RoutesConfig routes) {
        routes.post("/settle/settings", request -> saveSettings(subject(request)));
        routes.get("/settle/settings", request -> {
            Subject subject = subject(request);
            pages.show(request, "settle/settings.jte", form(subject));
        });
        routes.get("/settle/dpm.yml", request -> downloadSettings(subject(request)));
        routes.post("/settle/trust", request -> {
            Subject subject = subject(request);
            String module = subject.params().text("module");
            List<String> files =
                    modules.trust(subject.source(), subject.pipeline().settings(), module);
            report(subject, subject.pipeline().id(), "Trusted `" + module + "` in `" + files.get(0) + "`.", List.of());
        });
        routes.post("/settle/trust/withdraw", request -> {
            Subject subject = subject(request);
            String module = subject.params().text("module");
            modules.withdraw(subject.source(), subject.pipeline().settings(), module);
            report(subject, subject.pipeline().id(), "`" + module + "` is no longer trusted.", List.of());
        });
        routes.post("/settle/trace", request -> addTrace(subject(request)));
        routes.post("/settle/trace/remove", request -> {
            Subject subject = subject(request);
            traces.remove(subject.source(), subject.params().text("name"));
            report(subject, subject.pipeline().id(), "Removed the trace.", List.of());
        });
        routes.post("/settle/sign-off", this::signOff);
        routes.post("/settle/sign-off/withdraw", request -> {
            Subject subject = subject(request);
            signOffs.withdraw(subject.source(), subject.params().text("fingerprint"));
            report(subject, subject.pipeline().id(), "Withdrew the sign-off.", List.of());
        });
        routes.get("/settle/sign-offs", this::downloadSignOffs);
    }

    private Subject subject(Context request) {
        RequestParams params = new RequestParams(request);
        EstateSource source = RequestLookup.source(estate, params.text("source"));
        return new Subject(params, source, RequestLookup.pipeline(source, params.text("pipeline")));
    }

    private SettingsForm form(Subject subject) {
        return SettingsForm.of(
                subject.source(),
                subject.pipeline().settings(),
                estate.enteredFor(subject.source()).get(subject.pipeline().id()));
    }

    private void saveSettings(Subject subject) {
        RequestParams params = subject.params();
        String id = subject.pipeline().id();
        if (params.flag("clear")) {
            settings.clear(subject.source(), id);
            report(subject, id, "Cleared the settings that were kept in this app.", List.of());
            return;
        }
        SourceSettings.Saved saved;
        try {
            saved = settings.save(subject.source(), id, SettingsForm.parse(params::text));
        } catch (InputException e) {
            pages.show(
                    params.request(),
                    "settle/settings.jte",
                    form(subject).refused(params::text, String.valueOf(e.getMessage())));
            return;
        }
        List<String> remarks = new ArrayList<>();
        if (saved.unwritable() != null) {
            remarks.add("The command line does not see them: `" + saved.unwritable() + "` is read-only, or outside the"
                    + " folder that you added. Add the repository's root, and save again.");
        }
        if (!saved.leftOut().isEmpty()) {
            remarks.add("Left out, as no table name depends on them and they may be secrets: `"
                    + String.join("`, `", saved.leftOut()) + "`.");
        }
        String done = saved.unwritable() != null
                ? "Settings kept in this app only."
                : saved.files().isEmpty()
                        ? "`dpm.yml` says this already."
                        : "Settings saved in `" + String.join("`, `", saved.files()) + "`.";
        report(subject, saved.pipeline(), done, remarks);
    }

    private void downloadSettings(Subject subject) {
        Context request = subject.params().request();
        settings.file(subject.source(), subject.pipeline().settings())
                .ifPresentOrElse(
                        file -> PageResponder.download(
                                request, TreePath.name(file.path()), "application/yaml", file.after()),
                        () -> pages.redirect(
                                request,
                                PageLinks.pipeline(
                                        subject.source(), subject.pipeline().id()),
                                Notice.error(
                                        "What you added has no `dpm.yml` for this pipeline. Save some settings first.")));
    }

    private void addTrace(Subject subject) throws IOException {
        List<Map.Entry<String, byte[]>> files = UploadForm.of(subject.params().request());
        if (files.size() != 1) {
            throw new InputException("Choose one trace to import.");
        }
        String name = files.get(0).getKey();
        List<String> traced = traces.add(subject.source(), name, files.get(0).getValue());
        estate.settle(List.of(subject.source()));
        String id = subject.pipeline().id();
        List<String> remarks = traced.contains(id)
                ? subject.source().requireIndex().pipeline(id).stream()
                        .flatMap(row -> row.result().reasons().stream())
                        .filter(reason -> !subject.source().isScanning() && reason.contains("settles nothing"))
                        .toList()
                : List.of("It is a trace of `" + String.join("`, `", traced) + "`, and not of this pipeline.");
        report(subject, id, "Imported `" + name + "`.", remarks);
    }

    private void signOff(Context request) {
        RequestParams params = new RequestParams(request);
        EstateSource source = RequestLookup.source(estate, params.text("source"));
        List<SignOff> signed =
                signOffs.sign(source, params.all("fingerprint"), params.text("reason"), "", params.text("version"));
        estate.settle(List.of(source));
        boolean upload = source.location().kind() == SourceLocation.Kind.UPLOAD;
        Notice notice = Notice.success(
                "Signed off by " + signed.get(0).by() + ". " + (upload ? "Download and commit `" : "Commit `")
                        + SignOffFile.NAME + "`. The sign-off ends when the warning's file or settings change.");
        String pipeline = signed.get(0).pipeline();
        pages.redirect(
                request,
                PageResponder.back(request),
                pipeline == null ? notice : notice.then("See the verdict", PageLinks.pipeline(source, pipeline)));
        if (request.header("HX-Request") != null) {
            // The form is sent in the background, so that a refusal leaves the typed reason in place.
            request.status(HttpStatus.NO_CONTENT)
                    .header("HX-Redirect", PageResponder.back(request).toString());
        }
    }

    private void downloadSignOffs(Context request) {
        EstateSource source = RequestLookup.source(estate, new RequestParams(request).text("source"));
        if (!source.location().covers(SignOffFile.NAME)) {
            throw HttpProblem.notFound("`" + SignOffFile.NAME + "` is not in the folders that you added.");
        }
        PageResponder.download(
                request, SignOffFile.NAME, "application/json", SourceSignOffs.file(source.requireIndex()));
    }

    private void report(Subject subject, String id, String done, List<String> remarks) {
        EstateSource source = subject.source();
        estate.settle(List.of(source));
        String verdict = source.requireIndex()
                .pipeline(id)
                .filter(after -> !source.isScanning() && source.problem() == null)
                .map(after -> " The verdict is "
                        + (after.verdict() == subject.pipeline().verdict() ? "still" : "now") + " `"
                        + after.verdict().label() + "`.")
                .orElse("");
        pages.redirect(
                subject.params().request(),
                source.requireIndex().pipeline(id).isPresent() ? PageLinks.pipeline(source, id) : Link.to("/"),
                new Notice(
                        remarks.isEmpty() ? Notice.Tone.SUCCESS : Notice.Tone.WARNING, done + verdict, remarks, null));
    }
}
