package dpm.analyzer.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dpm.analyzer.Estate;
import dpm.analyzer.model.finding.Verdict;
import dpm.analyzer.settings.ScanOptions;
import dpm.analyzer.source.MemoryTree;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InferenceTest {
    private static final String A = "CREATE LIVE TABLE a AS SELECT 1 AS id;\n";
    private static final String B = "CREATE LIVE TABLE b AS SELECT * FROM LIVE.a;\n";
    private static final String PYTHON = "import dlt\n@dlt.table\ndef a():\n    return spark.range(1)\n";

    private static List<String> pipelines(Estate estate) {
        return estate.scan().pipelines().stream()
                .map(pipeline ->
                        pipeline.settings().name() + " " + pipeline.settings().sources())
                .toList();
    }

    @Test
    void aFileThatCallsAFactoryElsewhereInTheRepositoryIsASource() {
        Estate estate = Estate.of("etl/a.sql", A)
                .and("etl/b.py", "from lib import build\nbuild(spark)\n")
                .and(
                        "lib/__init__.py",
                        "import dlt\ndef build(s):\n    dlt.table(name='x')(lambda: s.table('raw.a'))\n");
        assertThat(pipelines(estate)).containsExactly("etl [etl/a.sql, etl/b.py]");
        String slow = "for i in range(900):\n    for j in range(900):\n        n = i + j\n";
        Estate unfinished = estate.and("etl/b.py", "from lib import build\n" + slow + "build(spark)\n");
        assertThat(pipelines(unfinished)).contains("etl [etl/a.sql, etl/b.py]");
    }

    @Test
    void foldersJoinOnlyOverADatasetThatOneOfThemDefines() {
        Estate estate = Estate.of("bronze/a.sql", A).and("silver/b.sql", B);
        assertThat(pipelines(estate)).containsExactly("bronze [bronze/a.sql, silver/b.sql]");
        assertThat(pipelines(estate.and("copy/a.sql", A))).hasSize(3);
    }

    @Test
    void anUnreadableSettingsFileKeepsInferredPipelinesFromReadyAndTheNearestIsNamed() {
        Estate estate = Estate.of("crm/src/a.sql", A)
                .and("crm/databricks.yml", "bundle: [")
                .and("finance/a.sql", A)
                .and("finance/main.tf", "resource \"databricks_pipeline\" \"p\" {")
                .is(Verdict.NEEDS_REVIEW, Verdict.NEEDS_REVIEW);
        assertThat(estate.scan().pipelines())
                .flatExtracting(PipelineResult::reasons)
                .containsSubsequence(
                        "Its settings may be in `crm/databricks.yml`, which could not be read.",
                        "Its settings may be in `finance/main.tf`, which could not be read.");
    }

    @Test
    void migratedFoldersStayJoinedWithoutLive() {
        Estate estate = Estate.of("bronze/a.sql", "CREATE MATERIALIZED VIEW a AS SELECT 1")
                .and("silver/b.sql", "CREATE MATERIALIZED VIEW b AS SELECT * FROM v")
                .and("silver/v.sql", "CREATE TEMPORARY VIEW v AS SELECT * FROM a")
                .migrated();
        assertThat(pipelines(estate)).containsExactly("bronze [bronze/a.sql, silver/b.sql, silver/v.sql]");
    }

    @Test
    void scriptsAndStandaloneObjectsAreNoPipelines() {
        assertThat(pipelines(Estate.of("a.sql", "CREATE TABLE a AS SELECT * FROM raw.x; CREATE TEMP VIEW v AS SELECT 1")
                        .and("b.sql", "CREATE MATERIALIZED VIEW ${c}.s.b AS SELECT * FROM raw.x")
                        .and("c.sql", "CREATE STREAMING TABLE c SCHEDULE EVERY 1 HOUR AS SELECT * FROM STREAM raw.x")
                        .findsNothing()))
                .isEmpty();
    }

    @Test
    void aTestThatImportsAPipelineIsNotOne() {
        assertThat(pipelines(Estate.of("etl.py", PYTHON).and("test_etl.py", "import etl\nspark.table('raw.x')\n")))
                .containsExactly(". [etl.py]");
    }

    @Test
    void aBrokenFileBesideThePipelineKeepsItFromReady() {
        Estate.sql(A)
                .and("b.py", "import dlt\n@dlt.table\ndef b(:\n    return 1\n")
                .is(Verdict.NEEDS_REVIEW);
        Estate.sql(A)
                .and("b.py", "from pyspark import pipelines as dp\n@dp.table\ndef b(:\n    return 1\n")
                .is(Verdict.NEEDS_REVIEW);
        Estate.sql(A).and("b.py", "@dlt.table\ndef b(:\n    return 1\n").is(Verdict.NEEDS_REVIEW);
        Estate.sql(A).and("b.sql", "CREATE LIVE TABLE b AS SELECT FROM WHERE (").is(Verdict.NEEDS_REVIEW);
        Estate.sql(A).and("b.sql", "CRATE LIVE TABLE b AS SELECT 1").is(Verdict.NEEDS_REVIEW);
        Estate.sql(A)
                .and("b.py", "import dlt\n@dlt.resource\ndef b(:\n    return 1\n")
                .is(Verdict.READY);
        Estate.sql(A).and("b.ipynb", "{\"cells\": [").is(Verdict.NEEDS_REVIEW);
    }

    @Test
    void oneFileIsScannedInTheContextOfItsRepository() {
        Estate.of("bronze/a.sql", A)
                .and("silver/b.sql", B + "CREATE LIVE TABLE c AS SELECT * FROM raw.x;")
                .and(".git/HEAD", "ref: refs/heads/main")
                .only("bronze/a.sql")
                .findsNothing()
                .is(Verdict.BLOCKED);
    }

    @Test
    void aHelperIsScannedAsItsPipelineRunsIt() {
        Estate.of("src/helper.py", "def load(spark):\n    return spark.table('raw.x')\n")
                .and("src/etl.py", "import dlt, helper\n@dlt.table\ndef a():\n    return helper.load(spark)\n")
                .and("dpm.yml", "pipelines: [{name: p, sources: [src/etl.py], catalog: main, schema: s}]")
                .only("src/helper.py")
                .finds("unqualified-read error src/helper.py:2");
    }

    @Test
    void aMigratedPipelineKeepsTheFoldersThatModernizingLeftWithoutLive() {
        Estate estate = Estate.of("bronze/a.sql", "CREATE MATERIALIZED VIEW a AS SELECT 1")
                .and("gold/c.sql", "CREATE MATERIALIZED VIEW c AS SELECT * FROM b")
                .and("old/d.sql", "CREATE LIVE TABLE d AS SELECT * FROM a")
                .and("silver/b.sql", "CREATE MATERIALIZED VIEW b AS SELECT * FROM a")
                .migrated("bronze");
        assertThat(pipelines(estate))
                .containsExactly("bronze [bronze/a.sql, gold/c.sql, silver/b.sql]", "old [old/d.sql]");
    }

    @Test
    void codeThatLooksWrittenForTheDefaultModeGetsNoSafeFixThatWouldBreakIt() {
        Estate estate = Estate.of("bronze/a.sql", "CREATE OR REFRESH MATERIALIZED VIEW a AS SELECT 1")
                .and("gold/b.sql", "CREATE OR REFRESH MATERIALIZED VIEW b AS SELECT * FROM a");
        assertThat(pipelines(estate)).containsExactly("bronze [bronze/a.sql, gold/b.sql]");
        estate.hasUnsafeFix("unqualified-read", "looks written for the default mode");
    }

    @Test
    void testsAndTheirFixturesAreNoPipelinesUnlessTheyAreAskedFor() {
        Estate estate = Estate.of("tests/fixtures/a.sql", A)
                .and("lib/test/a.sql", A)
                .and("lib/test/test_a.py", "import pytest")
                .and("src/test_dlt.py", PYTHON + "assert a")
                .and("stages/test/a.sql", A)
                .and("exams/test_scores.py", PYTHON);
        assertThat(pipelines(estate))
                .containsExactly("exams [exams/test_scores.py]", "stages/test [stages/test/a.sql]");
        assertThat(pipelines(estate.only("tests"))).containsExactly("tests/fixtures [tests/fixtures/a.sql]");
    }

    @Test
    void anArchivedCopyIsNoFurtherPipeline() throws IOException {
        byte[] same = dbc("-- a demo\\n" + A.strip());
        MemoryTree tree = new MemoryTree(Map.of(
                "src/a.sql",
                A.getBytes(UTF_8),
                "copy.dbc",
                same,
                "old.dbc",
                dbc("CREATE LIVE TABLE z AS SELECT 1"),
                "older.dbc",
                dbc("CREATE LIVE TABLE z AS SELECT 1")));
        assertThat(Scanner.scan(new ScanRequest.Files(tree, List.of(""), ScanOptions.NONE))
                        .pipelines())
                .map(pipeline -> pipeline.settings().name())
                .containsExactlyInAnyOrder("src", "old.dbc");
    }

    private static byte[] dbc(String command) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry("a.sql"));
            zip.write(("{\"commands\": [{\"command\": \"" + command + "\"}]}").getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    @Test
    void templatedSqlIsReportedButNotDbts() {
        String template =
                "{% for t in tables %}\nCREATE OR REFRESH MATERIALIZED VIEW {{ t }} AS SELECT 1;\n{% endfor %}";
        Estate.of("a.sql", template).is(Verdict.NEEDS_REVIEW);
        Estate.of("a.sql.j2", template).is(Verdict.NEEDS_REVIEW);
        Estate.of("a.sql", "{% macro mv(r) %}create materialized view {{ r }} as select 1{% endmacro %}")
                .findsNothing();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "from acme import build\nbuild(spark, 'conf.yml')",
                "import acme\nflow = acme.Flow(\n    session=spark,\n)\nflow.register()",
                "import acme\nfor row in spark.table('main.ops.spec').collect():\n    acme.build(spark, row)",
                "import acme\ntry:\n    acme.build(spark)\nexcept KeyError:\n    pass",
                "import acme\nflows = [acme.build(spark, t) for t in ['a']]",
                "import acme\nflow: acme.Flow = acme.Flow(spark)",
                "import acme\n@acme.table(spark)\ndef x():\n    return 1",
                "import acme\nfrom pyspark.sql import SparkSession\nacme.build(SparkSession.getActiveSession())",
                "import acme\nacme.build({'session': spark})",
                "import acme\ns = spark\na, b = acme.Flow().run(s)",
                "import acme\nacme.build(spark)\nspark.range(1).write.saveAsTable('main.ops.log')",
                "import acme, os\nif os.environ.get('ON'):\n    acme.build(spark)",
                "import acme\ndef main():\n    acme.build(spark)\nif __name__ == '__main__':\n    main()"
            })
    void aFileBesideTheSourcesThatPassesSparkToMissingCodeKeepsThemFromReady(String code) {
        Estate estate = Estate.of("etl/a.sql", A).and("etl/b.py", code).is(Verdict.NEEDS_REVIEW);
        assertThat(pipelines(estate)).containsExactly("etl [etl/a.sql, etl/b.py]");
        estate.and("dpm.yml", "trusted_modules: [acme]").is(Verdict.READY);
        estate.and("dpm.yml", "exclude: [etl/b.py]").is(Verdict.READY);
        Estate.of("etl/a.sql", A).and("jobs/b.py", code).is(Verdict.READY);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "import acme, re\nX = re.compile('a')\ndef load(spark):\n    return acme.read(spark)",
                "import acme\ndef size(s):\n    return s.range(1).count()\nacme.draw(size(spark))",
                "import acme\nacme.load('x.csv').write.saveAsTable('raw.x')",
                "import dlt\ndlt.pipeline('p').run(spark.range(1).toPandas())",
                "import acme\nspark.range(1).show()\nacme.draw('report.pdf')",
                "import acme, logging\nlog = logging.getLogger()\ndef load(spark):\n    return acme.read(spark)",
                "import dbldatagen\ndbldatagen.DataGenerator(spark, rows=5).build().show()",
                "# Databricks notebook source\n# MAGIC %run ./setup\n\n# COMMAND ----------\n\nreset(spark)"
            })
    void aJobOrScriptBesideTheSourcesIsNone(String code) {
        assertThat(pipelines(Estate.of("etl/a.sql", A).and("etl/b.py", code))).containsExactly("etl [etl/a.sql]");
    }

    @Test
    void aFileThatOnlyCallsAFrameworkIsASource() {
        Estate.python("from src.flow import Flow\nFlow.invoke_dlt_pipeline(spark, 'bronze')")
                .is(Verdict.NEEDS_REVIEW);
        Estate.python("import dlt\nimport acme\nacme.build(spark)").is(Verdict.NEEDS_REVIEW);
        Estate.python("from acme import dlt\n@dlt.table\ndef a():\n    return acme.load()")
                .is(Verdict.NEEDS_REVIEW);
        assertThat(pipelines(Estate.python("import acme\nacme.build(spark)"))).isEmpty();
        assertThat(pipelines(Estate.python("import dlt, acme\nacme.load(dlt.pipeline('p'), spark)")))
                .isEmpty();
    }
}
