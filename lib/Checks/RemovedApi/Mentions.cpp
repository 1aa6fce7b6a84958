//===- Mentions.cpp - Where code names what has been removed --------------===//

#include "Mentions.h"
#include "cutidy/Analysis/BuildFlags.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprConcepts.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy::removed_api {

std::optional<Removal> referenceRowOf(QualType Type) {
  const clang::Type *Core =
      Type.getNonReferenceType()->getPointeeOrArrayElementType();
  const std::optional<Removal> Row = removalOf(Core->getAsCXXRecordDecl());
  return Row && Row->How == Removal::Reference ? Row : std::nullopt;
}

const Expr &bareArgument(const Expr &Argument) {
  const Expr *E = Argument.IgnoreUnlessSpelledInSource()->IgnoreParenCasts();
  const auto *Address = dyn_cast<UnaryOperator>(E);
  return Address && Address->getOpcode() == UO_AddrOf
             ? *Address->getSubExpr()->IgnoreParens()
             : *E;
}

namespace {

class MentionFinder : public ConstDynamicRecursiveASTVisitor {
public:
  MentionFinder(Mentions &Found, Analyses &Unit) : Found(Found), Unit(Unit) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool TraverseDecl(const Decl *D) override {
    if (!D || (isa<FunctionDecl, CXXRecordDecl>(D) && !isUserCode(*D)))
      return true;
    const auto *Function = dyn_cast<FunctionDecl>(D);
    const llvm::SaveAndRestore Within(In, Function ? Function : In);
    return ConstDynamicRecursiveASTVisitor::TraverseDecl(D);
  }
  bool TraverseLambdaExpr(const LambdaExpr *Lambda) override {
    const llvm::SaveAndRestore<const FunctionDecl *> Within(
        In, Lambda->getCallOperator());
    if (const FunctionTemplateDecl *Generic =
            Lambda->getDependentCallOperator())
      for (const FunctionDecl *Instance : Generic->specializations())
        TraverseDecl(Instance);
    return ConstDynamicRecursiveASTVisitor::TraverseLambdaExpr(Lambda);
  }

  bool VisitDecltypeTypeLoc(DecltypeTypeLoc Type) override {
    return addProbes(Type.getUnderlyingExpr());
  }
  bool VisitRequiresExpr(const RequiresExpr *E) override {
    for (const concepts::Requirement *Each : E->getRequirements())
      if (const auto *Simple = dyn_cast<concepts::ExprRequirement>(Each);
          Simple && !Simple->isExprSubstitutionFailure())
        addProbes(Simple->getExpr());
    return true;
  }

  bool VisitCallExpr(const CallExpr *Call) override;
  bool VisitDeclRefExpr(const DeclRefExpr *Name) override;
  bool VisitMemberExpr(const MemberExpr *Member) override {
    if (isa<FieldDecl>(Member->getMemberDecl()))
      Consumers[Member->getBase()->IgnoreParenImpCasts()] = Member;
    if (const std::optional<Removal> Row = removalOf(Member->getMemberDecl()))
      Found.All.push_back({*Row, Member->getMemberLoc(), {Member, In}});
    return true;
  }

  bool VisitNamedDecl(const NamedDecl *D) override {
    if (isa<TypeDecl, ValueDecl>(D))
      Found.Names[nameOf(D)].insert(D->getLocation());
    return true;
  }
  bool VisitVarDecl(const VarDecl *Variable) override {
    if (referenceRowOf(Variable->getType()))
      Found.References.push_back(Variable);
    return true;
  }
  bool VisitCXXRecordDecl(const CXXRecordDecl *Class) override {
    if (Class->isThisDeclarationADefinition() && Class->getNumBases() == 1)
      OnlyBases.try_emplace(Class->bases_begin()->getBaseTypeLoc(), Class);
    return true;
  }
  bool VisitTemplateSpecializationTypeLoc(
      TemplateSpecializationTypeLoc Type) override {
    return addType(Type,
                   Type.getTypePtr()->getTemplateName().getAsTemplateDecl());
  }
  bool VisitRecordTypeLoc(RecordTypeLoc Type) override {
    return isa<ClassTemplateSpecializationDecl>(Type.getDecl()) ||
           addType(Type, Type.getDecl());
  }
  bool VisitUsingDecl(const UsingDecl *Using) override {
    for (const UsingShadowDecl *Shadow : Using->shadows())
      if (std::optional<Removal> Row = removalOf(Shadow->getTargetDecl())) {
        Row->How = Removal::Lost;
        Row->Text =
            "remove this declaration, and qualify the name where it is used";
        Found.All.push_back({*Row, Using->getLocation()});
      }
    return true;
  }

  /// The names that a template tests for, so as to suit every toolkit.
  llvm::StringSet<> Probed;

private:
  bool addType(TypeLoc Type, const NamedDecl *Named) {
    if (const std::optional<Removal> Row = removalOf(Named))
      Found.All.push_back({.Row = *Row,
                           .Range = Type.getSourceRange(),
                           .Type = Type,
                           .Derived = OnlyBases.lookup(Type.getBeginLoc())});
    return true;
  }

  bool addProbes(const Expr *Test) {
    forEachStmt(Test, [&](const Stmt &S) {
      if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(&S))
        Probed.insert(Member->getMember().getAsString());
      else if (const auto *Name = dyn_cast<DependentScopeDeclRefExpr>(&S))
        Probed.insert(Name->getDeclName().getAsString());
      else if (const auto *Overloads = dyn_cast<UnresolvedLookupExpr>(&S))
        Probed.insert(Overloads->getName().getAsString());
    });
    return true;
  }

  Mentions &Found;
  Analyses &Unit;
  const FunctionDecl *In = nullptr;
  llvm::DenseMap<const Expr *, const Expr *> Consumers;
  llvm::DenseMap<SourceLocation, const CXXRecordDecl *> OnlyBases;
};

} // namespace

/// This compiles under CUDA 13, where the third parameter is a pointer:
///
///   cudaStreamUpdateCaptureDependencies(s, nodes, 0,
///   cudaStreamSetCaptureDependencies);
static bool takesFlagsForCount(const CallExpr &Call, Analyses &Unit) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!isListed(nameOf(Callee), "cudaStreamUpdateCaptureDependencies*") ||
      isUserCode(*Callee) || Call.getNumArgs() != 5 ||
      !isa<CXXDefaultArgExpr>(Call.getArg(4)) ||
      !isa<IntegerLiteral>(Call.getArg(2)->IgnoreParenImpCasts()))
    return false;
  const Expr &Last = *Call.getArg(3)->IgnoreParenImpCasts();
  return isNamed(Last.getType()->getAsEnumDecl(),
                 "cudaStreamUpdateCaptureDependenciesFlags") ||
         (isNull(*Call.getArg(1)->IgnoreParenImpCasts(),
                 Unit.getASTContext()) &&
          constantValue(Last, Unit.getASTContext()) != 0);
}

static bool holdsProperties(const Type &Whole) {
  const CXXRecordDecl *Class =
      Whole.getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  const auto Holds = [](const auto &Part) {
    return holdsProperties(*Part.getType());
  };
  return isNamed(Class, "cudaDeviceProp") ||
         (Class && Class->hasDefinition() && !Class->isInvalidDecl() &&
          (llvm::any_of(Class->bases(), Holds) ||
           llvm::any_of(llvm::make_pointee_range(Class->fields()), Holds)));
}

bool MentionFinder::VisitCallExpr(const CallExpr *Call) {
  const DeclRefExpr *Name = calleeName(*Call);
  Consumers[Name] = Call;
  for (const Expr *Argument : Call->arguments()) {
    if (const Expr &Bare = bareArgument(*Argument);
        isa<DeclRefExpr>(Bare) && referenceRowOf(Bare.getType()))
      Consumers[&Bare] = Call;
    const QualType Passed = Argument->getType(),
                   Own = Argument->IgnoreParenCasts()->getType();
    if ((Passed->isVoidPointerType() ||
         (Passed->isPointerType() && Passed->getPointeeType()->isCharType())) &&
        holdsProperties(*Own->getPointeeOrArrayElementType()) &&
        !isListed(nameOf(Call->getDirectCallee()), "memset memcpy free bzero"))
      Found.SeesProperties = Call;
  }
  if (Name && takesFlagsForCount(*Call, Unit))
    Found.All.push_back({{"cudaStreamUpdateCaptureDependencies", "13.0",
                          Removal::Widened, "2", ""},
                         Name->getSourceRange(),
                         {Name, In},
                         Call});
  return true;
}

bool MentionFinder::VisitDeclRefExpr(const DeclRefExpr *Name) {
  const ValueDecl *Named = Name->getDecl();
  if (isa<VarDecl>(Named) && referenceRowOf(Named->getType()))
    Found.ReferenceUses.push_back({Name, In, Consumers.lookup(Name)});
  const auto *Function = dyn_cast<FunctionDecl>(Named);
  if (!Function)
    return true;
  if (lacksMask(*Function) && In && !In->isTemplated())
    Found.Maskless.push_back({Name, In});
  if (const std::optional<Removal> Row = removalOf(Function))
    Found.All.push_back(
        {*Row,
         {Name->getBeginLoc(), Name->getLocation()},
         {Name, In},
         dyn_cast_if_present<CallExpr>(Consumers.lookup(Name))});
  return true;
}

Mentions::Mentions(Analyses &Unit) {
  MentionFinder Finder(*this, Unit);
  for (const Decl *D : Unit.get<UserCode>().topLevelDecls())
    Finder.TraverseDecl(D);
  ASTContext &Context = Unit.getASTContext();
  // nvcc lets a template call a function that is declared after it.
  const auto IsOwn = [&](StringRef Name) {
    return llvm::any_of(
        Context.getTranslationUnitDecl()->lookup(&Context.Idents.get(Name)),
        [](const NamedDecl *D) { return isUserCode(*D); });
  };
  std::erase_if(All, [&](const OldName &M) {
    const FunctionDecl *In = M.Name.In;
    return M.Name.Site && (!In || In->isTemplateInstantiation()) &&
           (Finder.Probed.contains(M.Row.Name) ||
            (M.Row.How == Removal::Replaced && IsOwn(M.Row.Name)));
  });
  const SourceManager &SM = Context.getSourceManager();
  llvm::stable_sort(All, [&](const OldName &A, const OldName &B) {
    return SM.isBeforeInTranslationUnit(SM.getExpansionLoc(A.Range.getBegin()),
                                        SM.getExpansionLoc(B.Range.getBegin()));
  });
}

} // namespace clang::cutidy::removed_api
