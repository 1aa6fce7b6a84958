//===- ParseResult.cpp - What one parse found -----------------------------===//

#include "cutidy/Driver/Run/ParseResult.h"
#include "cutidy/Parse/RelaxedParse.h"
#include "llvm/Support/xxhash.h"

namespace clang::cutidy {

uint64_t hashContents(StringRef Text) { return llvm::xxh3_64bits(Text); }

uint64_t hashSource(StringRef Text) {
  const std::optional<std::string> Joined = joinChevrons(Text);
  return hashContents(Joined ? *Joined : Text);
}

const InputFile *ParseResult::input(StringRef Path) const {
  auto It = llvm::partition_point(
      Inputs, [&](const InputFile &Input) { return Input.Path < Path; });
  return It != Inputs.end() && It->Path == Path ? &*It : nullptr;
}

bool ParseResult::compiles(const FilePosition &Where) const {
  const InputFile *Input = input(Where.File);
  return Input && llvm::none_of(Input->Skipped, [&](auto Range) {
           return Range.first <= Where.Offset && Where.Offset < Range.second;
         });
}

Regions intersect(const Regions &A, const Regions &B) {
  Regions Both;
  for (const auto &[Begin, End] : A)
    for (const auto &[OtherBegin, OtherEnd] : B)
      if (std::max(Begin, OtherBegin) < std::min(End, OtherEnd))
        Both.emplace_back(std::max(Begin, OtherBegin), std::min(End, OtherEnd));
  return Both;
}

} // namespace clang::cutidy
