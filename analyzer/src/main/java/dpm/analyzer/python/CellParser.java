package dpm.analyzer.python;

import dpm.grammar.PythonParser;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.UnbufferedTokenStream;
import org.antlr.v4.runtime.atn.PredictionMode;

/** Parses one top-level statement at a time, and drops its tree as soon as it has its small form. */
final class CellParser extends PythonParser {
    /** Rules that call one another without a bracket between them, such as lambdas in lambdas, went too deep. */
    static final class TooDeep extends InputMismatchException {
        private static final long serialVersionUID = 1;

        TooDeep(Parser parser) {
            super(parser);
        }
    }

    private int nesting;

    private CellParser(Layout tokens) {
        super(new UnbufferedTokenStream<>(tokens, 16));
        removeErrorListeners();
        setErrorHandler(new SkipLine());
        getInterpreter().setPredictionMode(PredictionMode.SLL);
    }

    /** The code's statements. Each that cannot be read is also added to {@code broken}. */
    static List<Stmt> parse(String code, boolean notebook, List<Stmt.Broken> broken) {
        CellParser parser = new CellParser(new Layout(code, notebook));
        StatementForms forms = new StatementForms(code, broken);
        List<Stmt> body = new ArrayList<>();
        while (parser._input.LA(1) != Token.EOF) {
            if (parser._input.LA(1) == DEDENT) {
                // Left over from a broken match statement.
                parser._input.consume();
            } else {
                forms.add(parser.statement(), body);
            }
        }
        return List.copyOf(body);
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
        if (nesting > Limits.TREE_DEPTH && rule == RULE_expression) {
            throw new TooDeep(this);
        }
        nesting++;
        super.enterRule(context, state, rule);
    }

    @Override
    public void exitRule() {
        nesting--;
        super.exitRule();
    }

    /** Gives up the innermost statement, and goes on after its logical line. */
    private static final class SkipLine extends DefaultErrorStrategy {
        @Override
        public void recover(Parser parser, RecognitionException error) {
            if (!(parser.getContext() instanceof StatementContext statement)) {
                throw error;
            }
            var tokens = parser.getTokenStream();
            boolean lacksOnlyItsEnd = !(error.getOffendingToken() instanceof Layout.Fault)
                    && tokens.LT(1) != statement.getStart()
                    && (tokens.LA(-1) == NEWLINE || tokens.LA(-1) == DEDENT);
            while (!lacksOnlyItsEnd && tokens.LA(1) != Token.EOF) {
                tokens.consume();
                if (tokens.LA(-1) == NEWLINE) {
                    return;
                }
            }
        }

        @Override
        public Token recoverInline(Parser parser) {
            throw new InputMismatchException(parser);
        }

        @Override
        public void reportError(Parser parser, RecognitionException error) {}

        @Override
        public void reportMatch(Parser parser) {}

        @Override
        public void sync(Parser parser) {}
    }
}
