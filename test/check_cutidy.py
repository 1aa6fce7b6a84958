"""Run cutidy on a test file, and check its findings and its rewrite.

    check_cutidy.py --tool=CUTIDY FILE SCRATCH [--unfixed] [--run] [OPTIONS] -- FLAGS

CHECK lines match the findings, and a warning that none matches fails the test.
NAME.fixed is the file after --fix, less its directives; without one, it must not change.
The rewrite has to leave no finding and compile under nvcc with no warning.
"""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

from fixed_text import expect_text

DIRECTIVE = re.compile(rb"[ \t]*// *(CHECK[-A-Z0-9]*|RUN):[^\r\n]*")
DIRECTIVE_LINE = re.compile(rb"^" + DIRECTIVE.pattern + rb"\r?\n", re.M)
NVCC = ["nvcc", "--Werror", "all-warnings", "--Werror", "cross-execution-space-call"]


def run(command, exits=(0,), stdin=None):
    command = [str(word) for word in command]
    result = subprocess.run(command, input=stdin, capture_output=True)
    if result.returncode not in exits:
        output = (result.stdout + result.stderr).decode(errors="replace")
        sys.exit(f"{' '.join(command)}\nexited with {result.returncode}:\n{output}")
    return result.stdout


def make_project(folder):
    """Keep the sources of this checkout from counting as users of a test's names."""
    run(["git", "init", "--quiet", "--template=", folder])


def main():
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    flags = sys.argv[split + 1 :]
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--tool", required=True)
    parser.add_argument("file", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--unfixed", action="store_true", help="findings remain after --fix")
    parser.add_argument("--run", action="store_true", help="run the result; it must print PASS")
    parser.add_argument("--prefix", default="CHECK", help="stands for CHECK in the directives")
    args, options = parser.parse_known_args(sys.argv[1:split])

    expectations = args.file.read_bytes()
    original = DIRECTIVE.sub(b"", expectations)
    if args.scratch.is_dir():
        shutil.rmtree(args.scratch)
    make_project(args.scratch)
    source = args.scratch / args.file.name
    source.write_bytes(original)

    def cutidy(*more, exits):
        config = [] if any(o.startswith("--config") for o in options) else ["--config={}"]
        return run([args.tool, *config, *options, *more, source, "--", *flags], exits)

    if re.search(rf"// *{args.prefix}(-DAG|-LABEL|-NOT|-COUNT-\d+)?:".encode(), expectations):
        check = ["FileCheck", args.file, f"--check-prefix={args.prefix}"]
        run([*check, "--implicit-check-not={{: (warning|error): }}"], stdin=cutidy(exits=[1]))
        # The line numbers no longer matter.
        original = DIRECTIVE.sub(b"", DIRECTIVE_LINE.sub(b"", expectations))
        source.write_bytes(original)
        output = cutidy("--fix", "--no-verify", exits=[1 if args.unfixed else 0])
        # The plugin and the editor would have made such a fix.
        if b"it was withdrawn" in output:
            sys.exit(f"a fix lacks a precondition:\n{output.decode()}")
    else:
        cutidy(exits=[0])

    variant = args.prefix.removeprefix("CHECK").lower()
    fixed = source.read_bytes()
    kept = args.file.with_name(f"{args.file.stem}{variant}.fixed")
    expect_text(kept, None if fixed == original else fixed)

    program = args.scratch / "program"
    if args.run:
        run([*NVCC, *flags, source, "-o", program])
        if b"PASS" not in run([program]):
            sys.exit(f"{program} did not print PASS")
    elif not args.unfixed:
        run([*NVCC, *flags, "-c", source, "-o", program])


if __name__ == "__main__":
    main()
