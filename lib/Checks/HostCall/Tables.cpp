//===- Tables.cpp - Tables that host and device both read -----------------===//

#include "Tables.h"
#include "cutidy/Analysis/Device/DeviceCode.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/AddressEscape.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Analysis/Flow/ValueFlow.h"
#include "cutidy/Analysis/Index/CallGraph.h"
#include "cutidy/Analysis/Index/Exposure.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Edit/Annotations.h"
#include "cutidy/Edit/Snippet.h"
#include "cutidy/Edit/UnseenCode.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"
#include "clang/AST/ParentMap.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace clang::cutidy::host_call {

bool isDeclaredAlone(const VarDecl &Variable) {
  return llvm::none_of(
      Variable.getLexicalDeclContext()->noload_decls(), [&](const Decl *Other) {
        return isa<VarDecl>(Other) &&
               Other->getLocation() != Variable.getLocation() &&
               Other->getBeginLoc() == Variable.getBeginLoc();
      });
}

/// Whether the bytes of \p Table mean the same on both sides, for good.
static bool isPlainData(const VarDecl &Table, const UserCode &Code) {
  const ASTContext &Context = Table.getASTContext();
  const QualType Element = Context.getBaseElementType(Table.getType());
  const CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
  return Table.hasConstantInitialization() && !Table.getTLSKind() &&
         !Element.isVolatileQualified() &&
         Element.isTriviallyCopyableType(Context) &&
         !(Class && Class->hasMutableFields()) &&
         (Element.isConstQualified() || isNeverModified(Table, Code)) &&
         !anyStmt(Table.getInit(), [](const Stmt &S) {
           const auto *E = dyn_cast<Expr>(&S);
           return E && isa<CastExpr, UnaryOperator>(E) &&
                  E->getType()->isPointerType() &&
                  !E->getType()->isFunctionPointerType() &&
                  containsNode<DeclRefExpr>(E);
         });
}

///   CUDA_TABLE const int kDays[12] = {31, 28, ...};
static Fix markForDevice(const VarDecl &Table, Analyses &Unit) {
  const SourceLocation Start = Table.getInnerLocStart();
  Fix F(Unit.getASTContext(), "give the device a copy of " + quotedName(Table),
        {Precondition::Uses});
  const bool IsInline = Table.isInline() && Table.isExternallyVisible();
  if (!Table.isFirstDecl() || Table.getMostRecentDecl() != &Table ||
      !isDeclaredAlone(Table))
    F.refuse(Table.getLocation(),
             "give " + quotedName(Table) + " one declaration, of its own");
  const bool IsForDeviceAlone =
      Unit.get<Exposure>().of(Table) == Exposure::Users::ThisFile &&
      !mayBePlainCxx(Start, Unit) && !Table.getTemplateInstantiationPattern() &&
      llvm::all_of(
          Unit.get<UserCode>().referencesTo(Table),
          [](const Occurrence &R) { return R.In && runsOnlyOnDevice(*R.In); });
  if (IsForDeviceAlone)
    F.setTitle("declare " + quotedName(Table) + " '__device__'");
  F.insertBefore(Start,
                 (IsForDeviceAlone ? "__device__"
                                   : copyForDevice(F, Start, IsInline, Unit)) +
                     " ");
  if (IsForDeviceAlone || !Table.getType().isConstant(Unit.getASTContext()))
    needAllUses(F, Table, Unit);
  F.shown(Precondition::Uses);
  return F;
}

/// Whether a call could stand for \p Name: no constant is computed from it.
static bool isReadAtRunTime(Occurrence Name, const UserCode &Code) {
  if (!Name.In || (Name.In->isConstexpr() && !enclosingFunction(*Name.In)))
    return false;
  const ParentMap &Parents = Code.parents(*Name.In);
  const Stmt *S = Name.Site;
  for (; isa_and_present<Expr>(Parents.getParent(S));
       S = Parents.getParent(S)) {
    if (isa<UnaryExprOrTypeTraitExpr>(Parents.getParent(S)))
      return true;
    if (isa<ConstantExpr>(Parents.getParent(S)))
      return false;
  }
  const VarDecl *Holder =
      variableInitializedBy(Parents.getParent(S), *cast<Expr>(S));
  return Holder ? !Holder->isConstexpr() && Holder->hasLocalStorage()
                : Parents.getParent(S) || isa<CXXConstructorDecl>(Name.In);
}

/// Makes \p D, one declaration of the member \p Table, that of a function.
static void writeAccessor(Fix &F, const VarDecl &D, const VarDecl &Table,
                          Analyses &Unit) {
  const SourceText &Source = F.source();
  const TypeLoc Written = D.getTypeSourceInfo()->getTypeLoc();
  TypeLoc Element = Written.getUnqualifiedLoc();
  std::string Bounds;
  QualType Actual = Table.getType();
  for (; const auto Array = Element.getAs<ArrayTypeLoc>();
       Element = Array.getElementLoc().getUnqualifiedLoc()) {
    const ConstantArrayType *Sized =
        Unit.getASTContext().getAsConstantArrayType(Actual);
    Bounds += Array.getSizeExpr()
                  ? F.text(Array.getBracketsRange())
                  : "[" + std::to_string(Sized->getZExtSize()) + "]";
    Actual = Sized->getElementType();
  }
  const std::string Name = F.text(
      {D.getQualifier() ? D.getQualifierLoc().getBeginLoc() : D.getLocation(),
       D.getLocation()});
  if (!isDeclaredAlone(D) || Element.getContainedAutoTypeLoc() ||
      Actual->isPointerType() ||
      (D.hasInit() && D.getInitStyle() == VarDecl::CallInit) ||
      llvm::any_of(D.attrs(), [](const Attr *A) { return !A->isImplicit(); }))
    return F.refuse(D.getLocation(),
                    "declare " + quotedName(Table) + " at namespace scope");
  const std::string Type = "const " + F.text(Element.getSourceRange());
  const std::string Head =
      hostDeviceAnnotation(F, D.getLocation(), Unit) +
      (!D.isOutOfLine() ? " static"
       : Unit.get<Exposure>().isSharedText(D.getLocation()) && !D.isTemplated()
           ? " inline"
           : "") +
      " auto " + Name + "() -> " + Type +
      (Bounds.empty() ? " &" : " (&)" + Bounds);
  if (!D.hasInit())
    return F.replace({D.getInnerLocStart(), D.getEndLoc()}, Head);

  const std::optional<CharSourceRange> Whole = Source.fileRange(
                                           {D.getInnerLocStart(),
                                            D.getEndLoc()}),
                                       Values = Source.fileRange(
                                           D.getInit()->getSourceRange());
  const std::optional<Token> Semicolon =
      Whole ? Lexer::findNextToken(D.getEndLoc(), Source.getSourceManager(),
                                   D.getLangOpts())
            : std::nullopt;
  if (!Values || !Semicolon || Values->getBegin() <= D.getLocation())
    return F.refuse(D.getLocation(),
                    "declare " + quotedName(Table) + " at namespace scope");
  const std::string Break = "\n" + Source.indentAt(Whole->getBegin()).str();
  const std::string Inner = Break + Source.indentUnit(Whole->getBegin());
  F.replace(
      CharSourceRange::getCharRange(Whole->getBegin(), Values->getBegin()),
      Head + " {" + Inner + "static " + Type + " values" + Bounds + " = ");
  F.insertAfter(Semicolon->getLocation(),
                Inner + "return values;" + Break + "}");
}

/// A member cannot be `__device__`, but a static local lives on each side that
/// its function runs on.
///
///   __host__ __device__ static auto kDays() -> const int (&)[12] {
///     static const int values[12] = {31, 28, ...};
///     return values;
///   }
static Fix moveIntoFunction(const VarDecl &Table, Analyses &Unit) {
  Fix F(Unit.getASTContext(), "keep " + quotedName(Table) + " in a function",
        {Precondition::Uses});
  const VarDecl *Pattern = Table.getTemplateInstantiationPattern();
  for (const VarDecl *D : (Pattern ? Pattern : &Table)->redecls()) {
    if (D->isOutOfLine() && !D->hasInit())
      F.replace({D->getOuterLocStart(), D->getEndLoc()}, "");
    else
      writeAccessor(F, *D, Table, Unit);
  }
  const auto &Code = Unit.get<UserCode>();
  const auto IsTable = [&](const Decl *D) {
    return isa<VarDecl>(D) && nameOf(D) == Table.getName() &&
           symbolOf(*cast<VarDecl>(D)) == symbolOf(Table);
  };
  const auto Call = [&](const Expr &Name) {
    F.insertAt(F.whereWritten(Name.getEndLoc()).getEnd(), "()");
  };
  for (const Decl *Named : llvm::make_filter_range(Code.referenced(), IsTable))
    for (const Occurrence Name : Code.referencesTo(*cast<VarDecl>(Named))) {
      if (!isReadAtRunTime(Name, Code) || !onlyReads(Name, Code))
        F.refuse(Name.Site->getExprLoc(),
                 "a member cannot be '__device__', and here " +
                     quotedName(Table) +
                     " has to stay a variable; declare it at namespace scope");
      Call(*Name.Site);
    }
  for (const FunctionDecl *Template : Code.patterns())
    forEach<DeclRefExpr>(*Template, [&](const DeclRefExpr &Name) {
      if (IsTable(Name.getDecl()))
        Call(Name);
    });
  needAllUses(F, Table, Unit);
  F.shown(Precondition::Uses);
  return F;
}

/// Whether the device may tell its copy of \p Table from the host's, or hand it
/// to the host.
static bool mayShowAddress(const VarDecl &Table, Analyses &Unit) {
  const auto &Code = Unit.get<UserCode>();
  AddressEscape Address(
      Unit, Unit.getASTContext().getBaseElementType(Table.getType()));
  SmallVector<Occurrence> Addressed;
  for (const Occurrence Name : Code.referencesTo(Table))
    if (Name.In && Unit.get<DeviceCode>().contains(*Name.In))
      Addressed.push_back(Name);

  // What a function returns of it is followed from each call on the device.
  const CallGraph &Calls = Unit.get<CallGraph>();
  for (const FunctionDecl *Function : Calls.callers(
           llvm::map_to_vector(Addressed, std::mem_fn(&Occurrence::In))))
    for (const Occurrence Name : Code.referencesTo(*Function))
      if (const Expr *Call = Calls.callAt(Name);
          Call && Name.In && Unit.get<DeviceCode>().contains(*Name.In))
        Address.lend(*Function, {Call, Name.In});
  for (const Occurrence Name : Addressed)
    Address.follow(Name);
  // A pointer from the host may meet one into the copy under any name.
  const auto Compares = [&](const FunctionDecl *In) {
    return anyStmt(*In, [&](const Stmt &S) {
      const auto *Test = dyn_cast<BinaryOperator>(&S);
      return Test && Test->isEqualityOp() &&
             Test->getLHS()->getType()->isPointerType() &&
             Address.reaches({Test->getLHS(), In}) !=
                 Address.reaches({Test->getRHS(), In}) &&
             !isNull(*Test->getLHS(), Unit.getASTContext()) &&
             !isNull(*Test->getRHS(), Unit.getASTContext());
    });
  };
  return Address.escape() || llvm::any_of(Code.functions(), Compares);
}

std::optional<Fix> shareTable(const VarDecl &Variable, Analyses &Unit) {
  const VarDecl *Table = nullptr;
  if (!isUserCode(Variable) || !Variable.isFileVarDecl() ||
      !Variable.getAnyInitializer(Table) ||
      !isPlainData(*Table, Unit.get<UserCode>()))
    return std::nullopt;
  Fix F = Table->isStaticDataMember() ? moveIntoFunction(*Table, Unit)
                                      : markForDevice(*Table, Unit);
  if (Table->getType()->getBaseElementTypeUnsafe()->isSpecificBuiltinType(
          BuiltinType::LongDouble))
    F.assume("'double' is precise enough, as the device has no 'long double'");
  if (mayShowAddress(*Table, Unit))
    F.assume("the address of " + quotedName(*Table) +
             " does not pass between the host and the device");
  return F;
}

} // namespace clang::cutidy::host_call
