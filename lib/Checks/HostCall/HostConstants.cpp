//===- HostConstants.cpp - Constants whose storage is on the host ---------===//

#include "HostConstants.h"
#include "Spellings.h"
#include "cutidy/Analysis/ExecutionSpace.h"
#include "cutidy/Analysis/Names.h"
#include "cutidy/Edit/Annotations.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cutidy::hostcall {

/// The lvalue that \p F binds: its variable, or a member of it.
static const Expr *boundPart(const Fault &F, const ParentMap &Parents) {
  const auto *Part = cast<Expr>(F.Top.Site);
  while (const auto *Member =
             dyn_cast_if_present<MemberExpr>(Parents.getParent(Part))) {
    if (!isa<FieldDecl>(Member->getMemberDecl()))
      break;
    Part = Member;
  }
  return Part;
}

/// The nearest parent of \p E that does more than hand the same lvalue on.
static const Stmt *consumerOf(const Expr *E, const ParentMap &Parents) {
  for (;;) {
    const Stmt *Parent = Parents.getParent(E);
    if (!isa_and_present<ParenExpr, ImplicitCastExpr, ConditionalOperator,
                         ExprWithCleanups>(Parent) ||
        !cast<Expr>(Parent)->isGLValue())
      return Parent;
    E = cast<Expr>(Parent);
  }
}

const CallExpr *callTaking(const Fault &F, Analyses &Unit) {
  if (F.Top.What != Use::Kind::Variable)
    return nullptr;
  const ParentMap &Parents = Unit.get<UserCode>().parents(*F.In);
  return dyn_cast_if_present<CallExpr>(
      consumerOf(boundPart(F, Parents), Parents));
}

/// Whether no reference to an argument of \p Call outlives the statement, as
/// far as the types tell.
static bool forgetsArguments(const CallExpr *Call, const ParentMap &Parents) {
  while (Call->isGLValue()) {
    if (isa<CXXOperatorCallExpr>(Call) &&
        cast<CXXOperatorCallExpr>(Call)->isAssignmentOp())
      return true;
    const Stmt *Consumer = consumerOf(Call, Parents);
    if (const auto *Cast = dyn_cast_if_present<CastExpr>(Consumer))
      return Cast->getCastKind() == CK_LValueToRValue;
    Call = dyn_cast_if_present<CallExpr>(Consumer);
    if (!Call)
      return false;
  }
  const QualType Result = Call->getType();
  return Result->isVoidType() || Result->isArithmeticType() ||
         Result->isEnumeralType() || isa<CXXOperatorCallExpr>(Call);
}

static std::optional<Fix> passCopy(const Fault &F, const VarDecl &Constant,
                                   Analyses &Unit) {
  const ParentMap &Parents = Unit.get<UserCode>().parents(*F.In);
  const Expr &Part = *boundPart(F, Parents);
  const CallExpr *Call = callTaking(F, Unit);
  if (!Call ||
      !(Part.getType()->isArithmeticType() || Part.getType()->isEnumeralType()))
    return std::nullopt;

  Fix Copy(Unit.getASTContext(), "pass a copy of " + quotedName(Constant));
  if (!forgetsArguments(Call, Parents))
    Copy.refuse(
        Call->getExprLoc(),
        "a reference to " + quotedName(Constant) +
            " may outlive this call; copy it to a local variable first");

  // A type that is not a plain word may differ between instantiations, or need
  // a qualifier here.
  const QualType Type = Part.getType().getUnqualifiedType();
  std::string Name = Type.getAsString(Unit.getASTContext().getPrintingPolicy());
  const bool Varies =
      F.In->getTemplateInstantiationPattern() &&
      (&Part != F.Top.Site || Constant.getTemplateInstantiationPattern() ||
       Constant.isStaticDataMember());
  const CharSourceRange Range = spelledRange(Copy, Part.getSourceRange());
  if (Copy.isRefused())
    return Copy;
  if (Varies || !isa<BuiltinType>(Type.getTypePtr()))
    Name = ("decltype(" + Copy.source().text(Range) + ")").str();
  if (isa<BuiltinType>(Type.getTypePtr()) && !Varies &&
      StringRef(Name).contains(' '))
    surround(Copy, Part.getSourceRange(), "static_cast<" + Name + ">(", ")");
  else
    surround(Copy, Part.getSourceRange(), Name + "{", "}");
  return Copy;
}

static bool runsOnlyOnDevice(const FunctionDecl *Function) {
  while (Function && executionSpaceOf(*Function) == ExecutionSpace::Inferred)
    Function = enclosingFunction(*Function);
  return Function &&
         llvm::is_contained({ExecutionSpace::Device, ExecutionSpace::Kernel},
                            executionSpaceOf(*Function));
}

static std::optional<Fix> moveToDevice(const VarDecl &Table, Analyses &Unit) {
  const SourceManager &SM = Unit.getASTContext().getSourceManager();
  const SourceLocation Start = Table.getInnerLocStart();
  // All its uses have to be in view, and it must not share its declaration.
  const bool IsAlone = llvm::none_of(
      Table.getLexicalDeclContext()->noload_decls(), [&](const Decl *Other) {
        return Other != &Table && isa<VarDecl>(Other) &&
               Other->getBeginLoc() == Start;
      });
  if (!Table.getType()->isArrayType() || Table.isStaticDataMember() ||
      Table.getTemplateInstantiationPattern() || Table.isExternallyVisible() ||
      Table.getMostRecentDecl() != Table.getFirstDecl() || Start.isMacroID() ||
      !SM.isInMainFile(Start) || mayBePlainCxx(Start, Unit) || !IsAlone ||
      Table.getType()->getBaseElementTypeUnsafe()->isPointerType() ||
      !llvm::all_of(Unit.get<UserCode>().referencesTo(Table),
                    [](const Reference &R) { return runsOnlyOnDevice(R.In); }))
    return std::nullopt;
  Fix Move(Unit.getASTContext(),
           "declare " + quotedName(Table) + " '__device__'");
  Move.insertBefore(Start, "__device__ ");
  return Move;
}

std::optional<Fix> mendConstant(const Fault &F, Analyses &Unit) {
  const auto &Variable = *cast<VarDecl>(F.Top.Target);
  const VarDecl *Definition = nullptr;
  if (!Variable.getType().isConstant(Unit.getASTContext()) ||
      Variable.getType().isVolatileQualified() ||
      !Variable.getAnyInitializer(Definition) ||
      !Definition->hasConstantInitialization())
    return std::nullopt;
  if (std::optional<Fix> Copy = passCopy(F, Variable, Unit))
    return Copy;
  return moveToDevice(*Definition, Unit);
}

} // namespace clang::cutidy::hostcall
