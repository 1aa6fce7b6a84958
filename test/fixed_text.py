"""Hold a rewrite to the whole text that is kept beside its input."""

import difflib
import os
import sys

# lit.cfg.py sets this to "compare" or "refresh", unless the toolkit is not the one of the texts.
MODE = os.environ.get("CUTIDY_FIXED_TEXTS")


def expect_text(path, text):
    """`text` is None if nothing was rewritten, and then no file is kept."""
    kept = path.read_bytes() if path.exists() else None
    if not MODE or kept == text:
        return
    if MODE == "compare":
        old, new = ((t or b"").decode().splitlines(keepends=True) for t in (kept, text))
        sys.stderr.writelines(difflib.unified_diff(old, new, str(path), "the rewrite now"))
        sys.exit("The rewrite has changed. If it is right, run: utils/test -Drefresh")
    if text is None:
        path.unlink()
    else:
        path.write_bytes(text)
