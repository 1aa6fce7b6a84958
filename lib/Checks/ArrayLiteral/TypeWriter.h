//===- TypeWriter.h - Writing the fixed-size type of a container ----------===//

#ifndef CUTIDY_LIB_CHECKS_ARRAYLITERAL_TYPEWRITER_H
#define CUTIDY_LIB_CHECKS_ARRAYLITERAL_TYPEWRITER_H

#include "../Shared/TypeSwitch.h"
#include "GroupSizes.h"

namespace clang::cutidy::array_literal {

/// Writes the types of a `GroupSizes` with the user's own names for the
/// elements and the size, and adds the includes that they need to the fix.
class TypeWriter {
public:
  using Spelling = ContainerGroup::Spelling;

  /// \p Spellings are all that the fix changes. An alias that only they use is
  /// changed in their stead.
  TypeWriter(Fix &F, Analyses &Unit, const GroupSizes &Sizes,
             ArrayRef<Spelling> Spellings, bool AsTuple);

  /// The text that takes the place of \p S.
  std::string text(const Spelling &S);
  void rewrite(const Spelling &S);

private:
  std::string text(TypeLoc Written, const Spelling &At);
  std::string elementText(TypeLoc Written, const Spelling &At);
  std::string sizeText(QualType Type, const Decl &Owner, SourceLocation Loc);
  std::optional<StringRef> argumentText(TypeLoc Argument,
                                        const Spelling &At) const;
  bool canRewriteAlias(TypedefTypeLoc Use, QualType Type) const;

  Fix &F;
  Analyses &Unit;
  const GroupSizes &Sizes;
  bool AsTuple;
  llvm::DenseSet<SourceLocation> Covered;
};

/// \p T as it can be written anywhere that it is declared.
std::string printType(QualType T, const ASTContext &Context);

} // namespace clang::cutidy::array_literal

#endif // CUTIDY_LIB_CHECKS_ARRAYLITERAL_TYPEWRITER_H
