package dpm.web.http;

import dpm.analyzer.model.InputException;
import dpm.migration.run.RefusedException;
import dpm.migration.workspace.WorkspaceException;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.util.Map;
import org.slf4j.LoggerFactory;

/** Tells whoever asked why a request failed, in the form that they can use. */
public final class Failures {
    private final Pages pages;

    public Failures(Pages pages) {
        this.pages = pages;
    }

    public void answer(Exception failure, Context request) {
        Problem problem = asProblem(failure);
        String message = String.valueOf(problem.getMessage());
        request.status(problem.status());
        if (request.path().startsWith("/api/")) {
            request.json(Map.of("error", message));
        } else if (request.header("HX-Request") != null) {
            pages.showPart(request, "parts/notice.jte", Notice.error(message));
        } else if (problem.status() == HttpStatus.UNAUTHORIZED || problem.status() == HttpStatus.FORBIDDEN) {
            // The usual frame names the user's folders.
            pages.showPart(request, "locked.jte", message);
        } else if (request.method().equals(HandlerType.POST) && request.header("Referer") != null) {
            pages.redirect(request, Pages.back(request), Notice.error(message));
        } else {
            pages.show(request, "problem.jte", problem);
        }
    }

    /** What to say about a failure. One that nobody foresaw is also logged. */
    public static Problem asProblem(Exception failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof Problem problem) {
            return problem;
        } else if (failure instanceof InputException) {
            return new Problem(HttpStatus.UNPROCESSABLE_CONTENT, message);
        } else if (failure instanceof RefusedException) {
            return new Problem(HttpStatus.CONFLICT, message);
        } else if (failure instanceof WorkspaceException) {
            return new Problem(HttpStatus.BAD_GATEWAY, message);
        } else if (failure instanceof HttpResponseException response) {
            HttpStatus status = HttpStatus.forStatus(response.getStatus());
            return new Problem(status, status == HttpStatus.NOT_FOUND ? "There is nothing at this address." : message);
        }
        LoggerFactory.getLogger(Failures.class).error("A request failed", failure);
        return new Problem(HttpStatus.INTERNAL_SERVER_ERROR, "Something went wrong inside dpm: " + failure);
    }
}
