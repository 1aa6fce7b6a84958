"""Just enough of an editor to drive clangd, for the tests and the benchmark."""

import json
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

Json = dict[str, Any]

CAPABILITIES = {
    "general": {"positionEncodings": ["utf-32"]},
    "textDocument": {
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
        "publishDiagnostics": {"relatedInformation": True},
    },
}


def apply_edits(text: str, edits: Sequence[Json]) -> str:
    lines = text.split("\n")

    def offset(position: Json) -> int:
        before = lines[: position["line"]]
        return sum(len(line) + 1 for line in before) + int(position["character"])

    for edit in reversed(sorted(edits, key=lambda each: offset(each["range"]["start"]))):
        start, end = offset(edit["range"]["start"]), offset(edit["range"]["end"])
        text = text[:start] + edit["newText"] + text[end:]
    return text


class Editor:
    """A running server with one open file, which is never saved."""

    def __init__(self, server: Sequence[str], file: Path) -> None:
        pipe = subprocess.PIPE
        self._server = subprocess.Popen([*server, "--log=error"], stdin=pipe, stdout=pipe)
        self._requests = 0
        self._version = 0
        self._uri = file.resolve().as_uri()
        self.text = file.read_text()
        self._request("initialize", {"capabilities": CAPABILITIES})
        document = {"uri": self._uri, "languageId": "cuda", "version": 0, "text": self.text}
        self._send({"method": "textDocument/didOpen", "params": {"textDocument": document}})
        self.diagnostics = self._await_diagnostics()

    def change(self, text: str) -> None:
        """Replaces the text, and waits for its diagnostics."""
        self.text = text
        self._version += 1
        params = {
            "textDocument": {"uri": self._uri, "version": self._version},
            "contentChanges": [{"text": text}],
            "wantDiagnostics": True,
        }
        self._send({"method": "textDocument/didChange", "params": params})
        self.diagnostics = self._await_diagnostics()

    def quick_fixes(self, diagnostic: Json) -> list[Json]:
        params = {
            "textDocument": {"uri": self._uri},
            "range": diagnostic["range"],
            "context": {"diagnostics": [diagnostic], "only": ["quickfix"]},
        }
        return list(self._request("textDocument/codeAction", params))

    def apply(self, action: Json) -> None:
        self.change(apply_edits(self.text, action["edit"]["changes"][self._uri]))

    def close(self) -> None:
        self._request("shutdown", None)
        self._send({"method": "exit"})
        self._server.communicate()

    def _send(self, message: Json) -> None:
        assert self._server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._server.stdin.flush()

    def _await(self, wanted: Callable[[Json], bool]) -> Json:
        assert self._server.stdout
        while header := self._server.stdout.readline():
            self._server.stdout.readline()
            message: Json = json.loads(self._server.stdout.read(int(header.split(b":")[1])))
            if wanted(message):
                return message
        raise RuntimeError(f"the server exited with {self._server.wait()}")

    def _request(self, method: str, params: Json | None) -> Any:
        self._requests += 1
        self._send({"id": self._requests, "method": method, "params": params})
        reply = self._await(lambda m: "method" not in m and m["id"] == self._requests)
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']['message']}")
        return reply["result"]

    def _await_diagnostics(self) -> list[Json]:
        def is_current(message: Json) -> bool:
            if message.get("method") != "textDocument/publishDiagnostics":
                return False
            params = message["params"]
            return (params["uri"], params.get("version")) == (self._uri, self._version)

        return list(self._await(is_current)["params"]["diagnostics"])
