//===- UserCodeFocus.cpp - Skipping work that no check looks at -----------===//

#include "cutidy/Parse/UserCodeFocus.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Analysis/Index/Uses.h"
#include "cutidy/Analysis/Launch/LaunchSites.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy {
namespace {

class UserCodeFocus : public SemaConsumer {
public:
  explicit UserCodeFocus(bool &MissesBody) : MissesBody(MissesBody) {}

private:
  void InitializeSema(Sema &S) override { Actions = &S; }

  /// These come from a precompiled header, at any time.
  void HandleInterestingDecl(DeclGroupRef) override {}

  /// Sema calls this after each instantiation too, with a queue that holds what
  /// that instantiation asked for.
  bool HandleTopLevelDecl(DeclGroupRef) override {
    auto &Queue = Actions->PendingInstantiations;
    const auto New =
        std::find_if(Queue.rbegin(), Queue.rend(),
                     [&](auto &Entry) { return Kept.contains(Entry.first); });
    Queue.erase(std::remove_if(New.base(), Queue.end(),
                               [&](auto &Entry) { return postpone(Entry); }),
                Queue.end());
    return true;
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    // Each file that uses a precompiled header does the rest.
    if (Actions->TUKind == TU_Prefix)
      return;
    instantiateDeviceCode(Context);
    Context.setTraversalScope(findUserTopLevelDecls(Context));
  }

  bool postpone(const Sema::PendingImplicitInstantiation &Entry) {
    auto *Function = dyn_cast<FunctionDecl>(Entry.first);
    if (Function && isSelfContained(*Function) &&
        !mayLaunchForCaller(*Function))
      return true;
    Kept.insert(Entry.first);
    return false;
  }

  /// Whether \p D is a library's and so is all that it was instantiated with.
  /// Lookups from its body then find nothing of the user's.
  bool isSelfContained(const Decl &D) {
    if (const auto Known = SelfContained.find(&D); Known != SelfContained.end())
      return Known->second;
    bool Result = !isUserCode(D);
    if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
      if (const auto *Arguments = Function->getTemplateSpecializationArgs())
        Result = Result && areSelfContained(Arguments->asArray());
    } else if (const auto *Instance =
                   dyn_cast<ClassTemplateSpecializationDecl>(&D)) {
      Result =
          Result && areSelfContained(Instance->getTemplateArgs().asArray());
    }
    if (const DeclContext *Scope = D.getDeclContext()->getRedeclContext();
        !Scope->isFileContext())
      Result = Result && isSelfContained(*cast<Decl>(Scope));
    return SelfContained[&D] = Result;
  }

  bool isSelfContained(QualType Type) {
    const clang::Type *Inner = Type.getNonReferenceType().getTypePtr();
    while (Inner != Inner->getPointeeOrArrayElementType())
      Inner = Inner->getPointeeOrArrayElementType();
    const TagDecl *Tag = Inner->getAsTagDecl();
    if (!Tag)
      return Inner->isBuiltinType();
    // Users overload operators for `float3`, and a standard functor that is
    // handed to Thrust is a host call.
    const auto *Record = dyn_cast<CXXRecordDecl>(Tag);
    return !outermostNamespace(*Tag).empty() &&
           !(Record && isStandardFunctor(*Record)) && isSelfContained(*Tag);
  }

  static bool isStandardFunctor(const CXXRecordDecl &Record) {
    return Record.isInStdNamespace() && Record.hasDefinition() &&
           !Record.getDefinition()
                ->lookup(
                    Record.getASTContext().DeclarationNames.getCXXOperatorName(
                        OO_Call))
                .empty();
  }

  bool areSelfContained(ArrayRef<TemplateArgument> Arguments) {
    return llvm::all_of(Arguments, [&](const TemplateArgument &Argument) {
      switch (Argument.getKind()) {
      case TemplateArgument::Type:
        return isSelfContained(Argument.getAsType());
      case TemplateArgument::Pack:
        return areSelfContained(Argument.pack_elements());
      default:
        return Argument.getKind() == TemplateArgument::Integral;
      }
    });
  }

  void instantiateDeviceCode(ASTContext &Context) {
    Analyses Unit(Context, Actions->getPreprocessor());
    llvm::SetVector<const FunctionDecl *> Reached;
    for (const FunctionDecl *Function : Unit.get<UserCode>().functions())
      if (llvm::is_contained({ExecutionSpace::Kernel, ExecutionSpace::Device,
                              ExecutionSpace::HostDevice},
                             executionSpaceOf(*Function)))
        Reached.insert(Function);

    // Sema has let go of the scope by now, but declares builtins in it lazily.
    const llvm::SaveAndRestore FileScope(Actions->TUScope,
                                         Actions->getCurScope());
    for (size_t Next = 0; Next < Reached.size(); ++Next) {
      for (FunctionDecl *Each : Reached[Next]->redecls()) {
        // It was taken off the queue, perhaps that of a precompiled header.
        if (Each->instantiationIsPending() && !Each->isDefined())
          Actions->InstantiateFunctionDefinition(
              Each->getPointOfInstantiation(), Each, /*Recursive=*/true);
        MissesBody |= Each->hasSkippedBody();
      }
      for (const Use &U : Unit.get<Uses>().in(*Reached[Next]))
        if (U.function())
          Reached.insert(U.function());
    }
  }

  bool &MissesBody;
  Sema *Actions = nullptr;
  llvm::DenseSet<const Decl *> Kept;
  llvm::DenseMap<const Decl *, bool> SelfContained;
};

} // namespace

std::unique_ptr<ASTConsumer> focusOnUserCode(bool &MissesBody) {
  return std::make_unique<UserCodeFocus>(MissesBody);
}

bool maySkipBody(const Decl &D) {
  // A template may lead back to the user's code, and kernels often reach the
  // standard library.
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  return Function && !Function->isTemplated() &&
         !isInHostStandardLibrary(*Function) &&
         !mayLaunchForCaller(*Function) &&
         executionSpaceOf(*Function) == ExecutionSpace::Host;
}

} // namespace clang::cutidy
