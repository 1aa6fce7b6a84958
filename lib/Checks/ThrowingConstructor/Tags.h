//===- Tags.h - The type that selects an unchecked constructor ------------===//

#ifndef CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_TAGS_H
#define CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_TAGS_H

#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Edit/Fix.h"
#include "clang/AST/DeclCXX.h"

namespace clang::cutidy::throwing_constructor {

/// Finds the project's tags, and adds one where there is none. Constructors are
/// given in their `writtenForm`.
class Tags {
public:
  Tags(Analyses &Unit, StringRef PreferredName);

  /// Whether a tag is the first parameter of \p Constructor.
  bool isUnchecked(const CXXConstructorDecl &Constructor) const;

  /// The device-callable constructor that takes a tag and then what
  /// \p Constructor takes.
  const CXXConstructorDecl *
  uncheckedTwin(const CXXConstructorDecl &Constructor) const;

  /// The name, as \p User has to write it, of the tag for the twin of
  /// \p Constructor. \p F declares the tag if need be.
  std::string spell(Fix &F, const CXXConstructorDecl &Constructor,
                    const FunctionDecl &User);

private:
  struct Tag {
    const DeclContext *Scope;
    std::string Name;
    /// Null if it has yet to be declared.
    const CXXRecordDecl *Declared = nullptr;
  };

  bool isTag(const CXXRecordDecl *Class) const;
  void collect(const Decl &D);
  Tag choose(const CXXConstructorDecl &Constructor) const;

  Analyses &Unit;
  std::string PreferredName;
  SmallVector<const CXXRecordDecl *> Known;
  llvm::DenseMap<const CXXConstructorDecl *, std::pair<Tag, Fix>> Chosen;
  bool HasUsingDirective = false;
};

} // namespace clang::cutidy::throwing_constructor

#endif // CUTIDY_LIB_CHECKS_THROWINGCONSTRUCTOR_TAGS_H
