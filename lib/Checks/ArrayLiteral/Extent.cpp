//===- Extent.cpp - A number of elements, and how to write it -------------===//

#include "Extent.h"
#include "cutidy/Analysis/Flow/LoopBounds.h"
#include "cutidy/Analysis/Index/OtherBuilds.h"
#include "cutidy/Edit/SourceText.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cutidy::array_literal {

bool isInstantiated(const DeclContext &Scope) {
  for (const DeclContext *DC = &Scope; DC; DC = DC->getParent()) {
    const auto *Function = dyn_cast<FunctionDecl>(DC);
    const auto *Class = dyn_cast<CXXRecordDecl>(DC);
    if ((Function && Function->isTemplateInstantiation()) ||
        (Class && Class->getTemplateInstantiationPattern()))
      return true;
  }
  return false;
}

static bool mayVary(const Expr &E, const FunctionDecl &In) {
  bool Varies = false;
  if (isInstantiated(In))
    forEachStmt(&E, [&](const Stmt &S) {
      const auto *Name = dyn_cast<DeclRefExpr>(&S);
      Varies |= isa<SubstNonTypeTemplateParmExpr, SizeOfPackExpr, CallExpr,
                    MemberExpr, UnaryExprOrTypeTraitExpr>(S) ||
                (Name && (Name->hasExplicitTemplateArgs() ||
                          isInstantiated(*Name->getDecl()->getDeclContext())));
    });
  return Varies;
}

std::optional<Extent> Extent::of(const Expr &E, const FunctionDecl &In) {
  const ASTContext &Context = In.getASTContext();
  const std::optional<int64_t> Value = constantValue(E, Context);
  if (!Value || *Value < 0)
    return std::nullopt;
  Extent Result = derived(*Value, &E, In);
  const Expr &Written = *E.IgnoreImplicitAsWritten();
  const std::optional<StringRef> Text =
      SourceText(Context).text(E.getSourceRange());
  if (!Text || (isa<IntegerLiteral>(Written) && !Result.MayVary &&
                E.getBeginLoc().isFileID()))
    return Result;
  Result.Text = Text->str();
  Result.Fixed.clear();
  Result.Sources.push_back({&E, &In});
  Result.IsCompound = isa<BinaryOperator, ConditionalOperator>(Written);
  return Result;
}

/// \p List as its template has it, or null.
static const InitListExpr *writtenList(const InitListExpr &List,
                                       const FunctionDecl &In) {
  const InitListExpr *Found = nullptr;
  if (const FunctionDecl *Pattern = In.getTemplateInstantiationPattern())
    forEach<InitListExpr>(*Pattern, [&](const InitListExpr &Written) {
      if (Written.getLBraceLoc() == List.getLBraceLoc())
        Found = &Written;
    });
  return Found;
}

/// The name of a pack of values that \p Expansion expands, or nothing.
static StringRef packName(const PackExpansionExpr &Expansion) {
  StringRef Name;
  forEachStmt(Expansion.getPattern(), [&](const Stmt &S) {
    if (const auto *Ref = dyn_cast<DeclRefExpr>(&S);
        Ref && Ref->getDecl()->isParameterPack())
      Name = Ref->getDecl()->getName();
  });
  return Name;
}

Extent Extent::ofList(const InitListExpr &List, const FunctionDecl &In) {
  Extent Result(List.getNumInits());
  const InitListExpr *Pattern = writtenList(List, In);
  // The elements of an expanded pack all have the place of its pattern.
  Result.MayVary =
      (Pattern &&
       llvm::any_of(Pattern->inits(), llvm::IsaPred<PackExpansionExpr>)) ||
      (isInstantiated(In) &&
       llvm::adjacent_find(List.inits(), [](const Expr *A, const Expr *B) {
         return A->getBeginLoc() == B->getBeginLoc();
       }) != List.inits().end());
  if (!Result.MayVary)
    return Result;
  Result.Text.clear();
  const auto *Expansion = Pattern && Pattern->getNumInits() == 1
                              ? dyn_cast<PackExpansionExpr>(Pattern->getInit(0))
                              : nullptr;
  if (!Expansion || containsNode<PackExpansionExpr, CXXFoldExpr, LambdaExpr>(
                        Expansion->getPattern()))
    return Result;
  if (const StringRef Name = packName(*Expansion); !Name.empty()) {
    Result.Text = ("sizeof...(" + Name + ")").str();
    Result.Sources.push_back({&List, &In});
  }
  return Result;
}

Extent Extent::derived(uint64_t Value, ArrayRef<const Expr *> Inputs,
                       const FunctionDecl &In) {
  Extent Result(Value);
  Result.Fixed.assign(Inputs);
  Result.MayVary =
      llvm::any_of(Inputs, [&](const Expr *E) { return mayVary(*E, In); });
  if (Result.MayVary)
    Result.Text.clear();
  return Result;
}

/// Whether something in or around \p Scope, which \p Precedes accepts, has the
/// name of \p D and is nearer.
static bool isHidden(const NamedDecl &D, const DeclContext &Scope,
                     llvm::function_ref<bool(SourceLocation)> Precedes) {
  const SourceManager &SM = D.getASTContext().getSourceManager();
  const auto Hides = [&](const Decl *Other) {
    return nameOf(Other) == nameOf(&D) &&
           Other->getLocation() != D.getLocation() &&
           !declaresSameEntity(Other, &D) &&
           (!Other->getParentFunctionOrMethod() ||
            (Precedes(Other->getLocation()) &&
             SM.isBeforeInTranslationUnit(D.getLocation(),
                                          Other->getLocation())));
  };
  for (const DeclContext *DC = &Scope; DC && !DC->isTranslationUnit();
       DC = DC->getParent()) {
    const auto *Class = dyn_cast<CXXRecordDecl>(DC);
    if (llvm::any_of(DC->decls(), Hides) ||
        (Class && !Class->isDependentContext() &&
         !Class->forallBases([&](const CXXRecordDecl *Base) {
           return llvm::none_of(Base->decls(), Hides);
         })))
      return true;
    if (DC->Equals(D.getDeclContext()->getRedeclContext()))
      break;
  }
  return false;
}

/// Whether the names in \p Source mean the same at \p Loc in \p Scope.
static bool isVisible(Occurrence Source, const DeclContext &Scope,
                      SourceLocation Loc) {
  const SourceManager &SM = Source.In->getASTContext().getSourceManager();
  const auto Precedes = [&](SourceLocation Other) {
    return SM.isBeforeInTranslationUnit(SM.getExpansionLoc(Other),
                                        SM.getExpansionLoc(Loc));
  };
  const DeclContext *Outermost = Source.In;
  while (const auto *Outer = cast<Decl>(Outermost)->getParentFunctionOrMethod())
    Outermost = Outer;
  const bool IsNearby = Outermost->Encloses(&Scope);

  bool Visible = true;
  forEachStmt(Source.Site, [&](const Stmt &S) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
      const Decl &D = *Name->getDecl();
      Visible &= Precedes(D.getLocation()) &&
                 (Name->hasQualifier() ||
                  !isHidden(*Name->getDecl(), Scope, Precedes)) &&
                 (D.getDeclContext()->getRedeclContext()->Encloses(&Scope) ||
                  (IsNearby && !D.getParentFunctionOrMethod()));
    } else if (isa<SubstNonTypeTemplateParmExpr, SizeOfPackExpr, MemberExpr,
                   UnaryExprOrTypeTraitExpr, ExplicitCastExpr>(S)) {
      Visible &= IsNearby;
    }
    if (S.getBeginLoc().isMacroID() && !IsNearby)
      Visible &= Precedes(SM.getSpellingLoc(S.getBeginLoc()));
  });
  return Visible;
}

std::optional<std::string> Extent::spell(const DeclContext &Scope,
                                         SourceLocation Loc,
                                         Analyses &Unit) const {
  const auto IsSetting = [&](const Expr *E) {
    return !Unit.get<OtherBuilds>().settingIn(E).empty();
  };
  if (llvm::any_of(Fixed, IsSetting))
    return std::nullopt;
  if (!Text.empty() && llvm::all_of(Sources, [&](Occurrence Source) {
        return isVisible(Source, Scope, Loc);
      }))
    return IsCompound && StringRef(Text).contains('>') ? "(" + Text + ")"
                                                       : Text;
  if (MayVary || llvm::any_of(Sources, [&](Occurrence Source) {
        return IsSetting(Source.Site);
      }))
    return std::nullopt;
  return std::to_string(Value);
}

Extent Extent::combine(const Extent &A, StringRef Operator, const Extent &B,
                       uint64_t Value) {
  Extent Result(Value);
  Result.Fixed = A.Fixed;
  Result.Fixed.append(B.Fixed);
  if (A.isLiteral() && B.isLiteral())
    return Result;
  const auto Operand = [](const Extent &E) {
    return E.IsCompound ? "(" + E.Text + ")" : E.Text;
  };
  Result.Text = A.Text.empty() || B.Text.empty()
                    ? ""
                    : Operand(A) + Operator.str() + Operand(B);
  Result.Sources = A.Sources;
  Result.Sources.append(B.Sources);
  Result.IsCompound = true;
  Result.MayVary = A.MayVary || B.MayVary;
  return Result;
}

Extent Extent::dividedBy(uint64_t Divisor) const {
  Extent Result = combine(*this, " / ", Divisor, Value / Divisor);
  // In another instantiation the divisor, the size of an element, may differ.
  if (MayVary)
    Result.Text.clear();
  return Result;
}

Extent Extent::standingFor(const Extent &Other) const {
  Extent Result = *this;
  Result.Fixed.append(Other.Fixed);
  if (Text != Other.Text && !(Other.isLiteral() && Other.Value == 0))
    for (const Occurrence Source :
         llvm::concat<const Occurrence>(Sources, Other.Sources))
      Result.Fixed.push_back(Source.Site);
  return Result;
}

Extent operator+(const Extent &A, const Extent &B) {
  if (A.isLiteral() && A.Fixed.empty() && A.Value == 0)
    return B;
  if (B.isLiteral() && B.Fixed.empty() && B.Value == 0)
    return A;
  return Extent::combine(A, " + ", B, llvm::SaturatingAdd(A.Value, B.Value));
}

Extent operator*(const Extent &A, const Extent &B) {
  if (A.isLiteral() && A.Value == 1) {
    Extent Result = B;
    Result.Fixed.append(A.Fixed);
    return Result;
  }
  return Extent::combine(A, " * ", B,
                         llvm::SaturatingMultiply(A.Value, B.Value));
}

} // namespace clang::cutidy::array_literal
