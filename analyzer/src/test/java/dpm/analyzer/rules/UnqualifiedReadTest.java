package dpm.analyzer.rules;

import dpm.analyzer.Estate;
import dpm.analyzer.model.Verdict;
import org.junit.jupiter.api.Test;

class UnqualifiedReadTest {
    private static final String RULE = "unqualified-read";

    @Test
    void namesBothTablesAndKeepsTodays() {
        Estate.sql("CREATE LIVE TABLE a AS SELECT * FROM raw.rates JOIN `Days`;\n")
                .says(RULE, "`raw.rates` reads `hive_metastore.raw.rates` today and will read `main.raw.rates`")
                .is(Verdict.BLOCKED)
                .prepares(
                        "CREATE LIVE TABLE a AS SELECT * FROM hive_metastore.raw.rates JOIN hive_metastore.default.`Days`;\n");
    }

    @Test
    void quotesACatalogThatNeedsIt() {
        Estate.sql("CREATE LIVE TABLE a AS SELECT * FROM raw.rates")
                .settings("main", "sales", "old-lake")
                .prepares("CREATE LIVE TABLE a AS SELECT * FROM `old-lake`.raw.rates");
    }

    @Test
    void aSingleNameKeepsItsMeaningOnlyInTheDefaultSchemaAndWithoutAViewOfThatName() {
        String read = "CREATE LIVE TABLE a AS SELECT * FROM rates;\n";
        Estate.sql(read).settings("main", "DEFAULT", "Main").findsNothing().is(Verdict.READY);
        Estate.sql(read).settings("main", "sales", "main").finds("unqualified-read error a.sql:1");
        Estate.sql(read + "CREATE LIVE VIEW rates AS SELECT 1;")
                .settings("main", "default", "main")
                .finds("unqualified-read error a.sql:1");
    }

    @Test
    void readingItsOwnNameIsOneFinding() {
        Estate.sql("CREATE LIVE TABLE orders AS SELECT * FROM orders")
                .finds("unqualified-read error a.sql:1")
                .says(RULE, "self-reference");
    }

    @Test
    void theSparkCatalogIsAskedForAndNeverGuessed() {
        Estate.sql("CREATE LIVE TABLE a AS SELECT * FROM raw.rates")
                .settings("main", "sales", null)
                .finds("unqualified-read warning a.sql:1")
                .says(RULE, "--spark-catalog")
                .hasNoFix(RULE)
                .is(Verdict.NEEDS_REVIEW);
    }

    @Test
    void theCatalogGoesBeforeAComputedName() {
        Estate.sql("CREATE LIVE TABLE a AS SELECT * FROM ${db}.rates")
                .conf("db", "raw")
                .prepares("CREATE LIVE TABLE a AS SELECT * FROM hive_metastore.${db}.rates");
        Estate.python("""
                        import dlt
                        def declare(name):
                            @dlt.table(name=name)
                            def copy():
                                return spark.table(f"raw.{name}")
                        for name in ["a", "b"]:
                            declare(name)
                        """).finds("unqualified-read error a.py:5").prepares("""
                        import dlt
                        def declare(name):
                            @dlt.table(name=name)
                            def copy():
                                return spark.table(f"hive_metastore.raw.{name}")
                        for name in ["a", "b"]:
                            declare(name)
                        """);
    }

    @Test
    void aNameWhoseNumberOfPartsVariesGetsNoFix() {
        Estate.python("""
                        import dlt
                        def load(name):
                            return spark.table(name)
                        @dlt.table
                        def a():
                            return load("raw.x").union(load("lake.raw.y"))
                        """).finds("unqualified-read error a.py:3").hasNoFix(RULE);
    }

    @Test
    void aMigratedPipelineThatSharesTheFileRulesTheFixOut() {
        Estate.sql("CREATE LIVE TABLE a AS SELECT * FROM raw.rates")
                .and("dpm.yml", """
                        pipelines:
                          - {name: new, sources: [a.sql], catalog: main, schema: b, mode: default}
                          - {name: old, sources: [a.sql], catalog: main, schema: a, mode: legacy}
                        """)
                .finds("unqualified-read error a.sql:1")
                .hasNoFix(RULE)
                .is(Verdict.MIGRATED, Verdict.BLOCKED);
    }

    @Test
    void aGuessedNameIsAWarningWithAnUnsafeFix() {
        Estate.python("""
                        import dlt
                        db = spark.conf.get("db", "raw")
                        @dlt.table
                        def a():
                            return spark.table(f"{db}.rates")
                        """).finds("unqualified-read warning a.py:5").hasUnsafeFix(RULE, "guessed");
    }

    @Test
    void aGuessIsHarmlessOnlyWhereItCannotChangeTheNumberOfParts() {
        String source = """
                import dlt
                @dlt.table
                def a():
                    return spark.table(%s)
                """;
        Estate.python(source.replace("%s", "spark.conf.get('c', 'lake') + '.raw.rates'"))
                .is(Verdict.READY);
        Estate.python(source.replace("%s", "spark.conf.get('t', 'lake.raw.rates')"))
                .is(Verdict.NEEDS_REVIEW);
    }

    @Test
    void afterUseTheFixIsUnsafe() {
        Estate.sql("USE CATALOG other;\nCREATE LIVE TABLE a AS SELECT * FROM raw.rates")
                .finds("use-statement warning a.sql:1", "unqualified-read error a.sql:2")
                .hasUnsafeFix(RULE, "USE");
    }

    @Test
    void aSparkViewHidesATableOnlyOnceItIsMade() {
        Estate.python("""
                        import dlt
                        @dlt.table
                        def a():
                            spark.table("rates").createOrReplaceTempView("rates")
                            return spark.sql("SELECT * FROM rates")
                        """).finds("unqualified-read error a.py:4");
    }

    @Test
    void aTwoPartFunctionIsAWarningWhereTheCatalogChanges() {
        String source = "CREATE LIVE TABLE a AS SELECT tools.mask(1)";
        Estate.sql(source).finds("unqualified-read warning a.sql:1").hasNoFix(RULE);
        Estate.sql(source).settings("main", "sales", "main").findsNothing();
    }

    @Test
    void aCatalogCalledLiveIsNoPrefix() {
        Estate.sql("CREATE LIVE TABLE a AS SELECT * FROM live.tv.slots")
                .findsNothing()
                .is(Verdict.READY);
    }

    @Test
    void unknownCatalogsAreToldApart() {
        Estate.sql("CREATE LIVE TABLE a AS SELECT * FROM raw.x")
                .settings(null, null, null)
                .says("unqualified-read", "reads `<Spark catalog>.raw.x` today and will read `<catalog>.raw.x`");
    }
}
