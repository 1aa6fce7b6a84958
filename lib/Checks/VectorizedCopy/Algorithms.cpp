//===- Algorithms.cpp - The algorithms that become loops ------------------===//

#include "Algorithms.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cutidy::vectorized_copy {

static constexpr Parameter Glossary[] = {
    {"first", Parameter::Kind::Iterator},
    {"last", Parameter::Kind::Iterator},
    {"first2", Parameter::Kind::Iterator},
    {"last2", Parameter::Kind::Iterator},
    {"out", Parameter::Kind::Iterator},
    {"n", Parameter::Kind::Count},
    {"value", Parameter::Kind::Value},
    {"sum", Parameter::Kind::Value},
    {"fn", Parameter::Kind::Functor},
    {"gen", Parameter::Kind::Functor},
    {"pred", Parameter::Kind::Functor},
    {"comp", Parameter::Kind::Functor, "<"},
    {"eq", Parameter::Kind::Functor, "=="},
    {"op", Parameter::Kind::Functor, "+"},
    {"op2", Parameter::Kind::Functor, "*"},
    {"proj", Parameter::Kind::Projection},
    {"proj2", Parameter::Kind::Projection},
};

static constexpr Algorithm Standard[] = {
    // Copying.
    {.Name = "copy",
     .Parameters = "first last out",
     .Step = "@out = @first;",
     .Result = "$out",
     .RangesResult = "$first $out"},
    {.Name = "copy_n",
     .Parameters = "first n out",
     .Step = "@out = @first;",
     .Result = "$out",
     .RangesResult = "$first $out"},
    {.Name = "copy_if",
     .Parameters = "first last out pred proj",
     .Step = "if ($pred($proj(@first)))\n"
             "  *$out++ = @first;",
     .Result = "$out",
     .RangesResult = "$first $out"},
    {.Name = "copy_backward",
     .Parameters = "first last out",
     .Over = Walk::Custom,
     .Step = "for (auto $it = $last; $it != $first;)\n"
             "  *--$out = *--$it;",
     .Result = "$out",
     .RangesResult = "$last $out"},
    {.Name = "move",
     .Parameters = "first last out",
     .Step = "@out = $move(@first);",
     .Result = "$out",
     .RangesResult = "$first $out"},
    {.Name = "move_backward",
     .Parameters = "first last out",
     .Over = Walk::Custom,
     .Step = "for (auto $it = $last; $it != $first;)\n"
             "  *--$out = $move(*--$it);",
     .Result = "$out",
     .RangesResult = "$last $out"},

    // Writing.
    {.Name = "fill",
     .Parameters = "first last value",
     .Step = "@first = $value;",
     .RangesResult = "$first"},
    {.Name = "fill_n",
     .Parameters = "first n value",
     .Step = "@first = $value;",
     .Result = "$first"},
    {.Name = "generate",
     .Parameters = "first last gen",
     .Step = "@first = $gen();",
     .RangesResult = "$first"},
    {.Name = "generate_n",
     .Parameters = "first n gen",
     .Step = "@first = $gen();",
     .Result = "$first"},
    {.Name = "iota",
     .In = Family::Classic,
     .Parameters = "first last value",
     .Step = "@first = $value;\n"
             "++$value;"},
    {.Name = "transform",
     .Parameters = "first last out op proj",
     .Step = "@out = $op($proj(@first));",
     .Result = "$out",
     .RangesResult = "$first $out"},
    {.Name = "transform",
     .Overload = "_binary",
     .In = Family::Classic,
     .Parameters = "first last first2 out op",
     .Step = "@out = $op(@first, @first2);",
     .Result = "$out"},
    {.Name = "transform",
     .Overload = "_binary",
     .In = Family::Ranges,
     .Parameters = "first last first2 last2 out op proj proj2",
     .Step = "@out = $op($proj(@first), $proj2(@first2));",
     .Result = "$first $first2 $out"},
    {.Name = "for_each",
     .Parameters = "first last fn proj",
     .Step = "$fn($proj(@first));",
     .Result = "$fn",
     .RangesResult = "$first $fn"},
    {.Name = "for_each_n",
     .Parameters = "first n fn proj",
     .Step = "$fn($proj(@first));",
     .Result = "$first",
     .RangesResult = "$first $fn"},

    // Rearranging.
    {.Name = "reverse",
     .Parameters = "first last",
     .Over = Walk::Custom,
     .Step = "for (auto $lo = $first, $hi = $last; "
             "$lo != $hi && $lo != --$hi; ++$lo)\n"
             "  $swap(*$lo, *$hi);",
     .RangesResult = "$last"},
    {.Name = "swap_ranges",
     .In = Family::Classic,
     .Parameters = "first last first2",
     .Step = "$swap(@first, @first2);",
     .Result = "$first2"},
    {.Name = "swap_ranges",
     .In = Family::Ranges,
     .Parameters = "first last first2 last2",
     .Step = "$swap(@first, @first2);",
     .Result = "$first $first2"},

    // Folding.
    {.Name = "accumulate",
     .In = Family::Classic,
     .Parameters = "first last sum op?",
     .Step = "$fold(@first);",
     .Result = "$sum"},
    {.Name = "reduce",
     .In = Family::Classic,
     .Parameters = "first last sum? op?",
     .Step = "$fold(@first);",
     .Result = "$sum"},
    {.Name = "inner_product",
     .In = Family::Classic,
     .Parameters = "first last first2 sum op? op2?",
     .Step = "$fold($op2(@first, @first2));",
     .Result = "$sum"},
    {.Name = "count",
     .Parameters = "first last value proj eq?",
     .State = "ptrdiff_t $count = 0",
     .Step = "if ($eq($proj(@first), $value))\n"
             "  ++$count;",
     .Result = "$count"},
    {.Name = "count_if",
     .Parameters = "first last pred proj",
     .State = "ptrdiff_t $count = 0",
     .Step = "if ($pred($proj(@first)))\n"
             "  ++$count;",
     .Result = "$count"},

    // Searching. Of equal extremes, the first one wins.
    {.Name = "min_element",
     .Parameters = "first last comp? proj",
     .Over = Walk::Rest,
     .State = "auto $smallest = $first",
     .Step = "if ($comp($proj(@first), $proj(*$smallest)))\n"
             "  $smallest = $first;",
     .OnNumbers = "if ($first != $last)\n"
                  "  for (auto $value = *$first; ++$first != $last;)\n"
                  "    if (*$first < $value)\n"
                  "      $value = *$first;\n"
                  "      $smallest = $first;",
     .Result = "$smallest"},
    {.Name = "max_element",
     .Parameters = "first last comp? proj",
     .Over = Walk::Rest,
     .State = "auto $largest = $first",
     .Step = "if ($comp($proj(*$largest), $proj(@first)))\n"
             "  $largest = $first;",
     .OnNumbers = "if ($first != $last)\n"
                  "  for (auto $value = *$first; ++$first != $last;)\n"
                  "    if ($value < *$first)\n"
                  "      $value = *$first;\n"
                  "      $largest = $first;",
     .Result = "$largest"},
    {.Name = "find",
     .Parameters = "first last value proj eq?",
     .While = "$not($eq($proj(@first), $value))",
     .Result = "$first"},
    {.Name = "find_if",
     .Parameters = "first last pred proj",
     .While = "$not($pred($proj(@first)))",
     .Result = "$first"},
    {.Name = "find_if_not",
     .Parameters = "first last pred proj",
     .While = "$pred($proj(@first))",
     .Result = "$first"},
    {.Name = "lower_bound",
     .Parameters = "first last value comp? proj",
     .Over = Walk::Custom,
     .Step = "for (auto $end = $last; $first != $end;)\n"
             "  auto $mid = $next($first, $distance($first, $end) / 2);\n"
             "  if ($comp($proj(*$mid), $value))\n"
             "    $first = ++$mid;\n"
             "  else\n"
             "    $end = $mid;",
     .Result = "$first"},
    {.Name = "upper_bound",
     .Parameters = "first last value comp? proj",
     .Over = Walk::Custom,
     .Step = "for (auto $end = $last; $first != $end;)\n"
             "  auto $mid = $next($first, $distance($first, $end) / 2);\n"
             "  if ($comp($value, $proj(*$mid)))\n"
             "    $end = $mid;\n"
             "  else\n"
             "    $first = ++$mid;",
     .Result = "$first"},

    // Testing.
    {.Name = "all_of",
     .Parameters = "first last pred proj",
     .State = "bool $all = true",
     .While = "$all",
     .Step = "if ($not($pred($proj(@first))))\n"
             "  $all = false;",
     .Result = "$all"},
    {.Name = "any_of",
     .Parameters = "first last pred proj",
     .State = "bool $found = false",
     .While = "!$found",
     .Step = "if ($pred($proj(@first)))\n"
             "  $found = true;",
     .Result = "$found"},
    {.Name = "none_of",
     .Parameters = "first last pred proj",
     .State = "bool $none = true",
     .While = "$none",
     .Step = "if ($pred($proj(@first)))\n"
             "  $none = false;",
     .Result = "$none"},
    {.Name = "equal",
     .In = Family::Classic,
     .Parameters = "first last first2 eq?",
     .State = "bool $same = true",
     .While = "$same",
     .Step = "if ($not($eq(@first, @first2)))\n"
             "  $same = false;",
     .Result = "$same"},
    {.Name = "equal",
     .Overload = "_bounded",
     .Parameters = "first last first2 last2 eq? proj proj2",
     .State = "bool $same = "
              "$distance($first, $last) == $distance($first2, $last2)",
     .While = "$same",
     .Step = "if ($not($eq($proj(@first), $proj2(@first2))))\n"
             "  $same = false;",
     .Result = "$same"},
};

static constexpr Algorithm Memcpy = {.Name = "cudaMemcpy",
                                     .Parameters = "out first n",
                                     .Step = "@out = @first;",
                                     .Result = "cudaSuccess"};

static constexpr Algorithm Memset = {.Name = "cudaMemset",
                                     .Parameters = "first value n",
                                     .Step = "@first = $value;",
                                     .Result = "cudaSuccess"};

bool Algorithm::mentions(StringRef Placeholder) const {
  for (StringRef Code : {State, While, Step}) {
    while (Code.contains(Placeholder)) {
      Code = Code.split(Placeholder).second;
      if (Code.empty() || !llvm::isAlnum(Code.front()))
        return true;
    }
  }
  return false;
}

ArrayRef<Algorithm> standardAlgorithms() { return Standard; }

const Algorithm &typedMemcpy() { return Memcpy; }
const Algorithm &typedMemset() { return Memset; }

const Parameter &parameterNamed(StringRef Name) {
  const auto *Found = llvm::find_if(
      Glossary, [&](const Parameter &P) { return P.Name == Name; });
  assert(Found != std::end(Glossary) && "a row names an unknown parameter");
  return *Found;
}

} // namespace clang::cutidy::vectorized_copy
