package dpm.web.page;

import dpm.migration.journal.Route;
import dpm.web.http.Link;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Advice that names a command leads to the page that does the same. */
public final class CommandPages {
    /** {@code ID} stands for one that the advice does not know. */
    private static final String ID = "(?!ID\\b)(\\w[\\w-]*)";

    private record Page(Pattern command, Function<MatchResult, Link> link) {
        Page(String command, Function<MatchResult, Link> link) {
            this(Pattern.compile("dpm " + command + "(?: --.*)?"), link);
        }
    }

    private static final List<Page> PAGES = List.of(
            new Page("(?:migrate|abort) --batch (\\d{1,18})", found -> PageLinks.batch(Long.parseLong(found.group(1)))),
            new Page("migrate " + ID, found -> PageLinks.route(Route.MIGRATION, found.group(1))),
            new Page("clone " + ID, found -> PageLinks.route(Route.CLONE, found.group(1))),
            new Page("cutover " + ID + ".* --undo", found -> PageLinks.route(Route.CUTOVER_UNDO, found.group(1))),
            new Page(
                    "cutover " + ID + " --to " + ID,
                    found -> PageLinks.route(Route.CUTOVER, found.group(1)).with("to", found.group(2))),
            new Page("cutover " + ID, found -> PageLinks.route(Route.CUTOVER, found.group(1))),
            new Page("(?:abort|status) " + ID, found -> PageLinks.latestRun(found.group(1))),
            new Page("status", found -> Link.to("/migrations")),
            new Page("(?:scan|fix) --pipeline " + ID + "(?!.* --restore)", found -> PageLinks.deployed(found.group(1))),
            new Page("fix --phase modernize", found -> Link.to("/review").with("phase", "modernize")),
            new Page("(?:pipelines|(?:clone|migrate) ID)", found -> Link.to("/workspace")),
            new Page("move-tables(?: \\S+)?", found -> Link.to("/workspace/move-tables")),
            new Page("init --pipeline " + ID, found -> PageLinks.LINKING.with("id", found.group(1))),
            new Page("init", found -> PageLinks.LINKING),
            new Page("orphans", found -> Link.to("/workspace/orphans")),
            new Page("explain ([a-z-]+)", found -> PageLinks.rule(found.group(1))));

    private CommandPages() {}

    /** Null for other text, and for what only the command line does. */
    public static @Nullable Link of(String code) {
        if (code.startsWith("dpm ")) {
            for (Page page : PAGES) {
                Matcher found = page.command().matcher(code);
                if (found.matches()) {
                    return page.link().apply(found);
                }
            }
        }
        return null;
    }
}
