"""Run one file through each front end, and compare findings and safe fixes.

Fixes are compared token by token, as only the batch command wraps long lines.
"""

import difflib
import re
import subprocess
import sys
from pathlib import Path

from edit import Editor, fix_all, start

name, cutidy, clang_tidy, plugin, clangd = sys.argv[1:]
file = Path(name)
original = file.read_text()
tidy = [clang_tidy, "--load", plugin, "--checks=-*,cuda-*", "-p", "clang", name]


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode in (0, 1) and "error:" not in result.stdout, result
    return result.stdout


def findings(output):
    found = re.findall(r":(\d+):(\d+): warning: (.*) \[(.*)\]", output)
    return sorted((int(line), int(col), text.lower(), check) for line, col, text, check in found)


def take_text():
    text = file.read_text()
    file.write_text(original)
    return text


def expect_same(what, expected, actual):
    difference = difflib.unified_diff(list(map(str, expected)), list(map(str, actual)), lineterm="")
    assert expected == actual, f"{what} differ from the batch command's:\n" + "\n".join(difference)


def expect_same_text(what, expected, actual):
    expect_same(what, *(re.findall(r"\w+|\S", text) for text in (expected, actual)))


batch = findings(run(cutidy, name, "--export-fixes", "fixes/fixes.yaml"))
assert {each[3] for each in batch} == set(re.findall(r"cuda-[a-z-]+", run(cutidy, "--list-checks")))
run(cutidy, "--fix", name)
fixed = take_text()
assert fixed != original

expect_same("the plugin's findings", batch, findings(run(*tidy, "--fix")))
expect_same_text("the plugin's fixes", fixed, take_text())

run("clang-apply-replacements", "fixes")
expect_same_text("the exported fixes", fixed, take_text())

editor = Editor([clangd, "--background-index=false"], file)
shown = [
    (*start(each), re.sub(r" \(fix(es)? available\)$", "", each["message"]).lower(), each["code"])
    for each in editor.diagnostics
]
expect_same("clangd's findings", batch, sorted(shown))
fix_all(editor)
expect_same_text("clangd's fixes", fixed, editor.text)
editor.close()
