//===- Traps.cpp - Trapping on the device where the host throws -----------===//
//
// `__trap()` is used, and not `assert(false)`, because it never returns: under
// NDEBUG an assertion would leave a function without its return value.
//
//===----------------------------------------------------------------------===//

#include "CheckText.h"
#include "Traps.h"
#include "cutidy/Analysis/ExecutionSpace.h"
#include "cutidy/Edit/Sides.h"
#include "cutidy/Edit/Statements.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Lexer.h"

namespace clang::cutidy {

Traps::Traps(Analyses &Unit)
    : Unit(Unit), SM(Unit.getASTContext().getSourceManager()),
      Throws(Unit.get<Exceptions>()), User(Unit.get<UserCode>()) {
  for (const FunctionDecl *Function : Throws.compiledForDevice())
    for (const Use &U : Unit.get<Uses>().in(*Function))
      if (hasHostArguments(U, *Function))
        CalledWithHostArguments.insert(&definitionOf(*U.function()));
}

/// Whether \p Call hands a throwing helper something like a `std::string`.
bool Traps::hasHostArguments(const Use &Call,
                             const FunctionDecl &Function) const {
  if (Call.What != Use::Kind::Call || !Throws.mayThrow(Call) ||
      !isa_and_present<CallExpr>(Call.Site))
    return false;
  return llvm::any_of(
      Unit.get<DeviceCode>().faultsIn(Function), [&](const Fault &F) {
        const auto *Method = dyn_cast_if_present<CXXMethodDecl>(F.Top.Target);
        const FunctionDecl *Callee = F.Top.function();
        // Other host calls are for other checks to mend.
        const bool BuildsObject =
            Callee && !Callee->isConstexpr() && !isUserCode(*Callee) &&
            (Method || Callee->getReturnType()->isRecordType());
        const bool BuildsString = Callee && !Throws.mayThrow(*Callee) &&
                                  (isa<CXXDestructorDecl>(Callee) ||
                                   Callee->getReturnType().isDestructedType());
        return F.Top.Site != Call.Site &&
               (BuildsObject || BuildsString ||
                Throws.alwaysThrows(*Call.function())) &&
               isWithin(F.Top.Loc, Call.Site->getSourceRange(), SM);
      });
}

/// Whether one edit to \p Helper, which always throws, can serve all its calls.
bool Traps::isMendedInside(const FunctionDecl &Helper) {
  if (!isUserCode(Helper) || !Helper.getBody() || Helper.isVariadic())
    return false;
  if (isMarkedForDevice(Helper))
    return true;
  ArrayRef<Failure> Failures = Throws.failuresIn(Helper);
  return !CalledWithHostArguments.contains(&Helper) &&
         llvm::all_of(Unit.get<DeviceCode>().faultsIn(Helper),
                      [&](const Fault &F) {
                        return llvm::any_of(Failures, [&](const Failure &In) {
                          return isWithin(F.Top.Loc, In.range(), SM);
                        });
                      });
}

ArrayRef<Traps::Site> Traps::sitesIn(const FunctionDecl &Function) {
  if (auto Known = Sites.find(&Function); Known != Sites.end())
    return Known->second;
  ArrayRef<Failure> Failures = Throws.failuresIn(Function);
  std::vector<Site> Found;
  for (const Use &U : Unit.get<Uses>().in(Function)) {
    if (!Throws.mayThrow(U))
      continue;
    const auto *Fails = llvm::find_if(Failures, [&](const Failure &F) {
      return F.Site == U.Site || isWithin(U.Loc, F.range(), SM);
    });
    const bool HostArguments = hasHostArguments(U, Function);
    if (Fails == Failures.end()) {
      if (HostArguments)
        Found.push_back({cast<Expr>(U.Site), U.Site->getSourceRange(), false});
    } else if (Fails->Site == U.Site &&
               (!U.function() || HostArguments || !Fails->Message.empty() ||
                !isMendedInside(definitionOf(*U.function())))) {
      Found.push_back({Fails->Site, Fails->range(), true});
    }
  }
  return Sites[&Function] = std::move(Found);
}

SmallVector<const FunctionDecl *>
Traps::withHelpers(const FunctionDecl &Function) {
  llvm::SmallSetVector<const FunctionDecl *, 4> Found;
  Found.insert(&Function);
  for (size_t I = 0; I != Found.size(); ++I)
    for (const Use &U : Unit.get<Uses>().in(*Found[I]))
      if (U.function() && Throws.mayThrow(U) &&
          llvm::none_of(sitesIn(*Found[I]), [&](const Site &S) {
            return isWithin(U.Loc, S.Range, SM);
          }))
        Found.insert(&definitionOf(*U.function()));
  return Found.takeVector();
}

bool Traps::isOtherwisePortable(const FunctionDecl &Function) {
  return llvm::all_of(
      Unit.get<DeviceCode>().faultsIn(Function), [&](const Fault &F) {
        return Throws.mayThrow(F.Top) ||
               llvm::any_of(sitesIn(Function), [&](const Site &S) {
                 return isWithin(F.Top.Loc, S.Range, SM);
               });
      });
}

void Traps::refuseFor(Fix &F, const CXXCatchStmt &Handler) {
  F.refuse(Handler.getCatchLoc(),
           "this handler lets the program carry on, which a trap would not; "
           "report the failure in a return value and test that instead");
}

bool Traps::isOnlyUsedBySites(const ValueDecl &D) {
  if (auto Known = OnlyUsedBySites.find(&D); Known != OnlyUsedBySites.end())
    return Known->second;
  auto IsInSite = [&](const Reference &Ref) {
    return Ref.In && llvm::any_of(sitesIn(*Ref.In), [&](const Site &S) {
             return isWithin(Ref.Site->getExprLoc(), S.Range, SM) &&
                    (Throws.isCompiledForDevice(*Ref.In) ||
                     S.E->getBeginLoc().isMacroID());
           });
  };
  return OnlyUsedBySites[&D] = llvm::all_of(User.referencesTo(D), IsInSite);
}

/// Whether nvcc warns when nothing refers to \p D.
static bool warnsIfUnused(const DeclaratorDecl &D) {
  if (D.isExternallyVisible() || D.hasAttr<UnusedAttr>() || !isUserCode(D) ||
      isa<ParmVarDecl, FieldDecl>(D))
    return false;
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  return Function ? !Function->isInlined() && !Function->getPrimaryTemplate()
                  : !D.getType().isDestructedType();
}

void Traps::markUnused(Fix &F, const Site &S, const FunctionDecl &Function,
                       StringRef DeviceText) {
  forEach<DeclRefExpr>(Function, [&](const DeclRefExpr &Name) {
    const auto *D = dyn_cast<DeclaratorDecl>(Name.getDecl());
    if (!D || !warnsIfUnused(*D) || !isWithin(Name.getExprLoc(), S.Range, SM) ||
        isWithin(D->getLocation(), S.Range, SM) ||
        mentions(DeviceText, D->getNameAsString()) || !isOnlyUsedBySites(*D))
      return;
    Fix Mark(Unit.getASTContext(), "");
    Mark.insertBefore(D->getInnerLocStart(), "[[maybe_unused]] ");
    if (!Mark.isRefused())
      F.append(Mark);
  });
}

/// The conditional expression that would lose its type with the throw \p E.
static const ConditionalOperator *typedChoiceAround(const Expr &E,
                                                    const ParentMap &Parents) {
  const auto *Choice = dyn_cast_if_present<ConditionalOperator>(
      Parents.getParentIgnoreParenImpCasts(const_cast<Expr *>(&E)));
  return Choice && !Choice->getType()->isVoidType() ? Choice : nullptr;
}

/// Edits \p Draft to trap at \p S, with the text that \p Locate finds. Returns
/// the range that it edits, if all the parts are there.
static std::optional<CharSourceRange> draftTrap(
    Fix &Draft, const Traps::Site &S, const ParentMap &Parents,
    llvm::function_ref<std::optional<CharSourceRange>(SourceRange)> Locate) {
  const ConditionalOperator *Choice = typedChoiceAround(*S.E, Parents);
  const auto Whole = Locate(Choice ? Choice->getSourceRange() : S.Range);
  if (!Whole)
    return std::nullopt;
  if (!Choice) {
    Draft.replace(*Whole, "__trap()");
    return Whole;
  }
  // `c ? throw e : v` becomes `(c ? __trap() : void(), v)`.
  const auto Question = Locate(Choice->getQuestionLoc());
  const auto Colon = Locate(Choice->getColonLoc());
  if (!Question || !Colon)
    return std::nullopt;
  auto Between = [&](SourceLocation Begin, SourceLocation End) {
    return Draft.source()
        .text(CharSourceRange::getCharRange(Begin, End))
        .trim(" \t\r\n\\");
  };
  const bool IfTrue = Choice->getTrueExpr()->IgnoreParenImpCasts() == S.E;
  Draft.replace(
      *Whole,
      "(" + Between(Whole->getBegin(), Question->getBegin()) +
          (IfTrue ? " ? __trap() : void(), " : " ? void() : __trap(), ") +
          (IfTrue ? Between(Colon->getEnd(), Whole->getEnd())
                  : Between(Question->getEnd(), Colon->getBegin())) +
          ")");
  return Whole;
}

ArrayRef<Traps::Expansion> Traps::expansionsOf(SourceLocation Spelling) {
  if (Expansions.empty()) {
    for (const FunctionDecl *Function : User.functions())
      for (const Site &S : sitesIn(*Function))
        if (S.E->getBeginLoc().isMacroID())
          Expansions[SM.getSpellingLoc(S.E->getBeginLoc())].emplace_back(
              Function, S);
  }
  return Expansions[Spelling];
}

bool Traps::mendMacro(Fix &F, const Site &S, const FunctionDecl &Function) {
  const SourceText &Source = F.source();
  auto InMacro = [&](SourceRange Range) {
    return Source.macroBodyRange(Range);
  };
  Fix Draft(Unit.getASTContext(), "");
  const auto Edited = draftTrap(Draft, S, User.parents(Function), InMacro);
  if (!Edited || Draft.isRefused())
    return false;
  const CharSourceRange Define = enclosingDefine(*Edited, Source);
  if (!Source.text(Define).ltrim().starts_with("#"))
    return false;

  // Host functions are parsed on the device side too, with the new definition.
  ArrayRef<Expansion> All = expansionsOf(SM.getSpellingLoc(S.E->getBeginLoc()));
  for (const auto &[In, Other] : All) {
    const ConditionalOperator *Choice =
        typedChoiceAround(*Other.E, User.parents(*In));
    if (Preserved.contains(In) ||
        Throws.recoveryFrom(Other.E->getBeginLoc(), *In) ||
        (Choice && !InMacro(Choice->getSourceRange())))
      return false;
  }

  const std::string DeviceText = editedText(F, Draft, Define);
  splitBySide(F, Define, DeviceText, {});
  for (const auto &[In, Other] : All)
    markUnused(F, Other, *In, "");
  F.setTitle("make the macro trap on the device");
  return true;
}

bool Traps::mendInPlace(Fix &F, const Site &S, const FunctionDecl &Function) {
  const SourceText &Source = F.source();
  Fix Draft(Unit.getASTContext(), "");
  const auto Edited =
      draftTrap(Draft, S, User.parents(Function),
                [&](SourceRange Range) { return Source.fileRange(Range); });
  std::optional<CharSourceRange> Split = rangeToSplit(*S.E, Function, Unit);
  if (!Edited || !Split)
    return false;
  Split->setBegin(std::min(Split->getBegin(), Edited->getBegin()));
  splitBySide(F, *Split, editedText(F, Draft, *Split), Function.getBeginLoc());
  markUnused(F, S, Function, "");
  return true;
}

/// Gives the device the test alone, out of a helper or macro that stays as it
/// is.
void Traps::inlineCheck(Fix &F, const Site &S, const FunctionDecl &Function) {
  const SourceText &Source = F.source();
  const ParentMap &Parents = User.parents(Function);
  const Stmt *Written = S.E;
  while (Written && !Source.fileRange(Written->getSourceRange()))
    Written = Parents.getParent(Written);
  const auto Text =
      Written ? spellCheck(*Written, Function, Unit) : std::nullopt;
  const auto Split = rangeToSplit(*S.E, Function, Unit);
  if (!Text || !Split)
    return F.refuse(S.E->getExprLoc(),
                    "the test cannot be separated from the code that builds "
                    "the exception; test here, and build the message only "
                    "under '#ifndef __CUDA_ARCH__'");

  SmallVector<std::string> Tests;
  for (const CheckText::Condition &C : Text->Conditions)
    Tests.push_back(C.Rejects.empty() ? "true" : C.Rejects);
  const std::string Rejects = Tests.size() == 1
                                  ? Tests.front()
                                  : "(" + llvm::join(Tests, ") || (") + ")";
  const Stmt *Statement = enclosingStatement(*Written, Parents);
  std::string DeviceText;
  if (isStatement(*Written, Parents) &&
      isa<CompoundStmt>(Parents.getParent(Statement))) {
    DeviceText = "if (" + Rejects + ") __trap();";
  } else {
    Fix Draft(Unit.getASTContext(), "");
    Draft.replace(
        Written->getSourceRange(),
        Text->asExpression({"(" + Rejects + ") ? __trap() : void()"}));
    DeviceText = editedText(F, Draft, *Split);
  }
  splitBySide(F, *Split, DeviceText, Function.getBeginLoc());
  markUnused(F, S, Function, DeviceText);
}

void Traps::mend(Fix &F, const Site &S, const FunctionDecl &Function) {
  if (const auto *Handler = Throws.recoveryFrom(S.E->getBeginLoc(), Function))
    return refuseFor(F, *Handler);
  if (S.AlwaysFails &&
      (mendMacro(F, S, Function) || mendInPlace(F, S, Function)))
    return;
  inlineCheck(F, S, Function);
}

void Traps::mend(Fix &F, const CXXTryStmt &Try, const FunctionDecl &Function) {
  const CXXCatchStmt *Handler = Throws.recoveringHandler(Try, Function);
  if (Handler || (Handler = Throws.recoveryFrom(Try.getTryLoc(), Function)))
    return refuseFor(F, *Handler);
  for (SourceRange HostOnly :
       {SourceRange(Try.getTryLoc()),
        SourceRange(Try.getHandler(0)->getCatchLoc(), Try.getEndLoc())}) {
    const std::optional<CharSourceRange> Range = F.source().fileRange(HostOnly);
    if (!Range)
      return F.refuse(HostOnly.getBegin(),
                      "the try block is part of a macro; give the macro a "
                      "definition without it under '#ifdef __CUDA_ARCH__'");
    splitBySide(F, *Range, "", Function.getBeginLoc());
  }
}

} // namespace clang::cutidy
