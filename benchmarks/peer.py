"""Parses every SQL file of a folder with sqlglot, or every Python file with LibCST, and does nothing else."""

import sys
from pathlib import Path

tool, folder = sys.argv[1], Path(sys.argv[2])
if tool == "sqlglot":
    import sqlglot

    for file in sorted(folder.rglob("*.sql")):
        sqlglot.parse(file.read_text(encoding="utf-8"), read="databricks")
else:
    import libcst

    for file in sorted(folder.rglob("*.py")):
        libcst.parse_module(file.read_bytes())
