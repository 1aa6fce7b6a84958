//===- PortHelpers.h - What a port adds to the code -----------------------===//

#ifndef CUTIDY_LIB_CHECKS_REMOVEDAPI_PORTHELPERS_H
#define CUTIDY_LIB_CHECKS_REMOVEDAPI_PORTHELPERS_H

#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Edit/Fix.h"
#include <map>

namespace clang::cutidy::removed_api {

/// Writes each helper once in a file, above its first user. A header may know
/// the runtime only from there on.
class PortHelpers {
public:
  explicit PortHelpers(Analyses &Unit) : Unit(Unit) {}

  /// The name by which code at \p User can reach the helper \p Name. Any other
  /// name is returned as it is. Ask in source order.
  std::string provide(Fix &F, StringRef Name, SourceLocation User);

private:
  Analyses &Unit;
  std::map<std::pair<StringRef, FileID>, SmallVector<SourceLocation, 1>>
      FirstUsers;
};

/// The characters that spell \p Whole with all of its \p Own tokens: in a
/// macro's body if they are there. \p F is refused if a macro joins them from
/// several places, since its other uses may then mean something else.
CharSourceRange textWith(Fix &F, SourceRange Whole,
                         ArrayRef<SourceLocation> Own);

/// The characters in \p Text that spell \p Part. In a macro's body that may be
/// a parameter, and not the argument given for it.
CharSourceRange partOf(Fix &F, CharSourceRange Text, SourceRange Part);

/// Puts text on both sides of the argument \p Index of \p Call.
void wrapArgument(Fix &F, const CallExpr &Call, unsigned Index,
                  const Twine &Before, const Twine &After = "");

/// Whether \p Loc is in the argument of a macro that may quote or paste it.
/// A macro that also gets \p EndOfCall, which may be invalid, is taken to want
/// the text for an error message.
bool mayBeQuoted(SourceLocation Loc, SourceLocation EndOfCall, Analyses &Unit);

/// The name of \p D with its scopes.
std::string qualifiedName(const NamedDecl &D);

/// The name of the binding that goes with the reference \p Variable.
std::string bindingOf(const VarDecl &Variable);

} // namespace clang::cutidy::removed_api

#endif // CUTIDY_LIB_CHECKS_REMOVEDAPI_PORTHELPERS_H
