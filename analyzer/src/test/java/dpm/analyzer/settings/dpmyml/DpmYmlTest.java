package dpm.analyzer.settings.dpmyml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dpm.analyzer.model.InputException;
import dpm.analyzer.model.Mode;
import dpm.analyzer.settings.PipelineSettings;
import dpm.analyzer.settings.Project;
import dpm.analyzer.settings.SettingsFixture;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DpmYmlTest {
    @Test
    void readsEveryKeyOfVersionOne() {
        SettingsFixture repo = SettingsFixture.of("team/dpm.yml", """
                version: 1
                spark_catalog: workspace
                exclude: [archive/**]
                ignore: [legacy-ddl]
                standalone: [adhoc]
                pipelines:
                  - name: orders
                    bundle_target: prod
                    sources: [src/**, ../shared/a.sql]
                    root_path: src
                    catalog: main
                    schema: sales
                    spark_catalog: other
                    mode: default
                    pipeline_id: 0047
                    configuration: {env: prod, retries: 03, empty: ""}
                  - {name: old, sources: src/a.sql}
                  - {name: unsure, sources: src/a.sql, catalog: "?"}
                """)
                .and("team/archive/dpm.yml", "not: read")
                .code("team/src/a.sql", "shared/a.sql")
                .declares(
                        "orders@prod default main.sales [team/src/a.sql, shared/a.sql]",
                        "old legacy hive.? [team/src/a.sql]",
                        "unsure legacy ?.? [team/src/a.sql]");
        Project project = repo.read();
        PipelineSettings orders = project.pipelines().get(0);

        assertThat(project.pipelines())
                .map(PipelineSettings::sparkCatalog)
                .containsExactly("other", "hive_metastore", "workspace");
        assertThat(orders.pipelineId()).isEqualTo("0047");
        assertThat(orders.importRoots()).containsExactly("team/src");
        assertThat(orders.configuration()).isEqualTo(Map.of("env", "prod", "retries", "03", "empty", ""));
        assertThat(project.excluded()).accepts("team/archive/x/a.sql").rejects("archive/a.sql", "team/archived/a.sql");
        assertThat(project.standalone()).accepts("team/adhoc/a.py").rejects("team/a.py");
        assertThat(project.ignored().test("legacy-ddl", "team/src/a.sql")).isTrue();
        assertThat(project.ignored().test("legacy-ddl", "shared/a.sql")).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ignore: []~spark-catalog: a | dpm.yml:2: unknown key `spark-catalog`. Did you mean `spark_catalog`?
            pipelines:~- name: a~  catlog: b | dpm.yml:3: unknown key `catlog`. Did you mean `catalog`?
            notifications: [] | dpm.yml:1: unknown key `notifications`. The keys here are `version`, `spark_catalog`,
            pipelines:~- target: b | dpm.yml:2: unknown key `target`. Did you mean `schema`?
            version: 2~new: key | dpm.yml:1: version 2 is not known
            pipelines:~- name: a | dpm.yml:2: a pipeline needs `sources`
            pipelines:~  name: a | dpm.yml:2: `pipelines` must be a list
            pipelines:~- {name: a, sources: [], mode: new} | dpm.yml:2: `mode` must be `legacy` or `default`
            spark_catalog: [a] | dpm.yml:1: `spark_catalog` must be a single value
            ignore: []~ignore: [a] | dpm.yml:2: the key `ignore` is there twice
            ignore: []~---~exclude: [a] | dpm.yml:3: it holds a second YAML document
            exclude:~  - **/old | dpm.yml:2:
            ignore: [a,~~ | dpm.yml:1: it is not valid YAML
            just text | dpm.yml:1: the file must be a map
            """)
    void anErrorNamesTheFileAndTheLine(String text, String message) {
        assertThatThrownBy(SettingsFixture.of("dpm.yml", text.replace('~', '\n'))::read)
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(message);
    }

    @ParameterizedTest
    @CsvSource({
        "**/old/**, old/a.sql, true",
        "**/*.sql, a/b/c.sql, true",
        "src/**.sql, src/b/c.sql, true",
        "*.sql, a/c.sql, false",
        "src/*, src/deep/c.sql, true",
        "v[0-9]/?.sql, v1/a.sql, true",
        "v[!0-9]/a.sql, v1/a.sql, false",
        "./a+b (1)/, a+b (1)/c.sql, true",
        "*a*a*a*a*a*a*a*a*a*a*a*a*b, aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, false"
    })
    void patterns(String pattern, String path, boolean covered) {
        assertThat(SettingsFixture.of("dpm.yml", "exclude: ['" + pattern + "']")
                        .read()
                        .excluded()
                        .test(path))
                .isEqualTo(covered);
    }

    @Test
    void anEntryWithOnlyAnIdLinksAPipelineDeclaredElsewhere() {
        SettingsFixture repo = SettingsFixture.of(
                        "databricks.yml",
                        "resources: {pipelines: {p: {catalog: c, target: s}}}\ntargets: {dev: {}, prod: {}}")
                .and("dpm.yml", "pipelines: [{name: p@prod, pipeline_id: '42'}]");
        repo.workspaceModes.put("42", Mode.DEFAULT);

        repo.declares("p@dev legacy c.s []", "p@prod default c.s []");
        assertThatThrownBy(repo.and("dpm.yml", "pipelines: [{name: p, pipeline_id: '42'}]")::read)
                .hasMessageContaining("names 2 pipelines or targets");
    }

    @Test
    void trustedModulesAddUpAndTracesAreListed() {
        SettingsFixture repo = SettingsFixture.of(
                        "dpm.yml", "trusted_modules: [acme]\ntraces: [traces/*.json, gone.json]\n")
                .and("team/dpm.yml", "trusted_modules: team.log\npipelines: [{name: a, sources: [a.sql]}]\n")
                .and("traces/a.json", "{}")
                .code("team/a.sql");
        assertThat(repo.only().trustedModules()).containsExactly("team.log", "acme");
        assertThat(repo.read().trustedModules().apply("b.py")).containsExactly("acme");
        assertThat(repo.read().traces()).containsExactly("traces/a.json", "gone.json");
        assertThatThrownBy(SettingsFixture.of("dpm.yml", "trusted_modules: [acme-logging]")::read)
                .hasMessageContaining("dpm.yml:1: `acme-logging` is not a module's name");
    }

    @Test
    void aLinkFillsOnlyWhatABundleLeavesUnknown() {
        SettingsFixture repo = SettingsFixture.of("databricks.yml", """
                        resources:
                          pipelines:
                            a: {catalog: "${var.c}", target: s, configuration: {k: known}, libraries: [{glob: {include: "**"}}]}
                        """)
                .and(
                        "dpm.yml",
                        "pipelines: [{name: a, catalog: main, schema: other, owner: me, configuration: {k: x, j: y}}]")
                .code("a.sql");
        repo.declares("a legacy main.s [a.sql]");
        assertThat(repo.only().configuration()).isEqualTo(Map.of("k", "known", "j", "y"));
        assertThat(repo.only().owner()).isEqualTo("me");
        repo.and("dpm.yml", "pipelines: [{name: a, mode: default}]").declares("a default ?.s [a.sql]");
    }
}
