"""A lit format for the scripts of Scripts/, which its README describes."""

import subprocess
from pathlib import Path

import lit.formats
import lit.Test


class ScriptTest(lit.formats.FileBasedTest):
    def __init__(self, tool):
        self.tool = tool

    def execute(self, test, lit_config):
        result = subprocess.run(
            ["bash", test.getSourcePath(), self.tool],
            cwd=Path(test.getSourcePath()).parent,
            # lit's own folder is closed to the other user that a script may become.
            env={**test.config.environment, "TMPDIR": "/tmp"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        codes = {0: lit.Test.PASS, 2: lit.Test.UNSUPPORTED}
        return lit.Test.Result(codes.get(result.returncode, lit.Test.FAIL), result.stdout)
