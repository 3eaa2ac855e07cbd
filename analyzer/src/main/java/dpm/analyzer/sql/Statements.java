package dpm.analyzer.sql;

import dpm.analyzer.model.DatasetKind;
import dpm.analyzer.model.Definition;
import dpm.analyzer.model.Name;
import dpm.analyzer.model.Namespace;
import dpm.analyzer.model.Read;
import dpm.analyzer.model.TempView;
import dpm.analyzer.model.Use;
import dpm.analyzer.model.WrittenName;
import dpm.grammar.SqlLexer;
import dpm.grammar.SqlParser.CdcContext;
import dpm.grammar.SqlParser.CreateContext;
import dpm.grammar.SqlParser.CreateFlowContext;
import dpm.grammar.SqlParser.CreateHeadContext;
import dpm.grammar.SqlParser.EmbeddedQueryContext;
import dpm.grammar.SqlParser.FlowHeadContext;
import dpm.grammar.SqlParser.ObjectNameContext;
import dpm.grammar.SqlParser.QueryContext;
import dpm.grammar.SqlParser.StatementContext;
import dpm.grammar.SqlParser.TableClauseContext;
import dpm.grammar.SqlParser.TableElementContext;
import dpm.grammar.SqlParser.UseContext;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** Turns the tree of one statement into facts. */
final class Statements {
    private final Tokens tokens;
    private final Session session;
    private final Names names;

    Statements(Tokens tokens, Session session) {
        this.tokens = tokens;
        this.session = session;
        names = new Names(tokens.text.source, session);
    }

    void read(StatementContext statement) {
        ParseTree first = statement.getChild(0);
        if (first instanceof CreateContext create) {
            create(create);
        } else if (first instanceof CreateFlowContext flow) {
            flow(flow.flowHead());
            CdcContext cdc = flow.cdc();
            write(cdc != null ? cdc.objectName() : flow.objectName(), cdc != null ? cdc : flow);
        } else if (first instanceof CdcContext cdc) {
            write(cdc.objectName(), cdc);
        } else if (first instanceof UseContext use) {
            use(use);
        } else {
            query(statement, null);
        }
    }

    void embedded(EmbeddedQueryContext query) {
        query(query.query(), null);
    }

    /** A command on a table, or with {@code .*} as the rest of the name, on all of a schema's. */
    void command(@Nullable ObjectNameContext object, String rest) {
        if (object != null) {
            WrittenName name = names.of(object);
            new Reads(session, names, null)
                    .command(
                            rest.isEmpty()
                                    ? name
                                    : WrittenName.parse(name.text().between("", rest), name.at()));
        }
    }

    /** A command that names nothing, and so acts on these tables of the current namespace. */
    void listing(Lexeme command, String tables) {
        WrittenName word = names.written(List.of(command));
        new Reads(session, names, null)
                .command(WrittenName.parse(word.text().slice(0, 0).between("", tables), word.at()));
    }

    void broken(CreateHeadContext node, @Nullable EmbeddedQueryContext query) {
        Head head = new Head(node, names.of(node.objectName()));
        Name owner = declare(head, head.definition(false, false, session.use));
        if (query != null) {
            query(query.query(), owner);
        }
    }

    void flow(FlowHeadContext head) {
        WrittenName name = names.of(head.objectName());
        session.facts.add(new Definition(name, DatasetKind.FLOW, false, Definition.Syntax.CURRENT, session.use));
    }

    private void query(ParserRuleContext query, @Nullable Name owner) {
        QueryWalker walker = new QueryWalker(tokens, query, session, owner);
        finish(walker, walker.query(query, new Scope(null)));
    }

    private void finish(QueryWalker walker, Scope result) {
        walker.finish();
        session.output = result.output;
        session.streams = walker.reads.streams();
    }

    private void create(CreateContext create) {
        Head head = new Head(create.createHead(), names.of(create.createHead().objectName()));
        boolean expectations = create.tableElement().stream().anyMatch(Statements::isExpectation);
        boolean scheduled = create.tableClause().stream().anyMatch(clause -> clause.schedule() != null);
        Definition definition = head.definition(expectations || create.FLOW() != null, scheduled, session.use);
        QueryWalker walker = new QueryWalker(tokens, create, session, declare(head, definition));
        Scope root = new Scope(null);
        QueryContext query = create.query();
        Scope result = query != null ? walker.query(query, root) : root;
        if (create.copy() != null) {
            walker.reads.table(names.of(create.copy().objectName()), false, root);
        } else if (query == null && create.FLOW() == null) {
            lacksQuery(create, definition);
        }
        // An expectation is checked on the query's rows, which keep the qualifiers of their columns.
        Scope constraints = new Scope(result);
        List<String> own =
                List.of("live", Reads.keys(head.name()).get(head.name().parts().size() - 1));
        root.relations.add(new Relation(own, Relation.RESULT, Relation.NOWHERE, Output.UNKNOWN));
        for (ParseTree child : create.children) {
            if (!child.equals(query)) {
                walker.walk(child, child instanceof TableElementContext ? constraints : new Scope(null));
            }
        }
        finish(walker, result);
        String key = withoutLive(head.name().name()).key();
        if (result.output.isEventLog() || result.output.holdsNames()) {
            session.eventLogs.put(key, result.output);
        } else {
            session.eventLogs.remove(key);
        }
        if (head.has(SqlLexer.LIVE)) {
            session.facts.add(head.legacyKeywords(definition, expectations, walker.reads.streams()));
        }
    }

    private void lacksQuery(CreateContext create, Definition definition) {
        Lexeme last = Lexeme.of(create.stop);
        if (last.type() == SqlLexer.PLACEHOLDER
                && create.getChild(create.getChildCount() - 1) instanceof TableClauseContext clause
                && clause.start.equals(last)) {
            session.facts.add(Gaps.hole(last));
        } else if (definition.kind() == DatasetKind.MATERIALIZED_VIEW) {
            session.facts.add(Gaps.endsEarly(last));
        }
    }

    private static boolean isExpectation(TableElementContext element) {
        if (element.constraint() != null) {
            return element.constraint().expectation() != null;
        }
        return element.column().columnOption().stream()
                .anyMatch(option ->
                        option.constraint() != null && option.constraint().expectation() != null);
    }

    /** Records a definition, and gives the owner of its reads. */
    private @Nullable Name declare(Head head, Definition definition) {
        if (!session.inPython || definition.syntax() != Definition.Syntax.PLAIN) {
            session.facts.add(definition);
        } else if (definition.kind() == DatasetKind.VIEW) {
            session.facts.add(new TempView(head.name()));
        } else {
            new Reads(session, names, null).command(head.name());
            return null;
        }
        return withoutLive(head.name().name());
    }

    private static Name withoutLive(Name name) {
        return name.isLive() && name.size() == 2 ? name.withoutFirst() : name;
    }

    private void write(ObjectNameContext table, ParserRuleContext flow) {
        WrittenName target = names.of(table);
        Name owner = withoutLive(target.name());
        session.facts.add(new Read(target, Read.Via.TARGET, owner, false, session.use, false));
        QueryWalker walker = new QueryWalker(tokens, flow, session, owner);
        Scope root = new Scope(null);
        root.relations.add(new Relation(Reads.keys(target), Relation.RESULT, Relation.NOWHERE, Output.UNKNOWN));
        Scope block = new Scope(root);
        walker.children(flow, block);
        finish(walker, block);
    }

    private void use(UseContext use) {
        WrittenName name;
        if (use.objectName() != null) {
            name = names.of(use.objectName());
        } else {
            name = use.parameter() != null ? names.computed(use.parameter()) : names.inString(Lexeme.of(use.stop));
        }
        List<String> parts = name.name().parts();
        String last = parts.get(parts.size() - 1);
        if (use.CATALOG() != null) {
            session.use = new Namespace(last, null);
        } else {
            session.use = new Namespace(parts.size() > 1 ? parts.get(0) : session.use.catalog(), last);
        }
        session.facts.add(new Use(tokens.text.source.span(use.start.getStartIndex(), Names.end(use)), session.use));
    }
}
