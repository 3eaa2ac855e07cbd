package dpm.web.route;

import dpm.analyzer.model.Mode;
import dpm.analyzer.model.finding.Verdict;
import dpm.migration.deployed.PipelineSummary;
import dpm.migration.route.Orphans;
import dpm.service.routes.OrphanSearch;
import dpm.service.routes.TableMoveScript;
import dpm.service.workbench.Workbench;
import dpm.service.workspace.WorkspaceConnection;
import dpm.service.workspace.WorkspaceSurvey;
import dpm.web.http.HttpProblem;
import dpm.web.http.Link;
import dpm.web.http.PageResponder;
import dpm.web.http.RequestParams;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;

/** Moving tables to another pipeline, and finding those that have none. Both only read. */
public final class TableRoutes {
    private static final String MOVE = "/workspace/move-tables";
    private static final String ORPHANS = "/workspace/orphans";

    private final WorkspaceConnection connection;
    private final WorkspaceSurvey survey;
    private final PageResponder pages;

    /** What is asked for. With no tables, all that the source publishes. */
    public record Move(String from, String to, List<String> tables) {
        public static Move of(RequestParams params) {
            return new Move(params.text("from").strip(), params.text("to").strip(), params.names("table"));
        }

        public boolean isComplete() {
            return !from.isEmpty() && !to.isEmpty();
        }

        public Link link() {
            return Link.to(MOVE).with("from", from).with("to", to).withAll("table", tables);
        }

        public TableMoveScript plan(WorkspaceConnection connection) {
            if (!isComplete()) {
                throw HttpProblem.invalid("`from` and `to` must each name a pipeline by its id.");
            }
            return TableMoveScript.plan(connection, from, to, tables);
        }
    }

    /** The form, with the pipelines to choose from. */
    public record MovePage(Move move, WorkspaceSurvey survey, WorkspaceSurvey.Status status) {
        public List<PipelineSummary> sources() {
            return status.pipelines().stream()
                    .filter(pipeline -> pipeline.verdict() != Verdict.HIVE_METASTORE)
                    .toList();
        }

        public List<PipelineSummary> destinations() {
            return sources().stream()
                    .filter(pipeline -> pipeline.mode() == Mode.DEFAULT)
                    .toList();
        }
    }

    public record MoveResult(Move move, TableMoveScript script) {
        public String sql() {
            return String.join("\n", script.lines()) + "\n";
        }
    }

    /** Where to look. With no schemas, in all that the user can see. */
    public record Search(String catalog, List<String> schemas) {
        public static Search of(RequestParams params) {
            return new Search(params.text("catalog").strip(), params.names("schema"));
        }

        public Link link() {
            return Link.to(ORPHANS).with("catalog", catalog).withAll("schema", schemas);
        }

        public Orphans run(WorkspaceConnection connection) {
            if (catalog.isEmpty()) {
                throw HttpProblem.invalid("`catalog` must name a catalog.");
            }
            return OrphanSearch.in(connection, catalog, schemas);
        }
    }

    public TableRoutes(Workbench bench, PageResponder pages) {
        this.connection = bench.connection();
        this.survey = bench.survey();
        this.pages = pages;
    }

    public void register(RoutesConfig routes) {
        routes.get(
                MOVE,
                request -> pages.showConnected(
                        request, "route/move.jte", () -> new MovePage(move(request), survey, survey.look())));
        routes.get(MOVE + "/content", request -> {
            Move move = move(request);
            pages.showWorkspacePart(
                    request, "route/moveResult.jte", move.link(), () -> new MoveResult(move, move.plan(connection)));
        });
        routes.get(
                ORPHANS,
                request ->
                        pages.showConnected(request, "route/orphans.jte", () -> Search.of(new RequestParams(request))));
        routes.get(ORPHANS + "/content", request -> {
            Search search = Search.of(new RequestParams(request));
            pages.showWorkspacePart(request, "route/orphansResult.jte", search.link(), () -> search.run(connection));
        });
    }

    private static Move move(Context request) {
        return Move.of(new RequestParams(request));
    }
}
