//===- TypeMentions.h - The library types that a type is built from -------===//

#ifndef CUTIDY_LIB_ANALYSIS_FLOW_TYPEMENTIONS_H
#define CUTIDY_LIB_ANALYSIS_FLOW_TYPEMENTIONS_H

#include "clang/AST/TemplateBase.h"
#include "llvm/ADT/DenseMap.h"

namespace clang::cutidy {

/// Looks through pointers, arrays, signatures and template arguments for the
/// specialisations of a `LibraryType`. Members of classes do not count.
class TypeMentions {
public:
  /// Canonical types.
  using List = SmallVector<const Type *, 2>;

  List in(QualType T);
  /// In the template arguments of \p D and of the classes around it.
  List inTemplateArguments(const Decl &D);

private:
  void collect(const Type &Canonical, List &Found);
  void collect(ArrayRef<TemplateArgument> Arguments, List &Found);
  void add(QualType T, List &Found);

  llvm::DenseMap<const Type *, List> Cache;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_ANALYSIS_FLOW_TYPEMENTIONS_H
