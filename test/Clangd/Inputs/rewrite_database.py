"""Allow constexpr calls in the database while a file with one is open."""

import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[3] / "utils"))
from lsp_client import Editor  # noqa: E402

server, file, cache = sys.argv[1:]
editor = Editor([server, "--background-index-priority=normal"], Path(file))
assert [each["code"] for each in editor.diagnostics] == ["cuda-host-call"], editor.diagnostics

database = Path("compile_commands.json")
database.write_text(database.read_text().replace("nvcc", "nvcc --expt-relaxed-constexpr"))

# clangd looks at the database again on an edit, at most every five seconds.
for _ in range(300):
    editor.change(editor.text + "\n")
    if not editor.diagnostics and any(Path(cache).rglob("kernel.cu.*.idx")):
        editor.close()
        sys.exit()
    time.sleep(1)
sys.exit(f"no index in the cache, or these are left: {editor.diagnostics}")
