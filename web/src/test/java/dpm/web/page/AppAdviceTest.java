package dpm.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AppAdviceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            If it already runs in that mode, pass --migrated. | If it already runs in that mode, set the Mode field to Default.
            It is not known: pass --catalog and --schema.     | It is not known: fill in the Catalog and Schema fields.
            Pass --spark-catalog, or set it in dpm.yml.       | Fill in the Spark catalog field, or set it in dpm.yml.
            If it shows that, pass it as --spark-catalog;     | If it shows that, enter it in the Spark catalog field;
            Pass its value with `--conf env=VALUE`.           | Enter its value in the Configuration field, as `env=VALUE`.
            Give the value of `env` with `--conf env=...`.    | Give the value of `env` in the Configuration field, as `env=...`.
            `a` failed; --keep-going would go on              | `a` failed; “After a failure, skip only its consumers” would go on
            Offline: pass --var a=VALUE --var b=VALUE or --schema. | Offline: fill in the Schema field.
            Pass --var root=VALUE, or list its sources.       | Start dpm with --var root=VALUE, or list its sources.
            Give 2 keys with `--conf a=VALUE --conf b=VALUE`. | Give 2 keys in the Configuration field, as `a=VALUE` and `b=VALUE`.
            --catalog must name a catalog.                    | The Catalog field must name a catalog.
            If it is fine, run `dpm sign-off`.                | If it is fine, choose “Sign off” on the finding.
            If so, list it under `trusted_modules`.           | If so, choose “Trust” on the pipeline's page, or list it under `trusted_modules`.
            The time limit (--timeout) passed                 | The time limit passed
            Run `dpm clone p1 --catalog C` on `a --schema b`. | Run `dpm clone p1 --catalog C` on `a --schema b`.
            Pass `--var env=VALUE`, not --configuration.      | Pass `--var env=VALUE`, not --configuration.
            """)
    void aFlagBecomesItsControl(String message, String shown) {
        assertThat(AppAdvice.parts(message).stream()
                        .map(part -> part.code() ? "`" + part.text() + "`" : part.text())
                        .collect(Collectors.joining()))
                .isEqualTo(shown);
    }
}
