"""Hold the sources under a root to the rules of docs/architecture.md."""

import os
import re
import sys
from pathlib import Path

os.chdir(sys.argv[1])
LAYERS = re.findall(r"add_subdirectory\((\w+)\)", Path("lib/CMakeLists.txt").read_text())


def place(path):
    """Return the layer of a file, and the check that it is a part of, if any."""
    parts = Path(os.path.normpath(path)).parts
    parts = parts[2:] if parts[0] == "include" else parts[1:]
    is_part = parts[0] == "Checks" and len(parts) > 2 and parts[1] != "Shared"
    return {"Matchers.h": "Analysis"}.get(parts[0], parts[0]), parts[1] if is_part else None


def may_use(layer, other):
    return layer == other or (layer != "Report" and LAYERS.index(other) < LAYERS.index(layer))


faults, classes = [], {}
for path in sorted(p for top in ("include", "lib") for p in Path(top).rglob("*")):
    if path.suffix not in (".h", ".cpp") or place(path)[0] not in LAYERS:
        continue
    layer, check = place(path)
    text = path.read_text()
    for name in re.findall(r'^#include "(?!clang|llvm)(.*)"', text, re.M):
        other, owner = place(Path("include" if name.startswith("cutidy/") else path.parent, name))
        if other in LAYERS and not may_use(layer, other):
            faults.append(f"{path}: {layer} may not use {other}")
        # The files at the top of Checks are there to bring the checks together.
        if owner not in (None, check) and path.parent != Path("lib/Checks"):
            faults.append(f"{path}: uses the parts of the check {owner}")
    for name in re.findall(r"^(?:class|struct|enum class) (\w+) (?::|{|final)", text, re.M):
        if classes.setdefault(name, path) != path:
            faults.append(f"{path}: {name} is also a class in {classes[name]}")
sys.exit("\n".join(faults) or 0)
