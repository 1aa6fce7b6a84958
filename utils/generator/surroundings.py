"""What lies around a fault and its context, and must not change how it is mended."""

from .model import Surrounding

PLAIN = Surrounding("plain")

SURROUNDINGS = [
    PLAIN,
    *(Surrounding(f"{name} length", length=name) for name in ("unsigned", "short", "long")),
    Surrounding("aliased length", "using Count@ = unsigned char;", length="Count@"),
    Surrounding("length in a macro", "#define COUNT@ std::size_t", length="COUNT@"),
    Surrounding(
        "hidden names",
        "constexpr int kSize@ = 5, i@ = 9;",
        "const int i = kSize@, j = i@;\nconstexpr int kSize@ = 2;\n$BODY\np.note(i + j + kSize@);",
    ),
    Surrounding(
        "destructor",
        "struct Exit@ {\nProbe &p;\nHD ~Exit@() { p.note(*p.ints[2]); }\n};",
        "const Exit@ onExit{p};\n$BODY",
    ),
    Surrounding(
        "both sides",
        body="#ifdef __CUDA_ARCH__\nconst int side = 2;\n#else\nconst long side = 2;\n#endif\n"
        "p.note(int(side));\n$BODY",
    ),
    Surrounding("discarded branch", body="if constexpr (sizeof(n) > 0) {\n$BODY\n}"),
    Surrounding(
        "recursion",
        body="$BODY\nif (p.m++ < 1) work@($ARGUMENTS);\np.note(p.m);",
        recurses=True,
    ),
]
