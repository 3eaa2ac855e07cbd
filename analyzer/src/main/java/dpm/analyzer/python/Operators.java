package dpm.analyzer.python;

import dpm.grammar.PythonLexer;
import dpm.grammar.PythonParser.ChainContext;
import dpm.grammar.PythonParser.OperandContext;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Applies precedence to the flat chain of operands and operators that the grammar gives. */
final class Operators {
    /** Stands for each comparison after the first in {@code a < b < c}. */
    static final String CHAINED = "chained";

    private static final int NOT = 3;
    private static final int COMPARISON = 4;
    private static final int SIGN = 11;
    private static final int POWER = 12;

    private final ExpressionForms forms;
    private final List<Object> items = new ArrayList<>();
    private int next;
    private int end;

    private Operators(ExpressionForms forms) {
        this.forms = forms;
    }

    static Expr apply(ChainContext chain, ExpressionForms forms) {
        Operators operators = new Operators(forms);
        for (ParseTree child : chain.children) {
            if (child instanceof OperandContext operand) {
                for (int i = 0; i < ExpressionForms.signs(operand); i++) {
                    operators.items.add(((TerminalNode) operand.getChild(i)).getSymbol());
                }
                operators.items.add(operand);
            } else {
                operators.items.add(((TerminalNode) child).getSymbol());
            }
        }
        forms.descend(operators.items.size() / 2, chain);
        Expr whole = operators.climb(0);
        forms.ascend(operators.items.size() / 2);
        return whole;
    }

    private Expr climb(int weakest) {
        Object first = items.get(next++);
        int start;
        Expr left;
        if (first instanceof OperandContext operand) {
            start = operand.children.get(ExpressionForms.signs(operand)) instanceof TerminalNode atom
                    ? atom.getSymbol().getStartIndex()
                    : ExpressionForms.start(operand.children.get(ExpressionForms.signs(operand)));
            left = forms.primary(operand);
            end = ExpressionForms.end(operand);
        } else {
            Token prefix = (Token) first;
            start = prefix.getStartIndex();
            Expr value = climb(prefix.getType() == PythonLexer.NOT ? NOT : SIGN);
            left = new Expr.Unary(start, end, forms.text(prefix), value);
        }
        boolean compared = false;
        while (next < items.size() && strength((Token) items.get(next)) >= weakest) {
            Token token = (Token) items.get(next++);
            int strength = strength(token);
            String operator = forms.text(token);
            if (token.getType() == PythonLexer.NOT || (token.getType() == PythonLexer.IS && nextIsNot())) {
                operator += " " + forms.text((Token) items.get(next++));
            }
            Expr right = climb(strength == POWER ? SIGN : strength + 1);
            left = new Expr.Binary(start, end, compared && strength == COMPARISON ? CHAINED : operator, left, right);
            compared = strength == COMPARISON;
        }
        return left;
    }

    private boolean nextIsNot() {
        return items.get(next) instanceof Token token && token.getType() == PythonLexer.NOT;
    }

    private static int strength(Token operator) {
        return switch (operator.getType()) {
            case PythonLexer.OR -> 1;
            case PythonLexer.AND -> 2;
            case PythonLexer.COMPARISON, PythonLexer.IN, PythonLexer.IS, PythonLexer.NOT -> COMPARISON;
            case PythonLexer.PIPE -> 5;
            case PythonLexer.CARET -> 6;
            case PythonLexer.AMPERSAND -> 7;
            case PythonLexer.SHIFT -> 8;
            case PythonLexer.PLUS, PythonLexer.MINUS -> 9;
            case PythonLexer.POWER -> POWER;
            default -> 10;
        };
    }
}
