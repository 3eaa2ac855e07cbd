"""Prints the places of a JSON report's LIVE column references. Fails if the scan did not understand everything."""

import json
import sys

with open(sys.argv[1], encoding="utf-8") as file:
    report = json.load(file)
if report["summary"]["unparsed"]:
    sys.exit(f"{report['summary']['unparsed']} statements were not understood")
json.dump([[f["path"], f["line"]] for f in report["findings"] if f["rule"] == "live-column-reference"], sys.stdout)
