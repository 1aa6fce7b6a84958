"""Fail if the algorithm table has a row that utils/stress does not call."""

import re
import sys
from pathlib import Path

root = Path(sys.argv[1])
sys.path.insert(0, str(root / "utils"))
from generator.algorithms import FAULTS  # noqa: E402

table = (root / "lib/Checks/VectorizedCopy/Algorithms.cpp").read_text()
rows = re.findall(r'\{\.Name = "([a-z_]+)",\s*(?:\.In = Family::(\w+))?', table)
assert len(rows) > 30, "the table was not found"

PREFIXES = {"Classic": ["std::"], "Ranges": ["std::ranges::"], "": ["std::", "std::ranges::"]}
called = {fault.value.partition("(")[0] for fault in FAULTS if fault.any_iterator}
missing = {prefix + name for name, family in rows for prefix in PREFIXES[family]} - called
sys.exit(f"not tested: {sorted(missing)}" if missing else 0)
