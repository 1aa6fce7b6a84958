//===- UnusedTemplates.cpp - Templates that nothing instantiates ----------===//

#include "ArrayLiteral/Containers.h"
#include "VectorizedCopy/Algorithms.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Analysis/Index/Uses.h"
#include "cutidy/Analysis/Launch/LaunchSites.h"
#include "cutidy/Checks/UnusedTemplates.h"
#include "cutidy/Platform/Containers.h"
#include "cutidy/Platform/Intrinsics.h"
#include "cutidy/Platform/Limits.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy {
namespace {

class PatternScanner {
public:
  PatternScanner(const FunctionDecl &Pattern, Analyses &Unit)
      : Pattern(Pattern), Context(Unit.getASTContext()),
        Flags(Unit.get<BuildFlags>()),
        IsDeviceCode(
            llvm::is_contained({ExecutionSpace::Kernel, ExecutionSpace::Device},
                               executionSpaceOf(Pattern))) {}

  void scan(const Stmt *S);

  std::vector<TemplateFault> Faults;

private:
  void scanDeviceNode(const Stmt &S);
  void scanConstruction(QualType Type, SourceLocation Loc);
  void scanUse(const Use &U);
  void scanLaunch(const CallExpr &Config);
  std::optional<Extents> extentsOf(const Expr &E) const;
  void report(StringRef Check, SourceLocation Loc, const Twine &Message);

  const FunctionDecl &Pattern;
  const ASTContext &Context;
  const BuildFlags &Flags;
  const bool IsDeviceCode;
  /// Whether the arguments may keep the code at hand from ever running.
  bool IsOptional = false;
};

} // namespace

void PatternScanner::report(StringRef Check, SourceLocation Loc,
                            const Twine &Message) {
  if (llvm::none_of(Faults,
                    [&](const TemplateFault &F) { return F.Loc == Loc; }))
    Faults.push_back({Check, Loc, Message.str()});
}

void PatternScanner::scanConstruction(QualType Type, SourceLocation Loc) {
  const NamedDecl *Class = Type->getAsCXXRecordDecl();
  if (const auto *Instance = Type->getAs<TemplateSpecializationType>())
    if (const TemplateDecl *Template =
            Instance->getTemplateName().getAsTemplateDecl();
        Template && !Class)
      Class = Template->getTemplatedDecl();
  if (isHostContainer(Class))
    report("cuda-array-literal", Loc,
           quotedName(*Class) +
               " is constructed in device code, but only works on the host");
}

void PatternScanner::scanUse(const Use &U) {
  const FunctionDecl *Callee = U.function();
  if (U.What == Use::Kind::Variable && !U.NeverRuns &&
      livesOnHost(*cast<VarDecl>(U.Target)))
    report("cuda-host-call", U.Loc,
           "device code uses the host variable " + quotedName(*U.Target));
  if (!Callee || isDeviceCallable(*Callee, Flags) ||
      isContainerMachinery(*Callee))
    return;
  if (isInHostStandardLibrary(*Callee) && Callee->getIdentifier() &&
      !isa<CXXMethodDecl>(Callee) &&
      llvm::any_of(vectorized_copy::standardAlgorithms(),
                   [&](const vectorized_copy::Algorithm &Row) {
                     return Row.Name == Callee->getName();
                   }))
    report("cuda-vectorized-copy", U.Loc,
           quotedName(*Callee) +
               " cannot run on the device; use an explicit loop");
  else
    report("cuda-host-call", U.Loc,
           "device code calls the host function " + quotedName(*Callee));
}

void PatternScanner::scanDeviceNode(const Stmt &S) {
  if (const auto *Declarations = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        scanConstruction(Variable->getType(), Variable->getLocation());
  } else if (const auto *Temporary = dyn_cast<CXXUnresolvedConstructExpr>(&S)) {
    scanConstruction(Temporary->getTypeAsWritten(), S.getBeginLoc());
  } else if (const auto *Temporary = dyn_cast<CXXTemporaryObjectExpr>(&S)) {
    scanConstruction(Temporary->getType(), S.getBeginLoc());
  } else if (isa<CXXThrowExpr>(S)) {
    report("cuda-device-throw", S.getBeginLoc(),
           "device code cannot throw an exception");
  } else if (const auto *Call = dyn_cast<CallExpr>(&S)) {
    // Without argument-dependent lookup, every candidate is known.
    const auto *Name = dyn_cast<UnresolvedLookupExpr>(Call->getCallee());
    const auto FunctionOf = [](const NamedDecl *D) {
      return D->getUnderlyingDecl()->getAsFunction();
    };
    if (Name && !Name->requiresADL() && Name->getNumDecls() &&
        llvm::all_of(Name->decls(), [&](const NamedDecl *D) {
          return FunctionOf(D) && !isDeviceCallable(*FunctionOf(D), Flags);
        }))
      scanUse({Use::Kind::Call, Call, Name->getNameLoc(),
               FunctionOf(*Name->decls_begin())});
  }
}

std::optional<Extents> PatternScanner::extentsOf(const Expr &E) const {
  const Expr *Value = &E;
  if (const VarDecl *Variable = variableOf(&E);
      Variable && Variable->hasLocalStorage() && !isa<ParmVarDecl>(Variable) &&
      Variable->hasInit()) {
    // References in templates are not indexed. Any mention counts as a change,
    // but for a plain read of the variable or a member, and this one.
    int Changes = 0;
    forEachStmt(Pattern, [&](const Stmt &S) {
      Changes +=
          isa<DeclRefExpr>(S) && cast<DeclRefExpr>(S).getDecl() == Variable;
      if (const auto *Read = dyn_cast<ImplicitCastExpr>(&S);
          Read && Read->getCastKind() == CK_LValueToRValue) {
        const Expr *Whole = Read->getSubExpr();
        if (const auto *Member = dyn_cast<MemberExpr>(Whole))
          Whole = Member->getBase();
        Changes -= isa<DeclRefExpr>(Whole) && variableOf(Whole) == Variable &&
                   Whole != E.IgnoreUnlessSpelledInSource();
      }
    });
    if (Changes == 1)
      Value = Variable->getInit();
  }
  Expr::EvalResult Result;
  if (Value->isInstantiationDependent() || Value->getType().isNull() ||
      !Value->EvaluateAsRValue(Result, Context))
    return std::nullopt;
  if (Result.Val.isInt())
    return Extents{Result.Val.getInt().getLimitedValue(), 1, 1};
  if (!isDim3(Value->getType()))
    return std::nullopt;
  Extents Sizes;
  for (Axis A : Axes)
    Sizes[A] = Result.Val.getStructField(A).getInt().getZExtValue();
  return Sizes;
}

void PatternScanner::scanLaunch(const CallExpr &Config) {
  constexpr StringRef Check = "cuda-oversized-launch";
  for (const auto &[Index, Name, Limit] :
       {std::tuple(0U, "grid.", MaxGrid), std::tuple(1U, "block.", MaxBlock)}) {
    const std::optional<Extents> Sizes = Index < Config.getNumArgs()
                                             ? extentsOf(*Config.getArg(Index))
                                             : std::nullopt;
    if (!Sizes)
      continue;
    const SourceLocation Loc = Config.getArg(Index)->getBeginLoc();
    if (const uint64_t Threads = llvm::product_of(*Sizes);
        Index == 1 && Threads > MaxThreadsPerBlock)
      report(Check, Loc,
             "launch fails: block of " + Twine(Threads) +
                 " threads is over the limit of " + Twine(MaxThreadsPerBlock));
    for (Axis A : Axes)
      if ((*Sizes)[A] > Limit[A])
        report(Check, Loc,
               "launch fails: " + (Name + axisName(A)) + " of " +
                   Twine((*Sizes)[A]) + " is over the limit of " +
                   Twine(Limit[A]));
  }
}

void PatternScanner::scan(const Stmt *S) {
  if (!S || isa<LambdaExpr, UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(S))
    return;
  const auto *If = dyn_cast<IfStmt>(S);
  if (If && (If->isConstexpr() || If->isConsteval()))
    return;
  const llvm::SaveAndRestore Guard(
      IsOptional,
      IsOptional || (If && (If->getCond()->isValueDependent() ||
                            If->getCond()->isEvaluatable(Context))));
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(S);
      Launch && !IsOptional)
    scanLaunch(*Launch->getConfig());
  if (IsDeviceCode)
    scanDeviceNode(*S);
  if (isa<CXXThrowExpr>(S))
    return;

  bool IsWhole = IsDeviceCode && isa<Expr>(S);
  if (IsWhole)
    forEachStmt(S, [&](const Stmt &Part) {
      const auto *E = dyn_cast<Expr>(&Part);
      IsWhole &= E && !E->isInstantiationDependent() && !isa<LambdaExpr>(E) &&
                 !E->getType().isNull();
    });
  if (!IsWhole) {
    for (const Stmt *Child : S->children())
      scan(Child);
    return;
  }
  forEachStmt(S, [&](const Stmt &Part) { scanDeviceNode(Part); });
  for (const Use &U : findUses(*S, Pattern))
    scanUse(U);
}

static void collectTemplates(const Decl &D, Analyses &Unit,
                             std::vector<UserTemplate> &Found) {
  if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D))
    for (const Decl *Member : cast<DeclContext>(&D)->noload_decls())
      collectTemplates(*Member, Unit, Found);
  const auto *Template = dyn_cast<FunctionTemplateDecl>(&D);
  const FunctionDecl *Pattern =
      Template ? Template->getTemplatedDecl() : nullptr;
  // The members of a class template are instantiated under another name.
  if (!Pattern || !Pattern->doesThisDeclarationHaveABody() ||
      Pattern->getDeclContext()->isDependentContext())
    return;
  const bool IsInstantiated =
      llvm::any_of(Template->specializations(), [](const FunctionDecl *Each) {
        return Each->isTemplateInstantiation() && Each->hasBody();
      });
  PatternScanner Scanner(*Pattern, Unit);
  Scanner.scan(Pattern->getBody());
  const bool IsKernel = isKernel(*Pattern);
  if (IsKernel || !Scanner.Faults.empty())
    Found.push_back(
        {Pattern, IsKernel, IsInstantiated,
         IsInstantiated ? std::vector<TemplateFault>() : Scanner.Faults});
}

std::vector<UserTemplate> findUserTemplates(Analyses &Unit) {
  std::vector<UserTemplate> Found;
  for (const Decl *D : findUserTopLevelDecls(Unit.getASTContext()))
    collectTemplates(*D, Unit, Found);
  return Found;
}

} // namespace clang::cutidy
