"""Faults and contexts, and the notation that they share.

In any text, `@` makes a name unique to its scenario, and `HD` is `__host__ __device__` in the
copy that cutidy rewrites and nothing in the original. A fault may use the probe `p`, the length
`n`, and iterators into the probe's rows: a to ae, b to be, c to ce, and the sorted s to se.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Fault:
    check: str
    # An expression. `$A`, `$B` and `$S` are a whole range, and `$a`, `$b` and `$c` an iterator.
    value: str
    # Statements that come before it, and declarations that come before its function.
    setup: str = ""
    outside: str = ""
    is_void: bool = False
    # Whether the iterators may be of any type, or have to be `int *`.
    any_iterator: bool = False
    standard: int = 17
    # A statement for the host, which has to throw after the rewrite as it did before.
    throws: str = ""
    # Whether it runs as it stands, so that a finding may remain.
    works: bool = False


@dataclass(frozen=True)
class Context:
    name: str
    # `$E` is the fault's value, and `$DO` a statement that records it.
    body: str
    # A function here takes `$PARAMETERS`, which its caller passes as `$ARGUMENTS`.
    outside: str = ""


@dataclass(frozen=True)
class Surrounding:
    name: str
    outside: str = ""
    # The function that holds the context, which is `$BODY`.
    body: str = "$BODY"
    # The type that the length has there.
    length: str = "int"
    recurses: bool = False
