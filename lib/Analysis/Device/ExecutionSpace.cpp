//===- ExecutionSpace.cpp - Where nvcc lets code run ----------------------===//

#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Platform/Intrinsics.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cutidy {

bool spells(const Attr &A, Specifier Which) {
  // lib/Headers has the annotations. Clang's dialect has no managed memory.
  static constexpr std::pair<llvm::StringLiteral, attr::Kind> Spellings[] = {
      {"cuda.host", attr::CUDAHost},
      {"cuda.device", attr::CUDADevice},
      {"cuda.constant", attr::CUDAConstant},
      {"cuda.shared", attr::CUDAShared},
      {"cuda.managed", attr::HIPManaged},
      {"cuda.clustered", attr::CUDAClusterDims}};
  const auto &[Text, Kind] = Spellings[llvm::to_underlying(Which)];
  if (const auto *Annotation = dyn_cast<AnnotateAttr>(&A))
    return Annotation->getAnnotation() == Text;
  return A.getKind() == Kind && !A.isImplicit();
}

bool isDeclared(const Decl &D, Specifier Which) {
  const auto IsOn = [&](const Decl *Each) {
    return Each &&
           llvm::any_of(Each->getMostRecentDecl()->attrs(),
                        [&](const Attr *A) { return spells(*A, Which); });
  };
  // In `struct {...} __constant__ c;` Clang gives the specifier to the type.
  if (const auto *Variable = dyn_cast<VarDecl>(&D))
    if (const TagDecl *Tag =
            Variable->getType()->getBaseElementTypeUnsafe()->getAsTagDecl();
        Tag && Tag->getBeginLoc() == Variable->getTypeSpecStartLoc() &&
        IsOn(Tag))
      return true;
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  return IsOn(&D) ||
         (Function && IsOn(Function->getTemplateInstantiationPattern()));
}

/// The parts of the host's standard library that nvcc makes host-device.
static bool isSharedWithDevice(const FunctionDecl &Function) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function))
    return isNamed(Method->getParent(), "std::initializer_list");
  return Function.getNumParams() == 1 && (isNamed(&Function, "std::move") ||
                                          isNamed(&Function, "std::forward"));
}

/// nvcc covers every arithmetic type for `pow`, and for no other function.
static bool isPromotingPow(const FunctionDecl &Function) {
  return (isNamed(&Function, "pow") || isNamed(&Function, "std::pow")) &&
         Function.getReturnType()->isRealFloatingType() &&
         !Function.getReturnType()->isSpecificBuiltinType(
             BuiltinType::LongDouble);
}

/// nvcc has one host-device `std::sqrt(float)`. Here there are two, in either
/// dialect, and a call may pick the host's.
static bool hasDeviceOverload(const FunctionDecl &Function) {
  const ASTContext &Context = Function.getASTContext();
  const DeclContext *Scope = Function.getDeclContext()->getRedeclContext();
  if (!Scope->isFileContext())
    return false;
  return llvm::any_of(Scope->lookup(Function.getDeclName()), [&](NamedDecl *D) {
    const auto *Other = dyn_cast<FunctionDecl>(D->getUnderlyingDecl());
    return Other && isDeclared(*Other, Specifier::Device) &&
           llvm::equal(Function.parameters(), Other->parameters(),
                       [&](const ParmVarDecl *A, const ParmVarDecl *B) {
                         return Context.hasSameUnqualifiedType(A->getType(),
                                                               B->getType());
                       });
  });
}

/// Clang drops the annotations with which the toolkit declares `std::isnan` and
/// its kin again, since they come after the definition.
static bool isRedeclaredByToolkit(const FunctionDecl &Function) {
  const SourceManager &SM = Function.getASTContext().getSourceManager();
  return SM
      .getFilename(
          SM.getExpansionLoc(Function.getMostRecentDecl()->getLocation()))
      .ends_with("crt/math_functions.h");
}

static bool isDefinedByCompiler(const FunctionDecl &Function) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function);
      Constructor && Constructor->isInheritingConstructor())
    return true;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
      Method && Method->getParent()->isLambda())
    return true;
  // nvcc infers nothing for a defaulted member that is written `virtual`.
  return Function.isDefaulted() && !Function.isUserProvided() &&
         !Function.isVirtualAsWritten();
}

ExecutionSpace executionSpaceOf(const FunctionDecl &Function) {
  if (Function.getMostRecentDecl()->hasAttr<CUDAGlobalAttr>())
    return ExecutionSpace::Kernel;

  const bool IsLibrary = !isUserCode(Function);
  const bool IsStandard = IsLibrary && isInHostStandardLibrary(Function);
  // Those in the standard library may be Clang's additions, and nvcc ignores
  // those on a member that it defines itself.
  const bool HeedsSpecifiers =
      (!IsStandard || isNvccDialect(Function.getLangOpts())) &&
      !(Function.isDefaulted() && isDefinedByCompiler(Function));
  if (HeedsSpecifiers && isDeclared(Function, Specifier::Device))
    return isDeclared(Function, Specifier::Host) ? ExecutionSpace::HostDevice
                                                 : ExecutionSpace::Device;
  if (HeedsSpecifiers && !IsLibrary && isDeclared(Function, Specifier::Host))
    return ExecutionSpace::Host;

  if (isDefinedByCompiler(Function) || Function.isConsteval() ||
      isDeviceBuiltin(Function) ||
      Function.isReplaceableGlobalAllocationFunction() ||
      (Function.getDeclName().isAnyOperatorNewOrDelete() &&
       Function.isReservedGlobalPlacementOperator()) ||
      (IsStandard &&
       (isSharedWithDevice(Function) || isPromotingPow(Function) ||
        isRedeclaredByToolkit(Function))) ||
      (IsLibrary && hasDeviceOverload(Function)))
    return ExecutionSpace::Inferred;
  return ExecutionSpace::Host;
}

bool runsOnlyOnDevice(const FunctionDecl &Function) {
  const ExecutionSpace Space = executionSpaceOf(Function);
  if (const FunctionDecl *Outer = enclosingFunction(Function);
      Outer && Space == ExecutionSpace::Inferred)
    return runsOnlyOnDevice(*Outer);
  return Space == ExecutionSpace::Device || Space == ExecutionSpace::Kernel;
}

bool isConstexprForNvcc(const FunctionDecl &Function) {
  // Clang makes this constexpr unasked in C++20.
  if (Function.isDefaulted() && Function.isVirtualAsWritten())
    return false;
  if (!Function.isConstexpr() || !Function.getTemplateInstantiationPattern())
    return Function.isConstexpr();
  const auto IsLiteral = [&](QualType Type) {
    return Type->isIncompleteType() || Type->isDependentType() ||
           Type->isUndeducedType() ||
           Type->isLiteralType(Function.getASTContext());
  };
  bool Qualifies = IsLiteral(Function.getReturnType());
  for (const Decl *D : Function.decls())
    if (const auto *Variable = dyn_cast<VarDecl>(D))
      Qualifies &= IsLiteral(Variable->getType());
  for (const ParmVarDecl *Parameter : Function.parameters())
    Qualifies &= IsLiteral(Parameter->getType());
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    for (const CXXCtorInitializer *Part : Constructor->inits())
      if (const auto *Call =
              dyn_cast<CXXConstructExpr>(Part->getInit()->IgnoreImplicit()))
        Qualifies = Qualifies && (Call->getConstructor() == Constructor ||
                                  isConstexprForNvcc(*Call->getConstructor()));
  return Qualifies;
}

/// nvcc takes `[[gnu::const]]` to cover the memory in which a class is
/// returned, and so drops the result. libstdc++ has that on
/// `std::array::rbegin`.
static bool losesResult(const FunctionDecl &Function) {
  const CXXRecordDecl *Result = Function.getReturnType()->getAsCXXRecordDecl();
  return Function.hasAttr<ConstAttr>() && Result && Result->hasDefinition() &&
         !Result->canPassInRegisters();
}

bool isDeviceCallable(const FunctionDecl &Function, const BuildFlags &Flags) {
  return executionSpaceOf(Function) != ExecutionSpace::Host ||
         (Flags.hasRelaxedConstexpr() && !losesResult(Function) &&
          isConstexprForNvcc(Function));
}

bool livesOnHost(const VarDecl &Variable) {
  using enum Specifier;
  return llvm::none_of(ArrayRef{Device, Constant, Shared, Managed},
                       [&](Specifier S) { return isDeclared(Variable, S); });
}

bool hidesLambdaResult(SourceLocation Loc, const FunctionDecl &In) {
  return isa<CXXConstructorDecl>(In) && In.getBody() &&
         executionSpaceOf(In) == ExecutionSpace::Device &&
         !In.getTemplateInstantiationPattern() &&
         In.getASTContext().getSourceManager().isBeforeInTranslationUnit(
             Loc, In.getBody()->getBeginLoc());
}

} // namespace clang::cutidy
