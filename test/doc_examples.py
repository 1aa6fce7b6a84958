"""Run the examples in Markdown files.

    doc_examples.py CUTIDY SCRATCH FILE_OR_FOLDER...

A fence opened with "cuda before", and perhaps " flags=-a,-b" or " options=-c",
holds a whole file. The "cuda after" fence that follows is what --fix makes of it.
"""

import difflib
import re
import sys
from pathlib import Path

from check_cutidy import NVCC, make_project, run

EXAMPLE = re.compile(r"^```cuda before(.*?)\n(.*?)^```$.*?^```cuda after\n(.*?)^```$", re.M | re.S)


def words(info, key):
    match = re.search(rf"\b{key}=(\S+)", info)
    return match[1].split(",") if match else []


def main(tool, scratch, *paths):
    make_project(scratch)
    source = Path(scratch, "example.cu")
    source.parent.mkdir(parents=True, exist_ok=True)
    pages = [page for p in map(Path, paths) for page in (p.rglob("*.md") if p.is_dir() else [p])]
    failures = []
    for page in pages:
        examples = EXAMPLE.findall(page.read_text())
        if page.parent.name == "checks" and not examples:
            failures.append(f"{page} has no example")
        for info, before, after in examples:
            source.write_text(before)
            flags = words(info, "flags")
            run([tool, "--config={}", "--fix", *words(info, "options"), source, "--", *flags])
            run([*NVCC, *flags, "-ptx", source, "-o", source.with_suffix(".ptx")])
            lines = (after.splitlines(), source.read_text().splitlines())
            failures += difflib.unified_diff(*lines, str(page), "cutidy --fix", lineterm="")
    sys.exit("\n".join(failures) or 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
