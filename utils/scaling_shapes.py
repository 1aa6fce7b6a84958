"""The inputs of benchmark-scaling. Each grows in one way, and has a finding."""

from collections.abc import Callable
from typing import NamedTuple

HEADERS = "#include <algorithm>\n"
FIX = ("--fix", "--no-verify")


class Project(NamedTuple):
    files: dict[str, str]
    arguments: tuple[str, ...] = ()


def repeat(pattern: str, count: int) -> str:
    """Lines in which @ is the number of the line, and $ is the one before."""
    return "".join(
        pattern.replace("@", str(n + 1)).replace("$", str(n)) + "\n" for n in range(count)
    )


KERNEL = """static __global__ void k@(int *p, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) std::fill(p + 2 * i, p + 2 * i + 2, std::min(i, 7));
}"""


def source(text: str) -> Project:
    return Project({"a.cu": HEADERS + text})


def in_kernel(body: str, before: str = "") -> Project:
    return source(f"{before}__global__ void k(int *p, int n) {{\n{body}}}\n")


def on_host(body: str) -> Project:
    return source(f"{repeat(KERNEL, 1)}int run(int *p, int n) {{\n{body}  return 0;\n}}\n")


def files(count: int) -> Project:
    return Project({f"{n}.cu": HEADERS + repeat(KERNEL, 1) for n in range(count // 20)})


def named_headers(count: int) -> Project:
    headers = {f"{n}.cuh": repeat(KERNEL, 1) for n in range(count // 10)}
    users = {name[:-1]: f'{HEADERS}#include "{name}"\n' for name in headers}
    return Project(headers | users, tuple(headers))


def kernels(count: int) -> Project:
    return source(repeat(KERNEL, count))


def launches(count: int) -> Project:
    return on_host(repeat("  k1<<<(n + 2047) / 2048, 2048>>>(p + @, n);", count))


def checked_launches(count: int) -> Project:
    launch = "  k1<<<(n + 255) / 256, 256>>>(p + @, n);\n  if (cudaGetLastError()) return @;"
    return on_host(repeat(launch, count))


def nested_loops(count: int) -> Project:
    loops = repeat("  for (int i@ = 1; i@ < 16; ++i@)", count // 20)
    return on_host(loops + "  k1<<<i1, 32 * i2>>>(p, n);\n")


def host_variables(count: int) -> Project:
    step = "  int v@ = p[@];\n  if (v@ > n) k1<<<1, 32>>>(p, v@);"
    return on_host(repeat(step, count))


def switch_cases(count: int) -> Project:
    cases = repeat("  case @: k1<<<@, 32>>>(p, n); break;", count)
    return on_host(f"  switch (n) {{\n{cases}  }}\n")


def call_depth(count: int) -> Project:
    chain = "int f0(int x) { return x; }\n" + repeat("int f@(int x) { return f$(x) + 1; }", count)
    return in_kernel(f"  *p = f{count}(*p);\n", chain)


def algorithms_in_a_kernel(count: int) -> Project:
    return in_kernel(repeat("  std::fill(p + @, p + n, @);", 2 * count))


def host_calls_in_a_kernel(count: int) -> Project:
    return in_kernel(repeat("  p[@] = f@(n);", count), repeat("int f@(int x) { return x; }", count))


def vectors_in_a_kernel(count: int) -> Project:
    body = repeat("  std::vector<int> v@{n, @};\n  p[@] = v@[n];", count // 2)
    return in_kernel(body, "#include <vector>\n")


def heap_blocks_in_a_kernel(count: int) -> Project:
    return in_kernel(repeat("  int *b@ = new int[2]();\n  p[@] = b@[n];\n  delete[] b@;", count))


def throws_in_a_kernel(count: int) -> Project:
    return in_kernel(repeat("  if (n == @)\n    throw @;", count))


def throwing_constructors(count: int) -> Project:
    classes = "struct S@ {\n  __host__ __device__ S@(int v) {\n    if (v < 0) throw 1;\n  }\n};"
    return in_kernel(repeat("  S@ s@(n);", count // 2), repeat(classes, count // 2))


def host_pointers(count: int) -> Project:
    block = "  int *b@ = (int *)malloc(64);\n  k1<<<1, 8>>>(b@, 8);\n  n += *b@;\n  free(b@);"
    return on_host(repeat(block, count // 10))


def shuffles_in_a_kernel(count: int) -> Project:
    return in_kernel(repeat("  p[@] = __shfl_down(p[$], 1);", count))


def removed_calls(count: int) -> Project:
    return on_host(repeat("  cudaMemPrefetchAsync(p, @, n);\n  cudaThreadSynchronize();", count))


def textures(count: int) -> Project:
    body = repeat("  p[@] = tex1Dfetch(t@, n);", count // 10)
    return in_kernel(body, repeat("texture<int> t@;", count // 10))


def fixes(count: int) -> Project:
    return Project(kernels(count).files, FIX)


def formatted_fixes(count: int) -> Project:
    return Project(kernels(count).files | {".clang-format": "BasedOnStyle: LLVM\n"}, FIX)


SHAPES: list[Callable[[int], Project]] = [
    files,
    named_headers,
    kernels,
    launches,
    checked_launches,
    nested_loops,
    host_variables,
    switch_cases,
    call_depth,
    algorithms_in_a_kernel,
    host_calls_in_a_kernel,
    vectors_in_a_kernel,
    heap_blocks_in_a_kernel,
    throws_in_a_kernel,
    throwing_constructors,
    host_pointers,
    shuffles_in_a_kernel,
    removed_calls,
    textures,
    fixes,
    formatted_fixes,
]
