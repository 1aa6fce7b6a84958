"""Check that the second JSON report has the members of the first, and its findings."""

import json
import sys


def members(value, path=""):
    if isinstance(value, dict):
        return {path}.union(*(members(item, f"{path}.{key}") for key, item in value.items()))
    if isinstance(value, list):
        return {path}.union(*(members(item, path) for item in value))
    return {f"{path}: {type(value).__name__}"}


def findings(report):
    return [(f["check"], f["level"], f["file"], f["line"]) for f in report["findings"]]


old, new = (json.load(open(path)) for path in sys.argv[1:])
assert members(old) <= members(new), members(old) - members(new)
assert (old["version"], findings(old)) == (new["version"], findings(new)), findings(new)
