//===- Rewrite.cpp - Edits that both ways to replace a call need ----------===//

#include "Rewrite.h"
#include "cutidy/Analysis/BuildFlags.h"
#include "cutidy/Edit/Annotations.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cutidy::vectorized_copy {

std::optional<CharSourceRange> editableRange(const SourceText &Source,
                                             SourceRange Tokens) {
  if (const std::optional<CharSourceRange> Range = Source.fileRange(Tokens))
    return Range;
  return Source.macroBodyRange(Tokens);
}

bool isWrittenOut(const SourceText &Source, const CallExpr &Call) {
  return Source.fileRange(calleeName(Call)->getSourceRange()) &&
         Source.fileRange(Call.getRParenLoc());
}

void removeArgument(Fix &F, const CallExpr &Call, const Expr &Arg) {
  const SourceText &Source = F.source();
  // What a macro's user wrote may be an argument of the macro, not of the call.
  const std::optional<CharSourceRange> Range =
      isWrittenOut(Source, Call) ? Source.fileRange(Arg.getSourceRange())
                                 : Source.macroBodyRange(Arg.getSourceRange());
  if (Range) {
    const SourceManager &SM = Source.getSourceManager();
    const auto [File, Begin] = SM.getDecomposedLoc(Range->getBegin());
    const StringRef Before = SM.getBufferData(File).take_front(Begin);
    const StringRef After =
        SM.getBufferData(File).drop_front(SM.getFileOffset(Range->getEnd()));
    CharSourceRange Whole = *Range;
    if (const StringRef Rest = Before.rtrim(); Rest.ends_with(","))
      Whole.setBegin(Whole.getBegin().getLocWithOffset(
          -static_cast<int>(Before.size() - Rest.size() + 1)));
    else if (After.starts_with(","))
      Whole.setEnd(Whole.getEnd().getLocWithOffset(
          static_cast<int>(After.size() - After.drop_front().ltrim().size())));
    if (Whole.getAsRange() != Range->getAsRange())
      return F.replace(Whole, "");
  }
  F.refuse(Arg.getBeginLoc(), "this argument has to go, and cannot be removed "
                              "on its own; write the loop by hand");
}

Libcudacxx libraryAt(SourceLocation User, Analyses &Unit) {
  // Most loops need nothing from it, so the edits wait for `includeHeaders`.
  Fix Unused(Unit.getASTContext(), "");
  const SourceManager &SM = Unused.source().getSourceManager();
  return Libcudacxx(
      deviceLibrary(Unused, SM.getSpellingLoc(User), "cuda/std/utility", Unit));
}

void includeHeaders(Fix &F, SourceLocation User, const Libcudacxx &Library,
                    Analyses &Unit) {
  for (StringRef Header : Library.headers()) {
    if (!Unit.get<BuildFlags>().hasHeader(Header))
      F.refuse(User, "the loop needs <" + Header +
                         ">, which this CUDA toolkit does not have");
    deviceLibrary(F, User, Header, Unit);
  }
}

void respellRelatedHelpers(Fix &F, const AlgorithmCall &Call,
                           Libcudacxx &Library, Analyses &Unit) {
  const CXXRecordDecl *Result = Call.Call->getType()->getAsCXXRecordDecl();
  const Helper *Adaptor = helperFor(Result);
  if (!Adaptor || !Adaptor->Twin.ends_with("_iterator") ||
      isDiscarded(Call, Unit.get<UserCode>()) ||
      findHelperUses(*Call.Call, Unit).empty())
    return;
  const SourceManager &SM = F.source().getSourceManager();
  for (const HelperUse &Use : findHelperUses(*Call.In->getBody(), Unit))
    if (!Use.What->KeepsType && Use.What->Header == Adaptor->Header &&
        !SM.isPointWithin(Use.Name.getBegin(), Call.Call->getBeginLoc(),
                          Call.Call->getEndLoc()))
      F.replace(Use.Name, Library.name(Use.What->Twin, Use.What->Header));

  const auto CheckType = [&](QualType Type, SourceLocation Loc) {
    if (helperFor(Type->getAsCXXRecordDecl()) == Adaptor &&
        !Type->getContainedAutoType())
      F.refuse(Loc, "the result would no longer be a " + quotedName(*Result) +
                        "; declare this with 'auto'");
  };
  CheckType(Call.In->getDeclaredReturnType(), Call.In->getLocation());
  forEach<DeclStmt>(*Call.In, [&](const DeclStmt &Declaration) {
    for (const Decl *D : Declaration.decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        CheckType(Variable->getType(), Variable->getLocation());
  });
}

} // namespace clang::cutidy::vectorized_copy
