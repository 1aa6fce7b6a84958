//===- Preservation.cpp - What the fixes have to leave as it is -----------===//

#include "Preservation.h"

namespace clang::cutidy {

/// Completes "it changes ...", by `Fact::Kind`.
static constexpr llvm::StringLiteral Changes[] = {
    "what a name refers to", "the type of an expression",
    "the value of a constant", "a size or a layout"};

std::optional<Remark>
firstChange(const ParseResult &Before, const ParseResult &After,
            const std::map<std::string, EditTrail> &Trails,
            bool MayMoveMembers) {
  llvm::DenseMap<uint64_t, const EditTrail *> TrailOf;
  for (const auto &[Path, Trail] : Trails)
    TrailOf[hashContents(Path)] = &Trail;
  const auto Follow = [&](uint64_t File, unsigned Offset) {
    const EditTrail *Trail = TrailOf.lookup(File);
    return Trail ? Trail->follow(Offset) : Offset;
  };

  for (const InputFile &Old : Before.Inputs) {
    const InputFile *New = After.input(Old.Path);
    if (!New)
      continue;
    struct Token {
      unsigned OldOffset = 0;
      /// How many more instances had each meaning before than after.
      std::map<std::tuple<uint64_t, uint64_t, unsigned>, int> Surplus;
    };
    std::map<std::tuple<unsigned, Fact::Kind, uint8_t>, Token> Tokens;
    const uint64_t File = hashContents(Old.Path);
    for (const FactRecord &F : Old.Facts) {
      const auto Offset = Follow(File, F.Offset),
                 Target = Follow(F.TargetFile, F.TargetOffset);
      if (!Offset || !Target || (MayMoveMembers && F.What == Fact::Layout))
        continue;
      Token &Same = Tokens[{*Offset, F.What, F.Role}];
      Same.OldOffset = F.Offset;
      ++Same.Surplus[{F.Hash, F.TargetFile, *Target}];
    }
    for (const FactRecord &F : New->Facts)
      if (const auto Same = Tokens.find({F.Offset, F.What, F.Role});
          Same != Tokens.end())
        --Same->second.Surplus[{F.Hash, F.TargetFile, F.TargetOffset}];

    // Instances come and go with the code that uses them. Only one that has
    // turned into another counts.
    for (const auto &[Key, Each] : Tokens) {
      const auto [Least, Most] = std::minmax_element(
          Each.Surplus.begin(), Each.Surplus.end(), llvm::less_second());
      if (Least->second < 0 && Most->second > 0)
        return Remark{{Old.Path, Each.OldOffset},
                      Changes[std::get<Fact::Kind>(Key)].str()};
    }
  }
  return std::nullopt;
}

} // namespace clang::cutidy
