"""Check cutidy on one self-checking program; Cases/README.md has the format.

run_program.py CUTIDY PROGRAM SCRATCH
"""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from check_cutidy import run


def has_gpu():
    smi = shutil.which("nvidia-smi")
    return bool(smi) and b"GPU 0" in subprocess.run([smi, "-L"], capture_output=True).stdout


def main(tool, program, scratch):
    expectation, flag_line, _, body = Path(program).read_text().split("\n", 3)
    expect, check = expectation.removeprefix("// expect:").split()
    flags = shlex.split(flag_line.removeprefix("// flags:"))
    source = Path(scratch, Path(program).name)
    source.parent.mkdir(parents=True, exist_ok=True)
    original = "\n\n\n" + body
    source.write_text(original)

    def checks_that_report(*options, exits):
        output = run([tool, "--config={}", *options, source, "--", *flags], exits).decode()
        return set(re.findall(r": warning: .*\[([a-z-]+)\]$", output, re.M)), output

    if expect == "clean":
        checks_that_report(exits=[0])
    else:
        found, output = checks_that_report(exits=[1])
        assert check in found, f"{check} reports nothing:\n{output}"
        assert source.read_text() == original, "the file changed without --fix"
        checks_that_report("--fix", exits=[0] if expect == "fix" else [0, 1])
        left, output = checks_that_report(exits=[0] if expect == "fix" else [0, 1])
        if left:
            assert re.search("note: (no|unsafe) fix: ", output), f"no reason is given:\n{output}"
            return

    nvcc = ["nvcc", "--Werror", "cross-execution-space-call", *flags, source]
    binary = source.with_suffix("")
    if has_gpu():
        run([*nvcc, "-arch=native", "-o", binary])
        assert b"PASS" in run([binary]), "the program did not print PASS"
    elif expect != "clean":
        run([*nvcc, "-arch=sm_90", "-c", "-o", binary])


if __name__ == "__main__":
    main(*sys.argv[1:])
