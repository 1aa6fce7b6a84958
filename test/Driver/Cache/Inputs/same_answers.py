"""Compare cutidy's JSON report on a folder of cases with shortcuts off and on."""

import difflib
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

tool, scratch, cases = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
shutil.rmtree(scratch, ignore_errors=True)
shutil.copytree(cases, scratch)
database = []
for case in sorted(scratch.rglob("*.cu")):
    flags = shlex.split(re.search(r"^// flags:(.*)$", case.read_text(), re.M)[1])
    arguments = ["nvcc", *flags, "-c", str(case)]
    database.append({"directory": str(scratch), "file": str(case), "arguments": arguments})
(scratch / "compile_commands.json").write_text(json.dumps(database))


def report(*options):
    command = [tool, "--config={}", "--strict", "--format=json", "-p", ".", *options]
    result = subprocess.run(command, cwd=scratch, capture_output=True, text=True)
    assert result.returncode == 1, result.stderr
    return result.stdout.splitlines()


plain = report("--no-shortcuts")
for run in ("first", "cached"):
    difference = "\n".join(difflib.unified_diff(plain, report(), "plain", run, lineterm=""))
    assert not difference, difference
