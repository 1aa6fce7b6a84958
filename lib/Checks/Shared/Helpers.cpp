//===- Helpers.cpp - Small functions that a fix adds to a file ------------===//

#include "Helpers.h"
#include "cutidy/Edit/Annotations.h"
#include "cutidy/Edit/Declarations.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::cutidy {

namespace {

struct HelperText {
  StringRef Name;
  StringRef Template;
  StringRef Parameters;
  /// When the device traps.
  StringRef Rejects;
  /// What each side returns.
  StringRef OnDevice, OnHost;
};

} // namespace

/// In the order of `TrapHelper`.
static constexpr HelperText Helpers[] = {
    {"trapUnless", "", "bool holds", "!holds", "", ""},
    {"checkedAt", "class Container, class Index",
     "Container &&container, Index index",
     "static_cast<decltype(container.size())>(index) >= container.size()",
     "container[index]", "container.at(index)"},
    {"checkedTest", "class Bits, class Index", "const Bits &bits, Index index",
     "static_cast<decltype(bits.size())>(index) >= bits.size()", "bits[index]",
     "bits.test(index)"},
    {"checkedValue", "class Optional", "Optional &&optional",
     "!optional.has_value()", "*static_cast<Optional &&>(optional)",
     "static_cast<Optional &&>(optional).value()"},
    {"checkedGet", "class T, class Variant", "Variant &variant",
     "!std::get_if<T>(&variant)", "*std::get_if<T>(&variant)",
     "std::get<T>(variant)"},
    {"checkedGetAt", "std::size_t I, class Variant", "Variant &variant",
     "variant.index() != I", "*std::get_if<I>(&variant)",
     "std::get<I>(variant)"},
};

static Snippet definition(const HelperText &Text, StringRef Name,
                          bool MayBePlainCxx) {
  const bool Returns = !Text.OnHost.empty();
  Snippet Code;
  if (Returns)
    Code.line("// Traps on the device where the host throws.")
        .line("template <" + Text.Template + ">");
  if (MayBePlainCxx)
    Code.directive("#ifdef __CUDACC__")
        .line("__host__ __device__")
        .directive("#endif");
  Code.open(Twine(MayBePlainCxx ? "" : "__host__ __device__ ") + "constexpr " +
            (Returns ? "decltype(auto) " : "void ") + Name + "(" +
            Text.Parameters + ")");
  Code.directive("#ifdef __CUDA_ARCH__");
  Code.nest("if (" + Text.Rejects + ")", Snippet("__trap();"));
  if (Returns)
    Code.line("return " + Text.OnDevice + ";");
  Code.directive("#else");
  Code.line(Returns ? "return " + Text.OnHost.str() + ";" : "(void)holds;");
  return Code.directive("#endif").close();
}

std::string provideHelper(Fix &F, TrapHelper Which, SourceLocation User,
                          Analyses &Unit) {
  const HelperText &Text = Helpers[llvm::to_underlying(Which)];
  if (Text.OnHost.starts_with("std::get"))
    F.include(User, "variant", Unit);
  const auto Define = [&](StringRef Name) {
    return definition(Text, Name, mayBePlainCxx(User, Unit));
  };
  return provideFunction(F, Text.Name, Define, User, Unit);
}

} // namespace clang::cutidy
