package dpm.analyzer.sql;

import java.util.Random;

/** Random queries that Apache Spark's grammar accepts. The few names are shared by tables, CTEs and aliases. */
final class GeneratedQueries {
    private final Random random;

    GeneratedQueries(long seed) {
        random = new Random(seed);
    }

    String query(int depth) {
        StringBuilder query = new StringBuilder();
        if (depth > 0 && chance(3)) {
            query.append(chance(5) ? "WITH RECURSIVE " : "WITH ").append(cte(depth));
            query.append(chance(2) ? ", " + cte(depth) : "").append(' ');
        }
        query.append(term(depth));
        if (depth > 0 && chance(4)) {
            query.append(pick(" UNION ", " UNION ALL ", " EXCEPT ", " INTERSECT ", " MINUS "))
                    .append(term(depth - 1));
        }
        if (chance(10)) {
            return query.append(" |> WHERE ").append(expression(depth - 1)).toString();
        }
        query.append(chance(6) ? " ORDER BY " + expression(depth - 1) + " DESC" : "");
        return query.append(chance(6) ? " LIMIT 5" : "").toString();
    }

    private String cte(int depth) {
        return word() + pick(" AS (", " (x) AS (", " (") + query(depth - 1) + ")";
    }

    private String term(int depth) {
        if (depth > 0 && chance(8)) {
            return "(" + query(depth - 1) + ")";
        }
        if (chance(10)) {
            return "TABLE " + table();
        }
        return "SELECT " + (chance(3) ? "*" : expression(depth) + pick("", " AS x", " x")) + " FROM " + relations(depth)
                + (chance(8) ? " LATERAL VIEW explode(" + expression(depth - 1) + ") e AS x" : "")
                + (chance(2) ? " WHERE " + expression(depth) : "")
                + (chance(6) ? " GROUP BY x HAVING " + expression(depth - 1) : "");
    }

    private String relations(int depth) {
        String left = relation(depth);
        return switch (random.nextInt(6)) {
            case 0 -> left + ", " + relation(depth);
            case 1 ->
                left
                        + pick(" JOIN ", " LEFT JOIN ", " FULL OUTER JOIN ", " LEFT ANTI JOIN ")
                        + relation(depth)
                        + (chance(3) ? " USING (x)" : " ON " + expression(depth - 1));
            case 2 -> left + pick(" CROSS JOIN ", " NATURAL JOIN ") + relation(depth);
            default -> left;
        };
    }

    private String relation(int depth) {
        String alias = chance(2) ? pick(" ", " AS ") + word() : "";
        return switch (random.nextInt(depth > 0 ? 10 : 5)) {
            case 0 -> "range(3)" + alias;
            case 1 -> table() + pick(" VERSION AS OF 1", " TABLESAMPLE (5 ROWS)") + alias;
            case 5, 6 -> pick("(", "LATERAL (") + query(depth - 1) + ")" + alias;
            case 7 -> "(" + table() + " JOIN " + relation(depth - 1) + ")";
            case 8 -> "f(TABLE(" + (chance(2) ? table() : "SELECT 1 FROM " + relation(depth - 1)) + "))" + alias;
            default -> table() + alias;
        };
    }

    private String expression(int depth) {
        return switch (random.nextInt(depth > 0 ? 10 : 4)) {
            case 0 -> word() + ".x";
            case 1 -> pick("1", "'FROM a'", "x /* FROM b */");
            case 2 -> pick("extract(YEAR FROM ", "substring(x FROM ", "trim(BOTH 'a' FROM ") + word() + ")";
            case 3 -> "(x IS DISTINCT FROM " + word() + ")";
            case 4 -> "(" + query(depth - 1) + ")";
            case 5 -> "(x " + pick("IN (", "NOT IN (") + query(depth - 1) + "))";
            case 6 -> "EXISTS (" + query(depth - 1) + ")";
            case 7 -> "CASE WHEN " + expression(depth - 1) + " THEN " + expression(depth - 1) + " END";
            case 8 -> "coalesce(" + expression(depth - 1) + ", " + expression(depth - 1) + ")";
            default -> expression(depth - 1) + pick(" AND ", " OR ") + expression(depth - 1);
        };
    }

    private String table() {
        return pick("", "", "", "LIVE.", "s.", "c.s.") + word();
    }

    private String word() {
        return pick("a", "b", "c", "A", "`b`", "comment", "`x y`");
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private boolean chance(int oneIn) {
        return random.nextInt(oneIn) == 0;
    }
}
