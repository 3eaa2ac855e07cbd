package dpm.analyzer.python;

import dpm.analyzer.model.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one evaluation saw of the calls of {@code dlt}, by the place of each callee, for the rewrite. */
final class DltCalls {
    /** The calls at one place. */
    static final class Seen {
        final Set<String> members = new HashSet<>(2);
        final List<Span> reads = new ArrayList<>(0);

        /** Why one of them has no exact successor, as the end of a sentence. */
        @Nullable
        String objection;

        /** A keyword that needs a new name, and that is not written at the call. */
        @Nullable
        String distantKeyword;

        boolean renamedKeyword;
        boolean sparkIsUnusable;
        boolean sparkIsUnset;
        int datasets;
        int batchDatasets;
    }

    final Map<Span, Seen> byCallee = new HashMap<>();

    /** For a module's path, a sentence about a file that gets {@code dlt} from it. */
    final Map<String, String> borrowers = new HashMap<>();

    private Seen at(Call call) {
        return byCallee.computeIfAbsent(call.code().span(call.callee()), span -> new Seen());
    }

    void called(String member, Call call) {
        Seen seen = at(call);
        seen.members.add(member);
        List<String> keywords = new ArrayList<>();
        for (Call.Argument argument : call.arguments()) {
            String keyword = argument.name();
            if (keyword != null) {
                keywords.add(keyword);
                boolean renamed = DltMembers.renamed(member, keyword) != null;
                seen.renamedKeyword |= renamed;
                seen.distantKeyword =
                        renamed && argument.written() instanceof Expr.Starred ? keyword : seen.distantKeyword;
            }
        }
        String objection = DltMembers.objection(member, call.positional().size(), keywords);
        if (objection == null && call.unlisted() != null && DltMembers.dependsOnArguments(member)) {
            objection = "gets arguments that are known only when the code runs";
        }
        seen.objection = objection == null ? seen.objection : objection;
        if (keywords.contains("replace_where")) {
            seen.datasets++;
        }
    }

    void read(Call call, Call.@Nullable Argument name) {
        Seen seen = at(call);
        if (name != null && !seen.reads.contains(name.span())) {
            seen.reads.add(name.span());
        }
        Value spark = call.in().scope.find("spark");
        seen.sparkIsUnset |= !call.in().scope.hasLocal("spark");
        seen.sparkIsUnusable |= spark != null
                && !Values.choices(spark).stream()
                        .allMatch(choice -> choice == SparkObject.SESSION
                                || choice instanceof Unknown
                                || choice instanceof Value.External);
    }

    void started(Call dataset) {
        at(dataset).datasets++;
    }

    void finished(Call dataset, boolean batch) {
        at(dataset).batchDatasets += batch ? 1 : 0;
    }

    void borrowed(String module, String borrower, String name) {
        borrowers.putIfAbsent(module, "`" + borrower + "` gets `" + name + "` through this module, and would lose it.");
    }
}
