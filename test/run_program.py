"""Check cutidy on one self-checking program; Cases/README.md has the format.

run_program.py CUTIDY PROGRAM SCRATCH
"""

import re
import shlex
import sys
from pathlib import Path

from check_cutidy import make_project, run
from fixed_text import MODE, expect_text


def main(tool, program, scratch):
    expectation, flag_line, summary, body = Path(program).read_text().split("\n", 3)
    expect, check = expectation.removeprefix("// expect:").split()
    flags = shlex.split(flag_line.removeprefix("// flags:"))
    source = Path(scratch, Path(program).name)
    make_project(source.parent)
    original = "\n\n\n" + body
    source.write_text(original)

    def checks_that_report(*options, exits):
        output = run([tool, "--config={}", *options, source, "--", *flags], exits).decode()
        return set(re.findall(r": warning: .*\[([a-z-]+)\]$", output, re.M)), output

    left = set()
    if expect == "clean":
        checks_that_report(exits=[0])
    else:
        found, output = checks_that_report(exits=[1])
        assert check in found, f"{check} reports nothing:\n{output}"
        assert source.read_text() == original, "the file changed without --fix"
        _, output = checks_that_report("--fix", "--no-verify", exits=[0, 1])
        # The plugin and the editor would have made such a fix.
        assert "it was withdrawn" not in output, f"a fix lacks a precondition:\n{output}"
        left, output = checks_that_report(exits=[0] if expect == "fix" else [0, 1])
        if left:
            assert re.search("note: (no|unsafe) fix: ", output), f"no reason is given:\n{output}"

    fixed = source.read_text()
    header = f"// expect: {'warn' if left else 'clean'} {check}\n{flag_line}\n{summary}\n"
    text = None if fixed == original else (header + fixed.lstrip("\n")).encode()
    expect_text(Path(program).with_suffix(".fixed"), text)
    # A text that is kept is built and run by utils/gpu-verdicts.
    if text and not left and not MODE:
        nvcc = ["nvcc", "--Werror", "cross-execution-space-call", "-arch=sm_90"]
        run([*nvcc, *flags, "-c", source, "-o", source.with_suffix(".o")])


if __name__ == "__main__":
    main(*sys.argv[1:])
