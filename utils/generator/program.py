"""Puts faults into contexts, and scenarios into a program."""

import json
import random
import re
from dataclasses import dataclass
from pathlib import Path
from string import Template

from . import launches
from .model import Context, Fault, Surrounding
from .surroundings import PLAIN

ITERATORS = ["a", "ae", "b", "be", "c", "ce", "s", "se"]
BOUNDS = ["[0]", "[0] + p.n", "[1]", "[1] + p.m", "[2]", "[2] + kLength", "[3]", "[3] + p.n"]
# How each type of iterator is made from a place in the probe.
TYPES = {"int *": "p.ints{}", "Item *": "p.items{}", "Cursor ": "Cursor{{p.ints{}}}"}


@dataclass(frozen=True)
class Scenario:
    description: str
    # What cutidy rewrites, the same as host code, and what `main` does with them.
    rewritten: str
    original: str
    checks: str
    may_remain: bool = False


def spellings(fault: Fault, types: list[str]) -> list[str]:
    """The ways to write the range from `{0}` to `{0}e`, of length `{1}`; the plainest is first."""
    forms = ["{0}, {0}e", "p.touch({0}), p.touch({0}e)"]
    if "Cursor " not in types:
        forms = ["{0}, {0} + {1}", *forms, "{0}, {0} + p.touch({1})"]
    if "ranges::" in fault.value:
        forms += ["spanOf({0}, {0}e)"]
        forms += ["p.ints[{2}]"] if types == ["int *"] else []
    return forms


def fits(fault: Fault, context: Context) -> bool:
    return not fault.setup or "$SETUP" in context.body + context.outside


def suits(fault: Fault, context: Context, around: Surrounding) -> bool:
    """Whether the three make valid C++, with a safe fix or no need of one."""
    if around.name == "hidden names":
        return context.name != "clashing names"
    if around.name == "discarded branch":
        return context.name != "goto"
    return not around.recurses or fault.works or fault.check != "cuda-array-literal"


def combine(
    fault: Fault, context: Context, types: list[str], form: str, around: Surrounding = PLAIN
) -> Scenario:
    """Write `fault` in `context`: as a template, if there are several iterator types."""
    start = "p.touch({})" if "touch" in form else "{}"
    call = Template(fault.value).substitute(
        A=form.format("a", "n", 0),
        B=form.format("b", "p.m", 1),
        S=form.format("s", "n", 3),
        **{name: start.format(name) for name in "abc"},
    )
    iterator = "It " if len(types) > 1 else types[0]
    # Only the algorithms take a length of any type, and it must not wrap around.
    length = around.length if fault.any_iterator and not re.search(r"\bn -", call) else "int"
    parameters = ", ".join(iterator + name for name in ITERATORS)
    holes = {
        "E": f"({call}, 0)" if fault.is_void else call,
        "DO": f"{call};" if fault.is_void else f"p.note({call});",
        "SETUP": fault.setup + "\n",
        "TEMPLATE": "template <class It>" if len(types) > 1 else "",
        "PARAMETERS": f"Probe &p, {parameters}, {length} n",
        "ARGUMENTS": f"p, {', '.join(ITERATORS)}, n",
    }
    body = around.body.replace("$BODY", context.body)
    outside = f"{around.outside}\n{context.outside}"
    work = f"{outside}\n$TEMPLATE HD void work@($PARAMETERS) {{\n{body}\n}}"
    calls = "".join(
        f"work@(p, {', '.join(TYPES[name].format(bound) for bound in BOUNDS)}, p.n);\n"
        for name in types
    )
    code = f"{fault.outside}\n{Template(work).substitute(holes)}\n"
    code += f"HD void run@(Probe &p) {{\n{calls}}}\n"

    checks = "compare(original::run@_, run@, kernel@, $NAME);"
    if fault.throws:
        checks += f'\ntry {{ (void){fault.throws}; expect(false, "exception", $NAME); }}'
        checks += " catch (const std::exception &) {}"
    return Scenario(
        f"{call} | {context.name} | {around.name} | {', '.join(map(str.strip, types))}",
        re.sub(r"\bHD\b", "__host__ __device__", code)
        + "__global__ void kernel@(Probe *p) { run@(p[threadIdx.x]); }",
        re.sub(r"\bHD ", "", code).replace("@", "@_"),
        checks,
        fault.works,
    )


def launch(rng: random.Random) -> Scenario:
    description, code, cells = launches.scenario(rng)
    return Scenario(description, code, "", f"expectCovered(launch@, {cells}, $NAME);")


def indent(code: str) -> str:
    """Indent `code` by its braces, so that fixes are laid out as they would be for a person."""
    lines, depth = [], 0
    for line in filter(None, (line.strip() for line in code.splitlines())):
        lines.append("  " * (depth - line.startswith("}")) + line)
        depth += line.count("{") - line.count("}")
    return "\n".join(lines)


def write(scenarios: list[Scenario], flags: list[str], summary: str) -> str:
    """The whole program, with the three header lines of an acceptance case."""
    prelude = Path(__file__).with_name("prelude.cuh").read_text()
    parts = [f"// expect: fix\n// flags: {' '.join(flags)}\n// {summary}\n{prelude}"]
    main = ""
    for number, scenario in enumerate(scenarios):
        code = f"namespace original {{\n{scenario.original}\n}}\n{scenario.rewritten}"
        parts.append(f"// Scenario {number}\n" + indent(code.replace("@", str(number))))
        name = json.dumps(f"scenario {number}: {scenario.description}")
        main += scenario.checks.replace("@", str(number)).replace("$NAME", name) + "\n"
    verdict = 'std::puts(failures ? "FAIL" : "PASS");\nreturn failures != 0;'
    parts.append(indent(f"int main() {{\n{main}{verdict}\n}}"))
    return "\n\n".join(parts) + "\n"
