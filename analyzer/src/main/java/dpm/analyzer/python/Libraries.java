package dpm.analyzer.python;

import java.util.Set;

/** The modules that are known without reading them. None defines a dataset, and none reads a table unseen. */
final class Libraries {
    static final String DLT = "dlt";
    static final String DP = "pyspark.pipelines";
    static final String FUNCTIONS = "pyspark.sql.functions";

    /** The path given to dltHub's library, which is also imported as {@code dlt}. */
    static final String DLT_HUB = "dlthub";

    private static final Set<String> STANDARD = words("""
            __future__ abc argparse array ast asyncio atexit base64 binascii bisect builtins bz2 calendar cmath codecs
            collections concurrent configparser contextlib contextvars copy csv ctypes dataclasses datetime decimal
            difflib dis doctest email enum errno fcntl filecmp fileinput fnmatch fractions ftplib functools gc getopt
            getpass gettext glob graphlib gzip hashlib heapq hmac html http imaplib importlib inspect io ipaddress
            itertools json keyword locale logging lzma math mimetypes mmap multiprocessing numbers operator optparse os
            pathlib pdb pickle pkgutil platform posixpath pprint queue random re runpy sched secrets select shelve shlex
            shutil signal site smtplib socket sqlite3 ssl stat statistics string struct subprocess sys sysconfig tarfile
            tempfile textwrap threading time timeit token tokenize tomllib trace traceback types typing unicodedata
            unittest urllib uuid warnings weakref xml zipfile zlib zoneinfo
            """);

    private static final Set<String> DATA = words("""
            IPython PIL attr attrs azure boto3 botocore bs4 confluent_kafka cryptography cv2 dateutil dbldatagen dbruntime
            dbutils delta display dlt dlthub dotenv faker fastavro geopandas google h3 holidays httpx jinja2 jsonschema
            kafka keras lightgbm loguru lxml matplotlib mlflow nltk numpy openpyxl pandas plotly polars prophet py4j
            pyarrow pydantic pyspark pytest pytz requests sc scipy seaborn shapely sklearn spacy statsmodels tenacity
            tensorflow toml torch tqdm transformers typing_extensions urllib3 xgboost xmltodict yaml
            """);

    private static final Set<String> BUILT_IN = words("""
            __import__ abs all any ascii bin bool bytearray bytes callable chr classmethod compile complex delattr dict
            dir divmod enumerate eval exec exit filter float format frozenset getattr globals hasattr hash hex id input
            int isinstance issubclass iter len list locals map max min next object oct open ord pow print property range
            repr reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip
            """);

    private static final Set<String> ALSO_SPARK_FUNCTIONS =
            words("abs ascii bin filter hash hex max min pow round slice sum");

    private Libraries() {}

    static Set<String> words(String words) {
        return Set.of(words.strip().replace('\n', ' ').split(" ", -1));
    }

    static boolean isWellKnown(String path) {
        int period = path.indexOf('.');
        String top = period < 0 ? path : path.substring(0, period);
        return DATA.contains(top)
                || STANDARD.contains(top)
                || path.equals("databricks")
                || within(path, "databricks.sdk")
                || within(path, "databricks.connect");
    }

    static boolean isStandard(String module) {
        return STANDARD.contains(module);
    }

    static boolean isUnreadable(Value.External external) {
        return external.presumed() || !isWellKnown(external.path());
    }

    static boolean isPipelineApi(String path) {
        return within(path, DLT) || within(path, DP);
    }

    static boolean within(String path, String module) {
        return path.startsWith(module) && (path.length() == module.length() || path.charAt(module.length()) == '.');
    }

    static boolean isBuiltIn(String name) {
        return BUILT_IN.contains(name)
                || name.endsWith("Error")
                || name.endsWith("Exception")
                || name.endsWith("Warning");
    }

    static boolean isAlsoSparkFunction(String builtIn) {
        return ALSO_SPARK_FUNCTIONS.contains(builtIn);
    }
}
