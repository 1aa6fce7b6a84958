"""Open a file in a language server, and print its diagnostics and their menus.

With --fix-into, go on to apply quick-fixes until none is left, as a user would,
then print the diagnostics that remain and save the text.
"""

import argparse
import re
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[3] / "utils"))
from lsp_client import Editor  # noqa: E402

SEVERITY = {1: "error", 2: "warning", 3: "information", 4: "hint"}


def start(diagnostic):
    position = diagnostic["range"]["start"]
    return position["line"] + 1, position["character"] + 1


def show(editor):
    for diagnostic in sorted(editor.diagnostics, key=start):
        line, column = start(diagnostic)
        severity = SEVERITY[diagnostic["severity"]]
        print(f"{line}:{column}: {severity}: {diagnostic['message']} [{diagnostic.get('code')}]")
        for note in diagnostic.get("relatedInformation", []):
            file = Path(note["location"]["uri"]).name
            print(f"  note: {file}:{start(note['location'])[0]}: {note['message']}")
        for action in editor.quick_fixes(diagnostic):
            print(f"  menu: {action['title']}")
    print(f"{len(editor.diagnostics)} diagnostics")


def fix_all(editor, pattern=r"(?!unsafe fix|alternative fix)"):
    for _ in range(50):
        actions = (
            action
            for diagnostic in sorted(editor.diagnostics, key=start)
            for action in editor.quick_fixes(diagnostic)
            if re.match(pattern, action["title"])
        )
        action = next(actions, None)
        if not action:
            return
        editor.apply(action)
    sys.exit("the quick-fixes do not converge")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server")
    parser.add_argument("file", type=Path)
    parser.add_argument("--fix-into", type=Path)
    parser.add_argument("--unsafe", action="store_true", help="choose unsafe fixes too")
    args, options = parser.parse_known_args()

    editor = Editor([args.server, "--background-index=false", *options], args.file)
    show(editor)
    if args.fix_into:
        fix_all(editor, *([""] if args.unsafe else []))
        print("after the fixes")
        show(editor)
        args.fix_into.write_text(editor.text)
    editor.close()


if __name__ == "__main__":
    main()
