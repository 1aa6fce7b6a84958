"""Run cutidy on a test file, and check its findings and its rewrite.

    check_cutidy.py --tool=CUTIDY FILE SCRATCH [--unfixed] [--run] [OPTIONS] -- FLAGS

CHECK lines match the findings, and a warning that none matches fails the test.
CHECK-FIXES lines match the file after --fix; without any, it must not change.
The rewrite has to leave no finding and compile under nvcc with no warning.
"""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

DIRECTIVE = re.compile(rb"[ \t]*// *(CHECK[-A-Z0-9]*|RUN):[^\r\n]*")
NVCC = ["nvcc", "--Werror", "all-warnings", "--Werror", "cross-execution-space-call"]


def run(command, exits=(0,), stdin=None):
    command = [str(word) for word in command]
    result = subprocess.run(command, input=stdin, capture_output=True)
    if result.returncode not in exits:
        output = (result.stdout + result.stderr).decode(errors="replace")
        sys.exit(f"{' '.join(command)}\nexited with {result.returncode}:\n{output}")
    return result.stdout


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
    args.scratch.mkdir(parents=True)
    source = args.scratch / args.file.name
    source.write_bytes(original)

    def expects(prefix):
        return re.search(rf"// *{prefix}(-DAG|-LABEL|-NOT|-COUNT-\d+)?:".encode(), expectations)

    def cutidy(*more, exits):
        config = [] if any(o.startswith("--config") for o in options) else ["--config={}"]
        return run([args.tool, *config, *options, *more, source, "--", *flags], exits)

    if expects(args.prefix):
        check = ["FileCheck", args.file, f"--check-prefix={args.prefix}"]
        run([*check, "--implicit-check-not={{: (warning|error): }}"], stdin=cutidy(exits=[1]))
        cutidy("--fix", exits=[1 if args.unfixed else 0])
    else:
        cutidy(exits=[0])

    fixes = f"{args.prefix}-FIXES"
    if expects(fixes):
        run(["FileCheck", args.file, f"--check-prefix={fixes}"], stdin=source.read_bytes())
    elif source.read_bytes() != original and not args.run:
        sys.exit(f"{source} was rewritten, but the test has no {fixes} line")

    program = args.scratch / "program"
    if args.run:
        run([*NVCC, *flags, source, "-o", program])
        if b"PASS" not in run([program]):
            sys.exit(f"{program} did not print PASS")
    elif not args.unfixed:
        run([*NVCC, *flags, "-c", source, "-o", program])


if __name__ == "__main__":
    main()
