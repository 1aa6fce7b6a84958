"""The faults of cuda-vectorized-copy: a call for every overload in its table."""

from .model import Fault

CHECK = "cuda-vectorized-copy"

# These record their calls, so that the number and the order of calls are compared too.
ODD = "[&p](const auto &x) { return p.note(x), num(x) % 2 == 1; }"
TWICE = "[&p](const auto &x) { return p.note(x), num(x) * 2; }"
MIX = "[](const auto &x, const auto &y) { return (num(x) * 3 - num(y)) % 101; }"
NEAR = "[&p](const auto &x, const auto &y) { return p.note(y), num(x) / 2 == num(y) / 2; }"
BELOW = "[&p](const auto &x, const auto &y) { return p.note(x), num(x) / 2 < num(y) / 2; }"
HALF = "[](const auto &x) { return num(x) / 2; }"
STATEFUL = "Alternate{int(n)}"

BOTH_FAMILIES = [
    "copy($A, $c)",
    "copy_n($a, n - 2, $c)",
    f"copy_if($A, $c, {ODD})",
    f"copy_if($A, $c, {STATEFUL})",
    "copy_backward($A, ce)",
    "move($A, $c)",
    "move_backward($A, ce)",
    "fill_n($c, n - 2, *b)",
    f"generate_n($c, n - 2, {STATEFUL})",
    f"transform($A, $c, {TWICE})",
    f"for_each($A, {STATEFUL})",
    f"for_each_n($a, n - 2, {STATEFUL})",
    "count($A, *b)",
    f"count_if($A, {ODD})",
    "min_element($A)",
    f"min_element($A, {BELOW})",
    "max_element($A)",
    f"max_element($A, {BELOW})",
    "max_element($A, std::greater<>())",
    "find($A, *s)",
    f"find_if($A, {ODD})",
    f"find_if_not($A, {ODD})",
    "lower_bound($S, *a)",
    f"lower_bound($S, *a, {BELOW})",
    "upper_bound($S, *a)",
    f"upper_bound($S, *a, {BELOW})",
    f"all_of($A, {ODD})",
    f"any_of($A, {ODD})",
    f"none_of($A, {ODD})",
    "equal($A, $B)",
    f"equal($A, $B, {MIX})",
]

# The classic forms of these return nothing.
VOID = ["fill($A, *s)", f"generate($A, {STATEFUL})", "reverse($A)"]

CLASSIC = [
    f"transform($A, $b, $c, {MIX})",
    "transform($A, $b, $c, std::plus<>())",
    "swap_ranges($A, $c)",
    "accumulate($A, *b)",
    f"accumulate($A, 7, {MIX})",
    "accumulate($A, *b, std::multiplies<>{})",
    "reduce($A)",
    "reduce($A, *b)",
    "reduce($A, *b, std::plus<>())",
    "inner_product($A, $b, *s)",
    f"inner_product($A, $b, 1, {MIX}, std::plus<>())",
    "equal($A, $b)",
    f"equal($A, $b, {NEAR})",
]

RANGES = [
    f"copy_if($A, $c, {ODD}, {HALF})",
    f"transform($A, $c, {TWICE}, {HALF})",
    f"transform($A, $B, $c, {MIX})",
    f"transform($A, $B, $c, {MIX}, {HALF}, {TWICE})",
    f"for_each($A, {STATEFUL}, {TWICE})",
    "swap_ranges($A, $B)",
    f"count($A, 1, {HALF})",
    f"count_if($A, {ODD}, {HALF})",
    f"min_element($A, {{}}, {HALF})",
    f"max_element($A, std::ranges::greater{{}}, {HALF})",
    f"find($A, 2, {HALF})",
    f"find_if($A, {ODD}, {HALF})",
    f"lower_bound($S, 1, {{}}, {HALF})",
    f"upper_bound($S, 1, std::less<>(), {HALF})",
    f"all_of($A, {ODD}, {HALF})",
    f"any_of($A, {ODD}, {HALF})",
    f"none_of($A, {ODD}, {HALF})",
    f"equal($A, $B, {{}}, {HALF}, {HALF})",
    "copy($A, $c).out",
]

ON_POINTERS = [
    "std::copy(a + 2, a + kLength, a)",
    "std::copy_backward(a, a + 5, a + 7)",
    "*std::max_element(a, a + n % 8 + 1) - *std::min_element(b, b + 8)",
    "std::accumulate($A, 0.5)",
    "std::accumulate($A, (unsigned char)250)",
    "std::accumulate($A, 1LL << 40, std::plus<int>())",
    "std::accumulate($A, 90, std::minus<int>())",
    "std::accumulate(a, std::find($A, 3), 0)",
    "std::count(a, a + n, *std::max_element(b, b + 8))",
    "std::count_if($A, [&](int x) { return std::find(b, be, x + 1) != be; })",
    "std::copy(std::begin(p.ints[0]), std::end(p.ints[0]), c)",
    "std::copy(std::make_reverse_iterator(ae), std::make_reverse_iterator(a), c)",
    "std::copy(a, ae, std::rbegin(p.ints[2])).base()",
    "std::fill_n(a, a[1], a[0] + 1)",
    "std::fill_n(c, n, kLength)",
    "std::count(std::next(a), std::prev(a + 8), 3)",
]

ON_MEMBERS = [
    "std::ranges::max_element(p.items[0], {}, &Item::v)",
    "std::ranges::count(p.items[0], 1, &Item::half)",
    "std::ranges::count_if(p.items[0], &Item::half)",
]


def calls(prefix: str, texts: list[str], *, is_void: bool = False) -> list[Fault]:
    standard = 20 if "ranges" in prefix else 17
    return [
        Fault(CHECK, prefix + text, is_void=is_void, any_iterator=True, standard=standard)
        for text in texts
    ]


FAULTS = [
    *calls("std::", BOTH_FAMILIES + CLASSIC),
    *calls("std::", [*VOID, "iota($A, *b)"], is_void=True),
    *calls("std::ranges::", BOTH_FAMILIES + VOID + RANGES),
    *(Fault(CHECK, text) for text in ON_POINTERS),
    *(Fault(CHECK, text, standard=20) for text in ON_MEMBERS),
    Fault(
        CHECK,
        "std::count_if($A, large) + std::count_if($B, large)",
        setup="struct { HD bool operator()(int x) const { return x > 2; } } large;",
    ),
    Fault(CHECK, "(std::for_each($A, own), own.calls)", setup="Alternate own{1};"),
    Fault(CHECK, "(std::for_each($A, std::ref(own)), own.calls)", setup="Alternate own{1};"),
    Fault(CHECK, "std::min_element($A, order)", setup="std::greater<int> order;"),
    Fault(
        CHECK,
        "std::transform($A, c, square@)",
        outside="HD int square@(int x) { return x * x; }",
    ),
    Fault(
        CHECK,
        "(std::for_each(a, a + limit, [&](int x) { limit = 1, p.note(x); }), 0)",
        setup="int limit = n;",
    ),
]
