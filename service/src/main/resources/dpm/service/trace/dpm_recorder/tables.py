"""Looks tables up as the traced mode would, and gets the answers that need real Spark."""

from __future__ import annotations

import base64
import pickle
import re
from collections.abc import Callable, Sequence
from typing import Any

from . import files
from .channel import channel
from .errors import AnalysisException
from .job import job
from .log import SIGN_OFF, Namespace, log
from .plan import Cycle, Node, flatten
from .unknown import placeholder

SPARK_CATALOG = "--spark-catalog"
_CURRENT = re.compile(r"\bcurrent_(catalog|database|schema)\s*\(\s*\)", re.IGNORECASE)
# In the text of a plan: SQL's functions for the present time, and those of `pyspark.sql.functions`.
_CLOCK = re.compile(
    r"\b(current_date|current_timestamp|localtimestamp|curdate)\b|\b(now|getdate|unix_timestamp)\s*\(\s*\)"
    r"|functions', 'now'",
    re.IGNORECASE,
)

# By name in lower case: the query of each Spark temporary view, and how to get that of each dataset.
views: dict[str, Node] = {}
datasets: dict[str, Callable[[], Node | None]] = {}


class Unanswered(Exception):
    """Its arguments are a note for the trace, and a detail for the terminal."""


def parts_of(name: str) -> list[str]:
    found = re.findall(r"`((?:[^`]|``)*)`|([^.`]+)", name)
    return [quoted.replace("``", "`") or plain.strip() for quoted, plain in found if quoted or plain.strip()]


def key_of(name: str) -> str:
    return ".".join(parts_of(name)).lower()


def own_name(name: str) -> str:
    """A dataset's name without the pipeline's own catalog and schema, which change nothing."""
    *qualifier, last = parts_of(name) or [""]
    own = [str(job.catalog).lower(), str(job.schema).lower()]
    return quoted([last]) if [part.lower() for part in qualifier] in ([], own, own[1:]) else str(name)


def quoted(parts: list[str]) -> str:
    return ".".join(part if re.fullmatch(r"\w+", part) else "`" + part.replace("`", "``") + "`" for part in parts)


def literal(value: Any) -> str:
    if value is None or isinstance(value, (int, float)):
        return "NULL" if value is None else str(value)
    return "'" + str(value).replace("\\", "\\\\").replace("'", "\\'") + "'"


def current(use: Namespace) -> tuple[str | None, str | None]:
    """The catalog and schema in which a partly qualified name is looked up; None for what is not known."""
    if job.legacy and not use.catalog:
        log.keys.add(SPARK_CATALOG)
    catalog = use.catalog or (job.spark_catalog if job.legacy else job.catalog)
    return catalog, use.schema or ("default" if job.legacy or use.catalog else job.schema)


def current_name(function: str, use: Namespace) -> str:
    catalog, schema = current(use)
    return (catalog if "catalog" in function.lower() else schema) or placeholder(function + "()")


def _given(*names: Sequence[str | None]) -> Node | None:
    rows = {key_of(key): file for key, file in job.rows.items() if "/" not in key}
    keys = [".".join(map(str, name)).lower() for name in names if None not in name]
    return next((Node("file", rows[key]) for key in keys if key in rows), None)


def _remote(parts: Sequence[str | None], flags: str) -> Node:
    known = [part for part in parts if part]
    if len(known) < len(parts):
        note = f"The code wants the rows or columns of `{quoted(known)}`, whose full name is not known."
        raise Unanswered(f"{note} Pass {flags}, and run `dpm trace` again.", "")
    return Node("table", quoted(known))


class _Lookup:
    """Replaces each name in a plan with where its rows come from."""

    def __init__(self, published: bool) -> None:
        self._published = published
        self.met_dataset = False

    def expand(self, node: Node) -> Node:
        if node.op == "read":
            return self._table(*node.args)
        if node.op == "dataset":
            parts = parts_of(node.args[0])
            return self._dataset(parts[1:] if len(parts) > 1 and parts[0].lower() == "live" else parts)
        if node.op == "sql":
            return self._sql(*node.args)
        if node.op == "load":
            return self._load(node)
        if node.op == "namespace":
            return Node("call", Node("name", "pyspark.sql.functions", "lit"), (str(current_name(*node.args)),), {})
        return node

    def _table(self, name: str, use: Namespace, view: Node | None) -> Node:
        if view:
            return Node("same", view)
        parts = parts_of(name)
        if len(parts) == 2 and parts[0].lower() == "live":
            return self._dataset(parts[1:])
        full = [*current(use)[: 3 - len(parts)], *parts] if len(parts) < 3 else [*parts]
        own = [str(part).lower() for part in full[:2]] == [str(job.catalog).lower(), str(job.schema).lower()]
        if not job.legacy and own and parts[-1].lower() in datasets:
            return self._dataset(parts[-1:])
        return _given(full, parts) or _remote(full, SPARK_CATALOG if job.legacy else "--catalog and --schema")

    def _dataset(self, parts: list[str]) -> Node:
        full = [*[job.catalog, job.schema][: max(0, 3 - len(parts))], *parts]
        given = _given(full, parts)
        define = None if given or self._published else datasets.get(".".join(parts).lower())
        query = define() if define else None
        self.met_dataset |= query is not None
        return Node("same", query) if query else given or _remote(full, "--catalog and --schema")

    def _sql(self, text: str, use: Namespace, visible: dict[str, Node]) -> Node:
        text = _CURRENT.sub(lambda match: literal(current_name(match[0], use)), text)
        answer = channel.ask("names", sql=text)
        if not answer["query"]:
            raise Unanswered(f"The code wants the result of SQL that a trace does not run. {SIGN_OFF}", "")
        pieces = answer["pieces"]
        tables = [Node("read", name, use, visible.get(key_of(name))) for name in answer["names"]]
        aliases = [parts_of(name)[-1] for name in answer["names"]]
        return Node("query", pieces, tables, aliases, current(use) if answer["catalog"] else None)

    def _load(self, node: Node) -> Node:
        kind, path, options, schema = node.args
        given = files.given(path) if isinstance(path, str) else None
        if given:
            return Node("file", given)
        copy = files.local(path[5:]) if isinstance(path, str) and path.startswith("file:") else None
        if kind == "cloudfiles":
            kind = options.get("cloudfiles.format")
        return Node("files", kind, copy or path, options, schema, copy is not None)


def _attempt(node: Node, question: str, lookup: _Lookup) -> Any:
    try:
        steps = flatten(node, lookup.expand)
    except Cycle:
        raise Unanswered(f"The code wants the rows or columns of a dataset that reads itself. {SIGN_OFF}", "") from None
    answer = channel.ask("rows", request=base64.b64encode(pickle.dumps((steps, question))).decode())
    if answer.get("absent"):
        raise AnalysisException(answer["detail"], answer["note"])
    if "value" not in answer:
        raise Unanswered(answer["note"], answer.get("detail", ""))
    if question == "value" and _CLOCK.search(repr(steps)):
        log.gap("query by date", f"The rows that the code gets here depend on the date or time of the run. {SIGN_OFF}")
    return pickle.loads(base64.b64decode(answer["value"]))


def _answer(node: Node, question: str) -> Any:
    """A dataset has the rows of its query. Where that cannot run, as on Kafka, its published table may do."""
    lookup = _Lookup(published=False)
    try:
        return _attempt(node, question, lookup)
    except Unanswered as first:
        if not lookup.met_dataset:
            raise
        try:
            return _attempt(node, question, _Lookup(published=True))
        except (Unanswered, AnalysisException):
            raise first from None


def ask(node: Node, question: str) -> Any:
    try:
        return _answer(node, question)
    except Unanswered as unanswered:
        log.give_up(*unanswered.args)


def exists(node: Node) -> bool | None:
    """Whether all that this step reads exists; None if nothing can say."""
    try:
        sources = [_Lookup(published=False).expand(table) for table in _tables_of(node)]
        for source in sources:
            if source.op in ("table", "files"):
                _answer(source, "schema")
    except Unanswered:
        return None
    except AnalysisException:
        return False
    return True


def _tables_of(node: Node) -> list[Node]:
    """Those from outside the pipeline."""
    reads: list[Node] = _Lookup(published=False).expand(node).args[1] if node.op == "sql" else [node]
    return [read for read in reads if read.op != "read" or not key_of(read.args[0]).startswith("live.")]
