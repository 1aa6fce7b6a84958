"""The lit configuration: .cu and .test files, and the GoogleTest programs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import lit.formats

build = Path(config.cutidy_build_dir)
source = Path(config.cutidy_source_dir)

config.name = "cutidy"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "test")

config.environment["PATH"] = os.pathsep.join(
    [config.llvm_tools_dir, config.environment["PATH"]]
)
config.environment["XDG_CACHE_HOME"] = str(build / "test" / "cache")
for name in ("HOME", "CUDA_HOME", "OTHER_GCC", "LLVM_PROFILE_FILE"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

nvcc = shutil.which("nvcc")
if not nvcc:
    lit_config.fatal("the tests need nvcc on PATH; utils/test sees to that")

# A rewrite uses what the toolkit offers, so the kept texts hold for one release.
refresh = "refresh" in lit_config.params
if b"release 13.0," in subprocess.check_output([nvcc, "--version"]):
    config.environment["CUTIDY_FIXED_TEXTS"] = "refresh" if refresh else "compare"
elif refresh:
    lit_config.fatal("the fixed texts are those for CUDA 13.0; set CUDA_HOME to that toolkit")
else:
    lit_config.warning("the toolkit is not CUDA 13.0, so rewrites are only compiled")

# utils/setup installs NVIDIA's newest toolkit there. A script expects it in the cache.
newest = source / ".deps" / "newest-cuda"
wheels = build / "test" / "cache" / "cutidy-cases" / "newest-toolkit"
for packages in newest.glob("lib/python*/site-packages"):
    config.available_features.add("newest-cuda")
    wheels.parent.mkdir(parents=True, exist_ok=True)
    if not os.path.lexists(wheels):
        wheels.symlink_to(packages)

cutidy = build / "bin" / "cutidy"
check = f"{sys.executable} {source / 'test' / 'check_cutidy.py'} --tool={cutidy}"
config.substitutions += [
    ("%check_cutidy", check),
    ("%run_program", f"{sys.executable} {source / 'test' / 'run_program.py'} {cutidy}"),
    ("%cutidy_clangd", str(build / "bin" / "cutidy-clangd")),
    ("%cutidy", str(cutidy)),
    ("%plugin", str(build / "lib" / "cutidy-plugin.so")),
    ("%clang_tidy", os.path.join(config.llvm_tools_dir, "clang-tidy")),
    ("%newest_cuda", str(newest)),
    ("%nvcc", nvcc),
    ("%python", sys.executable),
    ("%cxx", config.host_compiler),
    ("%source_dir", str(source)),
    ("%build_dir", str(build)),
]
