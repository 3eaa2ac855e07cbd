package dpm.analyzer.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SqlMutationTest {
    private static final List<String> DAMAGE = List.of(
            "'", "\"", "`", "/*", "(", ")", ";", ",", ".", "${x}", "${", " AS ", " CASE ", " FROM ", "\n", "😀", "");

    @Test
    void damageToOneStatementNeverHidesTheNext() {
        Random random = new Random(1);
        for (int seed = 0; seed < 1500; seed++) {
            StringBuilder first =
                    new StringBuilder("CREATE LIVE TABLE t AS " + new GeneratedQueries(seed * 7919L).query(1) + ";");
            int at = random.nextInt(first.length());
            first.replace(at, at + random.nextInt(4), DAMAGE.get(random.nextInt(DAMAGE.size())));
            String text = first + "\nCREATE LIVE TABLE next COMMENT 'a' AS SELECT `b` /* c */ FROM seen;";
            assertThat(Sql.of(text).reads()).as(text).endsWith("seen");
            assertThatCode(() -> SqlFuzzer.fuzzerTestOneInput(text.getBytes(StandardCharsets.UTF_8)))
                    .as(text)
                    .doesNotThrowAnyException();
        }
    }
}
