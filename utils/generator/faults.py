"""The faults of the checks on device code. Each has a safe fix."""

from . import algorithms
from .model import Fault


def literal(value: str, setup: str = "", outside: str = "") -> Fault:
    return Fault("cuda-array-literal", value, setup, outside)


LITERALS = [
    literal("v[n % 3] + int(v.size())", "std::vector<int> v{n, p.touch(2), *a};"),
    literal("(v[n % 4] += 2) + v.front() + v.back()", "std::vector<int> v(4);"),
    literal("v[n % 3]", "std::vector<double> v(3, p.touch(n) / 2.0);"),
    literal("v[n % 2]", "const std::vector<long> v = {*a, *b};"),
    literal("t[n % 2][p.m % 2]", "std::vector<std::vector<int>> t{{1, n}, {*a, 4}};"),
    literal("v[1]", "Pair@ v{n, *s};", "using Pair@ = std::vector<int>;"),
    literal("+std::vector<int>{n, *a, 7}[p.m % 3]"),
    literal("total", "int total = 0;\nfor (int x : std::vector<int>{0, n, *b}) total += x;"),
    literal("std::accumulate(v.begin(), v.end(), 1)", "std::vector<int> v{n, *a, 3};"),
    literal("int(std::max_element(v.begin(), v.end()) - v.begin())", "std::vector<int> v{n, 4};"),
    literal("std::copy(v.begin(), v.end(), c)", "std::array<int, 3> v{n, *a, 5};"),
    literal("v[n % 3] + int(v.size())", "std::array<int, 3> v = {1, n, *s};"),
    literal("std::get<0>(t) + std::get<1>(t)", "std::tuple<int, double> t{n, *a / 4.0};"),
    literal("q.first * q.second", "auto q = std::make_pair(n, *b + 0.5);"),
    literal(
        "total",
        "int *w = new int[3];\nw[0] = n, w[1] = *a, w[2] = 3;\nint total = w[n % 3];\n"
        "if (p.m) delete[] w;\nelse { total += 1; delete[] w; }",
    ),
    literal("total", "int *w = new int[4]();\nw[1] = n;\nint total = w[n % 4];\ndelete[] w;"),
    literal(
        "total",
        "const std::vector<int> outer(kTaps@);\nint total = 0;\n{\nconstexpr int kTaps@ = 5;\n"
        "std::vector<int> ones(outer.size(), kTaps@);\nfor (int x : ones) total += x;\n}",
        "constexpr int kTaps@ = 3;",
    ),
    literal(
        "v[0] + 10 * v[2]",
        "const unsigned from = 0;\nconst int back = -1;\nconst int *row = p.ints[3] + 1;\n"
        "const std::vector<int> v(row + from + back, row + from + back + 3);",
    ),
    literal(
        "total",
        "int *w = new int[2]();\nauto peek = [q = w] { return q[1]; };\nw[1] = n + 2;\n"
        "int total = peek() + (w && w[1]);\ndelete[] w;",
    ),
    Fault(
        "cuda-array-literal",
        "total",
        "int *w = new int[250];\nfor (int k = 0; k < 250; ++k) w[k] = k + n;\n"
        "int total = w[p.note(n) * 31 % 250 & 127];\ndelete[] w;",
        works=True,
    ),
]


def constructor(value: str, outside: str, throws: str, setup: str = "") -> Fault:
    return Fault("cuda-throwing-constructor", value, setup, outside, throws=throws)


CHECKED = """struct Size@ {
  int v;
  HD Size@(int v) : v(v * 2) {
    if (v < 0) throw std::invalid_argument("negative");
    this->v += 1;
  }
};"""

CONSTRUCTORS = [
    constructor(
        "length.v",
        "struct Length@ {\n  int v;\n"
        '  HD Length@(double m) : v(int(m * 10)) { if (m < 0) throw std::domain_error("m"); }\n'
        '  HD explicit Length@(int v) : v(v) { if (v < 0) throw std::domain_error("v"); }\n};',
        "Length@(-1)",
        "const Length@ raw(p.m), length = n + raw.v;",
    ),
    constructor("Size@(p.touch(n)).v", CHECKED, "Size@(-1)"),
    constructor("size.v", CHECKED, "Size@(-1)", "Size@ size{n};"),
    constructor("size.v", CHECKED, "Size@(-1)", "const Size@ size = n + 1;"),
    constructor(
        "area@(n, p.m)",
        CHECKED + "\nHD int area@(Size@ x, Size@ y) { return x.v * y.v; }",
        "area@(1, -1)",
    ),
    constructor(
        "Box@(n).side.v",
        CHECKED + "\nstruct Box@ {\n  Size@ side;\n  HD explicit Box@(int v) : side(v + 1) {}\n};",
        "Box@(-5)",
    ),
    constructor(
        "Above@<long>(n, -1).v",
        "template <class T> struct Above@ {\n  T v;\n  HD Above@(T v, T low) : v(v - low) {\n"
        '    if (v <= low) throw std::out_of_range("low");\n  }\n};',
        "Above@<long>(0, 1)",
    ),
]


def throwing(value: str, outside: str, throws: str) -> Fault:
    return Fault("cuda-device-throw", value, outside=outside, throws=throws)


THROWS = [
    throwing(
        "wrapped@(-n, 9)",
        "inline void below@(long index, unsigned size, const std::string &what) {\n"
        "  if (index >= size) throw std::out_of_range(what);\n}\n"
        "HD int wrapped@(int index, unsigned size) {\n"
        '  below@(index, size, "index");\n  return index + int(size);\n}',
        "wrapped@(9, 9)",
    ),
    throwing(
        "at@(a, n % 8)",
        'HD int at@(const int *v, int i) {\n  if (i >= 8) throw std::out_of_range("i");\n'
        "  else return v[i];\n}",
        "at@(nullptr, 9)",
    ),
    throwing(
        "sign@(n % 2)",
        "HD int sign@(int k) {\n  switch (k) {\n  case 0: return 1;\n  case 1: return -1;\n"
        '  default: throw std::logic_error("k");\n  }\n}',
        "sign@(2)",
    ),
    throwing(
        "root@(n)",
        'HD int root@(int x) { return x >= 0 ? x / 2 : throw std::domain_error("x"); }',
        "root@(-1)",
    ),
]


def host_call(value: str, setup: str = "", outside: str = "") -> Fault:
    return Fault("cuda-host-call", value, setup, outside)


HOST_CALLS = [
    host_call("std::min(p.touch(n), *a)"),
    host_call("std::max(n, kLength - 4)"),
    host_call("std::max(std::min(n, *a), p.touch(*b) - 1)"),
    host_call("std::clamp(*a, 2, n + 2)"),
    host_call("std::max({n, *a, 3})"),
    host_call("std::numeric_limits<int>::max() - n"),
    host_call("(std::swap(a[0], c[1]), a[0])"),
    host_call("int(std::distance(a, std::find($A, 3)))"),
    host_call("std::memcmp(a, b, n * sizeof(int)) == 0"),
    host_call(
        "outer@(n)",
        outside="int inner@(int x);\nint outer@(int x) { return inner@(x) + 1; }\n"
        "int inner@(int x) { return std::max(x, 3); }",
    ),
    host_call(
        "scaled@(n) + scaled@(0.5)",
        outside="template <class T> T scaled@(T x) { return x * 3; }",
    ),
    host_call(
        "(Vec@(n) + Vec@(*a)).get()",
        outside="class Vec@ {\n  int v;\npublic:\n  explicit Vec@(int v) : v(v) {}\n"
        "  Vec@ operator+(Vec@ o) const { return Vec@(v + o.v); }\n  int get() const;\n};\n"
        "int Vec@::get() const { return v; }",
    ),
    host_call(
        "std::count_if($A, Even@{})",
        outside="struct Even@ {\n  bool operator()(int x) const { return x % 2 == 0; }\n};",
    ),
]

FAULTS = algorithms.FAULTS + LITERALS + CONSTRUCTORS + THROWS + HOST_CALLS
