"""The places where a fault is put."""

from .model import Context

STATEMENT = Context("statement", "$SETUP $DO")
INITIALISER = Context("initialiser", "$SETUP auto r = $E;\np.note(r);")
OPERAND = Context("short-circuit operand", "$SETUP p.note(p.m % 3 != 1 && p.note($E));")

CONTEXTS = [
    STATEMENT,
    INITIALISER,
    OPERAND,
    Context("constant", "$SETUP const auto r = $E;\np.note(r);"),
    Context("reference", "$SETUP auto &&r = $E;\np.note(r);"),
    Context("second declarator", "$SETUP int x = p.note(*a), y = p.note($E);\np.note(x + y);"),
    Context("after a comma", "$SETUP *a = *s, p.note($E);"),
    Context("braced list", "$SETUP int r[] = {p.note(*c), p.note($E), p.note(*c)};\np.note(r[1]);"),
    Context("subscript", "$SETUP p.note(p.ints[3][p.note($E)]);"),
    Context("conditional arm", "$SETUP p.note(p.m % 2 ? p.note($E) : -1);"),
    Context("if condition", "$SETUP if (p.note($E) == p.m % 2) p.note(5);"),
    Context("else if", "$SETUP if (p.m == 2) p.note(4);\nelse if (p.note($E)) p.note(5);"),
    Context("if with initialiser", "$SETUP if (auto r = $E; p.m != 2) p.note(r);"),
    Context("unbraced if", "$SETUP if (p.m % 3) $DO\nelse p.note(6);\np.note(7);"),
    Context("unbraced else", "$SETUP if (p.m % 3 == 0) p.note(6); else $DO p.note(7);"),
    Context("unbraced for", "$SETUP for (int round = 0; round < p.m % 3; ++round)\n  $DO"),
    Context("unbraced do", "$SETUP int round = 0;\ndo $DO while (++round < 2);"),
    Context("loop condition", "$SETUP int round = 0;\nwhile (p.note($E) > round) ++round;"),
    Context("loop step", "$SETUP for (int round = 0; round < 2; round += p.note($E)) continue;"),
    Context(
        "switch",
        "$SETUP switch (p.m % 3) {\ncase 0: $DO\ncase 1: p.note(1); $DO break;\n"
        "default: p.note(2);\n}",
    ),
    Context("goto", "$SETUP if (p.m == 2) goto done;\n$DO\ndone:\np.note(3);"),
    Context("twice in a statement", "$SETUP p.note($E) && p.note($E);"),
    Context("twice in a block", "$SETUP $DO\n$DO"),
    Context("comments", "$SETUP // before\n/* leading */ $DO // after"),
    Context(
        "clashing names",
        "int i = 1, j = 2, it = 3, dst = 4, sum = 5, first = 6, last = 7, value = 8, tmp = 9;\n"
        "int op = 10, pred = 11, count = 12, range = 13;\n$SETUP $DO\n"
        "p.note(i + j + it + dst + sum + first + last + value + tmp + op + pred + count + range);",
    ),
    Context("lambda", "auto work = [&] {\n$SETUP $DO\n};\nwork();"),
    Context("generic lambda", "[&](auto extra) {\n$SETUP $DO\np.note(extra);\n}(p.m);"),
    Context(
        "return",
        "p.note(compute@($ARGUMENTS));",
        "$TEMPLATE HD auto compute@($PARAMETERS) {\n$SETUP return $E;\n}",
    ),
    Context(
        "unannotated helper",
        "helper@($ARGUMENTS);",
        "$TEMPLATE void helper@($PARAMETERS) {\n$SETUP $DO\n}",
    ),
    Context(
        "member initialiser",
        "p.note(Holder@($ARGUMENTS).done);",
        "struct Holder@ {\nint done;\n$TEMPLATE HD Holder@($PARAMETERS) : done(p.note($E)) {}\n};",
    ),
    Context(
        "macro argument",
        "$SETUP TWICE@(p.note($E));",
        "#define TWICE@(x) do { if (x) (void)(x); } while (0)",
    ),
    Context("macro body", "$SETUP RECORD@();\nif (p.m) RECORD@();", "#define RECORD@() p.note($E)"),
]
