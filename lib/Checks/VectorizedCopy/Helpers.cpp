//===- Helpers.cpp - The standard library inside an algorithm's arguments -===//

#include "Helpers.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/TypeLoc.h"

namespace clang::cutidy::vectorized_copy {

static constexpr StringRef Iterator = "cuda/std/iterator";
static constexpr StringRef Functional = "cuda/std/functional";

static constexpr Helper Helpers[] = {
    {"std::begin", "begin", Iterator, true},
    {"std::end", "end", Iterator, true},
    {"std::cbegin", "cbegin", Iterator, true},
    {"std::cend", "cend", Iterator, true},
    {"std::ranges::begin", "begin", Iterator, true},
    {"std::ranges::end", "end", Iterator, true},
    {"std::data", "data", Iterator, true},
    {"std::size", "size", Iterator, true},
    {"std::next", "next", Iterator, true},
    {"std::prev", "prev", Iterator, true},
    {"std::distance", "distance", Iterator, true},
    {"std::rbegin", "rbegin", Iterator},
    {"std::rend", "rend", Iterator},
    {"std::crbegin", "crbegin", Iterator},
    {"std::crend", "crend", Iterator},
    {"std::reverse_iterator", "reverse_iterator", Iterator},
    {"std::make_reverse_iterator", "make_reverse_iterator", Iterator},
    {"std::move_iterator", "move_iterator", Iterator},
    {"std::make_move_iterator", "make_move_iterator", Iterator},
    {"std::back_inserter", "back_inserter", Iterator},
    {"std::span", "span", "cuda/std/span"},
    {"std::ranges::subrange", "ranges::subrange", "cuda/std/ranges"},
    {"std::ref", "ref", Functional},
    {"std::cref", "cref", Functional},
    {"std::not_fn", "not_fn", Functional},
    {"std::mem_fn", "mem_fn", Functional},
    {"std::negate", "negate", Functional},
    {"std::bit_not", "bit_not", Functional},
    {"std::logical_not", "logical_not", Functional},
    {"std::logical_and", "logical_and", Functional},
    {"std::logical_or", "logical_or", Functional},
    {"std::plus", "plus", Functional, false, "+"},
    {"std::minus", "minus", Functional, false, "-"},
    {"std::multiplies", "multiplies", Functional, false, "*"},
    {"std::divides", "divides", Functional, false, "/"},
    {"std::modulus", "modulus", Functional, false, "%"},
    {"std::bit_and", "bit_and", Functional, false, "&"},
    {"std::bit_or", "bit_or", Functional, false, "|"},
    {"std::bit_xor", "bit_xor", Functional, false, "^"},
    {"std::equal_to", "equal_to", Functional, false, "=="},
    {"std::not_equal_to", "not_equal_to", Functional, false, "!="},
    {"std::less", "less", Functional, false, "<"},
    {"std::greater", "greater", Functional, false, ">"},
    {"std::less_equal", "less_equal", Functional, false, "<="},
    {"std::greater_equal", "greater_equal", Functional, false, ">="},
    {"std::ranges::equal_to", "equal_to<>", Functional, false, "=="},
    {"std::ranges::not_equal_to", "not_equal_to<>", Functional, false, "!="},
    {"std::ranges::less", "less<>", Functional, false, "<"},
    {"std::ranges::greater", "greater<>", Functional, false, ">"},
    {"std::ranges::less_equal", "less_equal<>", Functional, false, "<="},
    {"std::ranges::greater_equal", "greater_equal<>", Functional, false, ">="},
};

const Helper *helperFor(const Decl *D) {
  if (!D || !isInHostStandardLibrary(*D))
    return nullptr;
  const auto *Found = llvm::find_if(
      Helpers, [&](const Helper &H) { return isNamed(D, H.Name); });
  return Found == std::end(Helpers) ? nullptr : Found;
}

/// The helper class that \p Type names directly, and not through an alias.
static std::optional<HelperUse> helperNamedBy(TypeLoc Type, QualType Deduced) {
  Type = Type.getUnqualifiedLoc();
  const Helper *What = helperFor(Deduced->getAsCXXRecordDecl());
  SourceLocation End;
  if (const auto Template = Type.getAs<TemplateSpecializationTypeLoc>()) {
    if (!Template.getTypePtr()->isTypeAlias())
      End = Template.getTemplateNameLoc();
  } else if (const auto Bare =
                 Type.getAs<DeducedTemplateSpecializationTypeLoc>()) {
    End = Bare.getTemplateNameLoc();
  } else if (const auto Tag = Type.getAs<TagTypeLoc>()) {
    End = Tag.getNameLoc();
  }
  if (!What || End.isInvalid())
    return std::nullopt;
  return HelperUse{What, {Type.getBeginLoc(), End}};
}

/// The local functor that \p S names, if nothing depends on its exact type.
static const VarDecl *retypableFunctor(const Stmt &S, const UserCode &User) {
  const auto *Name = dyn_cast<DeclRefExpr>(&S);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  const Helper *What =
      Variable ? helperFor(Variable->getType()->getAsCXXRecordDecl()) : nullptr;
  if (!What || What->Header != Functional || !Variable->isLocalVarDecl())
    return nullptr;
  const auto TakesAnyType = [&](const Reference &Ref) {
    const Stmt *Parent = Ref.In ? Ref.Site : nullptr;
    while (isa_and_present<Expr>(Parent) && !isa<CallExpr>(Parent))
      Parent = User.parents(*Ref.In).getParent(Parent);
    const auto *Call = dyn_cast_if_present<CallExpr>(Parent);
    return Call && Call->getDirectCallee() &&
           isInHostStandardLibrary(*Call->getDirectCallee());
  };
  return llvm::all_of(User.referencesTo(*Variable), TakesAnyType) ? Variable
                                                                  : nullptr;
}

static std::optional<HelperUse> helperUsedBy(const Stmt &S,
                                             const BuildFlags &Flags) {
  if (const auto *Call = dyn_cast<CallExpr>(&S)) {
    const DeclRefExpr *Name = calleeName(*Call);
    const Helper *What = Name ? helperFor(Name->getDecl()) : nullptr;
    if (What && Call->getDirectCallee() &&
        !isDeviceCallable(*Call->getDirectCallee(), Flags))
      return HelperUse{What, {Name->getBeginLoc(), Name->getLocation()}};
  }
  // All that the helper classes do is constexpr.
  if (Flags.hasRelaxedConstexpr())
    return std::nullopt;
  if (const auto *Object = dyn_cast<CXXTemporaryObjectExpr>(&S))
    return helperNamedBy(Object->getTypeSourceInfo()->getTypeLoc(),
                         Object->getType());
  if (const auto *Cast = dyn_cast<CXXFunctionalCastExpr>(&S))
    return helperNamedBy(Cast->getTypeInfoAsWritten()->getTypeLoc(),
                         Cast->getType());
  return std::nullopt;
}

SmallVector<HelperUse> findHelperUses(const Stmt &Root, Analyses &Unit) {
  const BuildFlags &Flags = Unit.get<BuildFlags>();
  SmallVector<HelperUse> Found;
  const auto Add = [&](std::optional<HelperUse> Use) {
    if (Use && llvm::none_of(Found, [&](const HelperUse &Earlier) {
          return Earlier.Name == Use->Name;
        }))
      Found.push_back(*Use);
  };
  forEachStmt(&Root, [&](const Stmt &S) {
    Add(helperUsedBy(S, Flags));
    const VarDecl *Functor = retypableFunctor(S, Unit.get<UserCode>());
    if (!Functor || Flags.hasRelaxedConstexpr())
      return;
    Add(helperNamedBy(Functor->getTypeSourceInfo()->getTypeLoc(),
                      Functor->getType()));
    if (const Expr *Init = Functor->getInit())
      forEachStmt(Init,
                  [&](const Stmt &Part) { Add(helperUsedBy(Part, Flags)); });
  });
  return Found;
}

/// Whether the type of \p E changes with the helpers in it.
static bool isMadeByHelper(const Expr &E, const BuildFlags &Flags) {
  const Expr *Inner = spelled(E);
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Inner);
      Operator && Operator->isInfixBinaryOp())
    return isMadeByHelper(*Operator->getArg(0), Flags);
  const std::optional<HelperUse> Use = helperUsedBy(*Inner, Flags);
  if (Use && Use->What->KeepsType)
    return isMadeByHelper(*cast<CallExpr>(Inner)->getArg(0), Flags);
  return Use.has_value();
}

static QualType templateArgument(const CXXRecordDecl &Record, unsigned Index) {
  const auto *Template = dyn_cast<ClassTemplateSpecializationDecl>(&Record);
  if (!Template || Index >= Template->getTemplateArgs().size() ||
      Template->getTemplateArgs()[Index].getKind() != TemplateArgument::Type)
    return {};
  return Template->getTemplateArgs()[Index].getAsType();
}

/// Whether \p Type keeps its elements on the host's heap.
static bool isHostContainer(QualType Type) {
  const CXXRecordDecl *Record =
      Type.isNull() ? nullptr : Type->getAsCXXRecordDecl();
  return Record && isInHostStandardLibrary(*Record) &&
         !Record->lookup(&Record->getASTContext().Idents.get("allocator_type"))
              .empty();
}

/// Whether device code can apply \p Operator to a \p Type. The user's own
/// classes can be given annotations.
static bool canApply(OverloadedOperatorKind Operator, QualType Type,
                     const BuildFlags &Flags) {
  const CXXRecordDecl *Record =
      Type.isNull() ? nullptr : Type->getAsCXXRecordDecl();
  if (!Record || isUserCode(*Record))
    return true;
  const DeclarationName Name =
      Record->getASTContext().DeclarationNames.getCXXOperatorName(Operator);
  return llvm::all_of(methodsNamed(*Record, Name), [&](const FunctionDecl *M) {
    return isDeviceCallable(*M, Flags);
  });
}

static bool isDeviceIterator(QualType Type, bool GetsTwin,
                             const BuildFlags &Flags) {
  const CXXRecordDecl *Record =
      Type.isNull() ? nullptr : Type->getAsCXXRecordDecl();
  if (!Record || isUserCode(*Record))
    return true;
  if (!GetsTwin &&
      (!canApply(OO_Star, Type, Flags) || !canApply(OO_PlusPlus, Type, Flags)))
    return false;
  // An adaptor's first argument is an iterator or a container. The iterator of
  // a vector has the vector as its second.
  const QualType Adapted = templateArgument(*Record, 0);
  if (isHostContainer(Adapted) || isHostContainer(templateArgument(*Record, 1)))
    return false;
  return !Record->getName().ends_with("_iterator") ||
         isDeviceIterator(Adapted, /*GetsTwin=*/false, Flags);
}

/// Whether device code can ask a \p Range for its ends. A `std::array` is a
/// finding of its own, and becomes one that can.
static bool isDeviceRange(const CXXRecordDecl &Range, const BuildFlags &Flags) {
  return isUserCode(Range) || isNamed(&Range, "std::array") ||
         llvm::all_of(
             methodsNamed(Range, &Range.getASTContext().Idents.get("begin")),
             [&](const FunctionDecl *M) {
               return isDeviceCallable(*M, Flags);
             });
}

void refuseHostOnlyOperands(Fix &F, const AlgorithmCall &Call, Analyses &Unit) {
  const BuildFlags &Flags = Unit.get<BuildFlags>();
  for (const Operand &O : Call.Operands) {
    if (!O.Arg || O.Type.isNull())
      continue;
    const bool GetsTwin = isMadeByHelper(*O.Arg, Flags);
    const CXXRecordDecl *Range =
        O.IsRange ? O.Arg->getType()->getAsCXXRecordDecl() : nullptr;
    if (Range && !GetsTwin && !isDeviceRange(*Range, Flags))
      F.refuse(O.Arg->getBeginLoc(),
               quotedName(*Range) +
                   " is a host-only range, so a loop could not run on the "
                   "device either; pass pointers to device memory");
    if (!O.Type->isRecordType())
      continue;
    const CXXRecordDecl &Record = *O.Type->getAsCXXRecordDecl();
    if (isNamed(&Record, "__gnu_cxx::__normal_iterator") &&
        !isDeviceIterator(O.Type, GetsTwin, Flags))
      F.refuse(O.Arg->getBeginLoc(),
               "this is a host-only iterator of a container; the call can "
               "become a loop once the container is replaced");
    if (O.is(Parameter::Kind::Iterator) &&
        !isDeviceIterator(O.Type, GetsTwin, Flags))
      F.refuse(O.Arg->getBeginLoc(),
               quotedName(Record) +
                   " is a host-only iterator, so a loop could not run on the "
                   "device either; pass pointers to device memory");
    if (O.isCallable() && !GetsTwin && !helperFor(&Record) &&
        !canApply(OO_Call, O.Type, Flags))
      F.refuse(O.Arg->getBeginLoc(),
               quotedName(Record) + " can be called only on the host; pass a "
                                    "lambda or a '__device__' functor");
  }
}

} // namespace clang::cutidy::vectorized_copy
