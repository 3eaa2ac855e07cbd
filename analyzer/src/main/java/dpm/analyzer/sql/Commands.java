package dpm.analyzer.sql;

import dpm.grammar.SqlLexer;
import java.util.regex.Pattern;

/**
 * Recognises, by their first words, the statements of Databricks SQL that the grammar leaves out because they define no
 * dataset. Only the queries inside them are parsed.
 */
final class Commands {
    private static final String OBJECT = "(CATALOG|SCHEMA|DATABASE|NAMESPACE|FUNCTION|PROCEDURE|VOLUME|LOCATION|SHARE"
            + "|RECIPIENT|PROVIDER|CONNECTION|SERVER|CREDENTIAL|POLICY|GROUP|INDEX|WIDGET|VARIABLE|TAG)";
    private static final String QUALITY =
            "((TEMP|TEMPORARY|EXTERNAL|FOREIGN|STORAGE|SERVICE|BLOOMFILTER|MATERIALIZED|STREAMING|GOVERNED) )?";
    private static final Pattern BLOCK = Pattern.compile(
            "(\\S+ : )?(BEGIN|END|IF|ELSE|ELSEIF|CASE|WHEN|WHILE|LOOP|REPEAT|UNTIL|FOR|LEAVE|ITERATE|DECLARE) "
                    + "|CREATE (OR REPLACE )?PROCEDURE ");
    private static final Pattern COMMAND = Pattern.compile("(CREATE (OR REPLACE )?" + QUALITY + OBJECT
            + "|(ALTER|DROP|UNDROP) " + QUALITY + "(" + OBJECT + "|TABLE|VIEW)"
            + "|(GRANT|DENY|REVOKE) (\\S+ )*(ON|SELECT|USE|CREATE|MODIFY|ALL|READ|WRITE)"
            + "|SHOW (\\S+ )?(" + OBJECT
            + "S?|TABLES?|VIEWS|COLUMNS|PARTITIONS|TBLPROPERTIES|GRANTS?|USERS|POLICIES|ALL)"
            + "|SET (VAR|VARIABLE|TIME ZONE|TAG|RECIPIENT|ROLE|- V)|SET \\S+( [.] \\S+)*(?= $)|SET(?= $)|UNSET TAG"
            + "|(ADD|LIST) (JAR|FILE|ARCHIVE)S?|LIST '|(ANALYZE|TRUNCATE|UNCACHE|REPAIR|REORG) TABLES?"
            + "|CACHE (LAZY|TABLE|SELECT)|CLEAR CACHE|COMMENT ON|CONVERT TO|COPY INTO|(FSCK|MSCK) REPAIR|LOAD DATA"
            + "|GENERATE \\S+ FOR|SYNC (SCHEMA|TABLE|AS)|REMOVE (WIDGET|')|(GET|PUT) '|GET DIAGNOSTICS|EXECUTE IMMEDIATE"
            + "|DESC|DESCRIBE|EXPLAIN|OPTIMIZE|VACUUM|RESTORE|REFRESH|RESET|CALL|SIGNAL|RESIGNAL|COMMIT|ROLLBACK) ");
    private static final Pattern WITHOUT_QUERY = Pattern.compile("(GRANT|DENY|REVOKE|SHOW|COPY) ");
    private static final int WORDS = 12;

    private Commands() {}

    /** What the first words make of a statement. */
    enum Kind {
        /** No command. */
        NONE,
        /** {@code SET key = value}. */
        SETTING,
        /** {@code SELECT} is a privilege in it, or reads files. */
        WITHOUT_QUERY,
        /** Part of a script, in which another statement may begin without a semicolon before it. */
        BLOCK,
        OTHER
    }

    static Kind of(Tokens tokens, int first) {
        if (equalsSign(tokens, first) > 0) {
            return Kind.SETTING;
        }
        StringBuilder words = new StringBuilder();
        for (int i = first; i < first + WORDS && !tokens.get(i).isEnd(); i++) {
            Lexeme token = tokens.get(i);
            boolean quoted = token.type() == SqlLexer.STRING || token.type() == SqlLexer.QUOTED;
            words.append(quoted ? "'" : tokens.text.subSequence(token.start(), token.end()))
                    .append(' ');
        }
        if (BLOCK.matcher(words).lookingAt()) {
            return Kind.BLOCK;
        }
        if (!COMMAND.matcher(words).lookingAt()) {
            return Kind.NONE;
        }
        return WITHOUT_QUERY.matcher(words).lookingAt() ? Kind.WITHOUT_QUERY : Kind.OTHER;
    }

    /** The number of the {@code =} in {@code SET key = value}, or -1 for another statement. */
    static int equalsSign(Tokens tokens, int first) {
        if (tokens.get(first).type() != SqlLexer.SET) {
            return -1;
        }
        int i = first + 2;
        while (!tokens.get(i).isEnd()
                && tokens.get(i).type() != SqlLexer.EQ
                && tokens.get(i).start() == tokens.get(i - 1).end()) {
            i++;
        }
        return tokens.text.at(tokens.get(i).start()) == '=' && !tokens.get(i).isEnd() ? i : -1;
    }

    /** Whether a query begins at this token of a command. */
    static boolean startsQuery(Tokens tokens, int index) {
        Lexeme before = tokens.get(index - 1);
        return switch (tokens.get(index).type()) {
            case SqlLexer.SELECT -> true;
            case SqlLexer.WITH -> {
                int third = tokens.get(index + 2).type();
                boolean options = tokens.get(index + 1).getText().regionMatches(true, 0, "DBPROPERTIES", 0, 12)
                        || tokens.get(index + 1).is("SERDEPROPERTIES")
                        || tokens.get(index + 1).is("PROPERTIES")
                        || tokens.get(index + 1).is("OPTIONS");
                yield tokens.get(index + 1).type() == SqlLexer.RECURSIVE
                        || third == SqlLexer.AS
                        || (third == SqlLexer.LPAREN && !options);
            }
            case SqlLexer.FROM, SqlLexer.TABLE ->
                switch (before.type()) {
                    case SqlLexer.LPAREN,
                            SqlLexer.AS,
                            SqlLexer.UNION,
                            SqlLexer.ALL,
                            SqlLexer.EXCEPT,
                            SqlLexer.INTERSECT ->
                        tokens.get(index + 1).type() != SqlLexer.LPAREN
                                || tokens.get(index).type() == SqlLexer.FROM;
                    default -> before.is("RETURN") || before.is("QUERY") || before.is("EXPLAIN");
                };
            default -> false;
        };
    }
}
