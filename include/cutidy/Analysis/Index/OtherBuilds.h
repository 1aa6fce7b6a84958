//===- OtherBuilds.h - What other flags would make of a file --------------===//
//
// A parse shows one side, of one architecture, under one set of macros. The
// text that it skips may be someone's build, and `-D` may give a macro another
// value.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_ANALYSIS_INDEX_OTHERBUILDS_H
#define CUTIDY_ANALYSIS_INDEX_OTHERBUILDS_H

#include "cutidy/Analysis/Analyses.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Syntax/Names.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace clang::cutidy {

/// The user's files as the preprocessor went through them.
struct UserText {
  UserText() = default;
  explicit UserText(Analyses &) {}
  /// Fills this in as \p PP runs, so it has to outlive the parse.
  void record(Preprocessor &PP);

  /// One for each inclusion.
  std::vector<FileID> Files;
  /// The regions that conditionals left out.
  std::vector<SourceRange> Skipped;
};

/// Every answer is a list of places, one for each branch. Text under `#if 0` is
/// nobody's build.
class OtherBuilds {
public:
  using Places = SmallVector<SourceLocation, 1>;

  explicit OtherBuilds(Analyses &Unit);

  /// Where skipped text may name \p D, by itself or through a macro.
  Places mentionsOf(const NamedDecl &D) { return mentionsOf(wordFor(D), &D); }
  /// The same for anything named \p Word, which may be \p Local.
  Places mentionsOf(StringRef Word, const NamedDecl *Local = nullptr);
  /// Where text that is not skipped names \p D, and yet is not compiled: in a
  /// template that nothing instantiates, in a discarded statement, or as an
  /// argument that a macro drops. Assertions do not count.
  Places idleMentionsOf(const NamedDecl &D);
  /// Where skipped text would give \p Function another body.
  Places variantsOf(const FunctionDecl &Function);
  /// Whether it has a variant, or has a macro choose its code by the target.
  bool mayDiffer(const FunctionDecl &Function);

  /// The macro or the constant that \p E is all of, if a flag, a side or an
  /// architecture may give that another value. Otherwise "".
  StringRef settingAt(const Expr &E);
  /// The first such setting that the value of \p E depends on, or "".
  StringRef settingIn(const Expr *E);
  StringRef settingIn(QualType Type);
  /// Whether \p Loc comes from an assertion, or from a macro that skipped text
  /// defines otherwise.
  bool mayLeaveOut(SourceLocation Loc) const;

private:
  std::pair<StringRef, SourceLocation> settingAround(SourceLocation Loc);

  bool isSetting(const NamedDecl &D);
  bool isSkipped(SourceLocation Loc) const;
  bool canReach(SourceLocation Loc, const NamedDecl &D) const;
  llvm::StringSet<> macrosFor(StringRef Name) const;
  ArrayRef<Token> wordsOf(const Decl &D) const;
  const llvm::StringMap<Places> &idleWordsIn(const FunctionDecl &Scope);
  Places oneForEachBranch(Places All) const;

  Preprocessor &PP;
  const SourceManager &SM;
  const UserCode &Code;
  /// The identifiers in skipped code and in skipped definitions of macros.
  llvm::StringMap<Places> Words;
  /// The skipped definitions of each macro.
  llvm::StringMap<SmallVector<const Directive *, 1>> Definitions;
  /// The macros whose definitions, skipped or not, hold each identifier.
  llvm::StringMap<SmallVector<StringRef, 1>> MacrosWith;
  llvm::DenseMap<const Decl *, StringRef> Settings;
  llvm::DenseMap<const Decl *, bool> AreSettings;
  llvm::DenseMap<const Decl *, Places> Variants;
  /// The functions whose text holds each identifier.
  llvm::StringMap<SmallVector<const FunctionDecl *, 1>> ScopesWith;
  llvm::DenseMap<const FunctionDecl *, llvm::StringMap<Places>> IdleWords;
};

} // namespace clang::cutidy

#endif // CUTIDY_ANALYSIS_INDEX_OTHERBUILDS_H
