"""The faults of cuda-oversized-launch. Every kernel adds a cell's number to that cell."""

import random
from string import Template

CHECK = "cuda-oversized-launch"

X = "int x = blockIdx.x * blockDim.x + threadIdx.x;\n"
XY = X + "int y = blockIdx.y * blockDim.y + threadIdx.y;\n"
ADD = "atomicAdd(&out[y * w + x], y * w + x + 1);"

LINES = {
    "guarded": X + f"const int y = 0;\nif (x < w) {ADD}",
    "early return": X + f"const int y = 0;\nif (x >= w) return;\n{ADD}",
    "wide index": "const size_t x = size_t(blockIdx.x) * blockDim.x + threadIdx.x, y = 0;\n"
    "if (x < size_t(w)) atomicAdd(&out[y * w + x], int(x) + 1);",
    "inclusive bound": X + f"const int y = 0;\nif (x <= w - 1) {ADD}",
    "padded bound": X + f"const int y = 0;\nif (x < ((w + 31) & ~31) && x < w) {ADD}",
    "grid stride": X + f"for (const int y = 0; x < w; x += gridDim.x * blockDim.x) {ADD}",
}
PLANES = {
    "guarded plane": XY + f"if (x < w && y < h) {ADD}",
    "plane with early return": XY + f"if (x >= w || y >= h) return;\n{ADD}",
}

GRID = "dim3(($w + $bx - 1) / $bx, ($h + $by - 1) / $by)"
CALL = "(out, $w, $h);"
LAUNCHES = {
    "direct": f"fill@<<<{GRID}, dim3($bx, $by)>>>{CALL}",
    "unbraced": f"if (!out) return;\nelse fill@<<<{GRID}, dim3($bx, $by)>>>{CALL}",
    "derived grid": "dim3 block($bx, $by);\n"
    "dim3 grid(($w + block.x - 1) / block.x, ($h + block.y - 1) / block.y);\n"
    f"fill@<<<grid, block>>>{CALL}",
    "constants": "const int across = $bx, down = $by;\n"
    "const dim3 grid(($w + across - 1) / across, ($h + down - 1) / down);\n"
    f"fill@<<<grid, dim3(across, down)>>>{CALL}",
    "macros": "#define ACROSS@ $bx\n#define CEIL@(a, b) (((a) + (b) - 1) / (b))\n"
    f"fill@<<<dim3(CEIL@($w, ACROSS@), CEIL@($h, $by)), dim3(ACROSS@, $by)>>>{CALL}",
    "narrow sizes": "using Side = unsigned short;\nconst Side across = $bx, down = $by;\n"
    "const dim3 grid(($w - 1) / across + 1, $h / down + ($h % down != 0));\n"
    f"fill@<<<grid, dim3(across, down)>>>{CALL}",
    "run-time size": "const volatile int input = $w;\nconst long width = input;\n"
    "const dim3 grid((width + $bx - 1) / $bx, ($h + $by - 1) / $by);\n"
    "fill@<<<grid, dim3($bx, $by)>>>(out, width, $h);",
    "lambda": f"[&] {{ fill@<<<{GRID}, dim3($bx, $by)>>>{CALL} }}();",
}


def scenario(rng: random.Random) -> tuple[str, str, int]:
    """Return a description, a kernel with its function `launch@`, and the number of cells."""
    shape, body = rng.choice(sorted((LINES | PLANES).items()))
    if shape in LINES:
        w, h, bx, by = rng.randint(1, 20000), 1, rng.choice([1025, 1536, 2048, 4096]), 1
    else:
        w, h = rng.randint(1, 300), rng.randint(1, 300)
        bx, by = rng.choice([(64, 64), (33, 32), (512, 512), (16, 128), (2048, 2)])
    form, launch = rng.choice(sorted(LAUNCHES.items()))
    launch = Template(launch).substitute(w=w, h=h, bx=bx, by=by)
    code = (
        f"__global__ void fill@(int *out, int w, int h) {{\n{body}\n}}\n"
        f"void launch@(int *out) {{\n{launch}\n}}"
    )
    return f"{bx} x {by} threads, {shape}, {form}", code, w * h
