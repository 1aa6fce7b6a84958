//===- LibraryWalk.cpp - Following calls through library code -------------===//

#include "LibraryWalk.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::cutidy {

bool isWrittenByUser(const FunctionDecl &Function) {
  return !Function.isImplicit() &&
         (!Function.isDefaulted() || Function.isUserProvided() ||
          Function.isVirtualAsWritten()) &&
         isUserCode(Function);
}

bool isHostOnly(const Use &U, const BuildFlags &Flags) {
  switch (U.What) {
  case Use::Kind::Call:
  case Use::Kind::Address:
    return !isDeviceCallable(*U.function(), Flags);
  case Use::Kind::Variable:
    return !U.NeverRuns && livesOnHost(*cast<VarDecl>(U.Target));
  case Use::Kind::Unsupported:
    return !U.NeverRuns;
  case Use::Kind::Throw:
  case Use::Kind::Try:
    return true;
  }
  llvm_unreachable("unknown kind of use");
}

static bool isStandardFunctor(const CXXRecordDecl &Record) {
  return isInHostStandardLibrary(Record) && Record.hasDefinition() &&
         !Record
              .lookup(
                  Record.getASTContext().DeclarationNames.getCXXOperatorName(
                      OO_Call))
              .empty();
}

/// Whether a class of the user's, or a function object such as `std::plus`, is
/// among \p Arguments at any depth.
static bool mentionsUserClass(ArrayRef<TemplateArgument> Arguments) {
  return llvm::any_of(Arguments, [](const TemplateArgument &Argument) {
    if (Argument.getKind() == TemplateArgument::Pack)
      return mentionsUserClass(Argument.pack_elements());
    if (Argument.getKind() != TemplateArgument::Type)
      return false;
    const CXXRecordDecl *Record = Argument.getAsType()
                                      .getNonReferenceType()
                                      ->getPointeeOrArrayElementType()
                                      ->getAsCXXRecordDecl();
    if (const auto *Instance =
            dyn_cast_if_present<ClassTemplateSpecializationDecl>(Record);
        Instance && mentionsUserClass(Instance->getTemplateArgs().asArray()))
      return true;
    return Record && (isUserCode(*Record) || isStandardFunctor(*Record));
  });
}

/// Whether \p Function can lead to a kernel that calls the user's code.
static bool mayLaunchUserCode(const FunctionDecl &Function) {
  const TemplateArgumentList *Arguments =
      Function.getTemplateSpecializationArgs();
  return Arguments && !isInHostStandardLibrary(Function) &&
         mentionsUserClass(Arguments->asArray());
}

static bool isStandardFunctor(const FunctionDecl *Function) {
  return Function && Function->getOverloadedOperator() == OO_Call &&
         isInHostStandardLibrary(*Function);
}

static bool isAnnotated(const FunctionDecl &Function) {
  const ExecutionSpace Space = executionSpaceOf(Function);
  return Space != ExecutionSpace::Host && Space != ExecutionSpace::Inferred;
}

void LibraryWalk::trace(const FunctionDecl &In, const Use &U,
                        llvm::function_ref<void(Fault)> Visit) {
  const FunctionDecl *Callee = U.function();
  if (!Callee || isWrittenByUser(*Callee) || isHostOnly(U, Flags))
    Visit({&In, U, {}});
  else if (!U.NeverRuns)
    for (const Path &Below : fromDevice(*Callee))
      Visit({&In, U, Below});
}

ArrayRef<LibraryWalk::Path>
LibraryWalk::fromDevice(const FunctionDecl &Function) {
  const auto [It, IsNew] = FromDevice.try_emplace(&Function);
  if (IsNew)
    It->second =
        walk(Function, isAnnotated(Function) ? Mode::Trusted : Mode::Suspect);
  return It->second;
}

ArrayRef<LibraryWalk::Path>
LibraryWalk::fromHost(const FunctionDecl &Function) {
  if (!mayLaunchUserCode(Function))
    return {};
  const auto [It, IsNew] = FromHost.try_emplace(&Function);
  if (IsNew)
    It->second =
        walk(Function, isKernel(Function) ? Mode::Trusted : Mode::Host);
  return It->second;
}

std::vector<LibraryWalk::Path> LibraryWalk::walk(const FunctionDecl &Start,
                                                 Mode StartMode) {
  struct Step {
    const FunctionDecl *Function;
    Mode How;
    /// The use that leads here, and the step that holds it.
    const Use *Via;
    size_t Parent;
  };
  std::vector<Step> Steps = {{&Start, StartMode, nullptr, 0}};
  llvm::DenseSet<std::pair<const Decl *, Mode>> Seen = {{&Start, StartMode}};
  std::vector<Path> Exits;
  bool HasLibraryFault = false;

  const auto Leave = [&](size_t From, const Use &Last) {
    Path &Exit = Exits.emplace_back(1, Last);
    for (size_t At = From; Steps[At].Via; At = Steps[At].Parent)
      Exit.push_back(*Steps[At].Via);
    std::reverse(Exit.begin(), Exit.end());
  };
  const auto Enter = [&](size_t From, const Use &Via, Mode How) {
    if (Seen.insert({Via.Target, How}).second)
      Steps.push_back({Via.function(), How, &Via, From});
  };

  for (size_t At = 0; At < Steps.size(); ++At) {
    const Mode How = Steps[At].How;
    for (const Use &U : AllUses.in(*Steps[At].Function)) {
      const FunctionDecl *Callee = U.function();
      if (How == Mode::Host) {
        // Thrust names its kernels in dead branches on the device side.
        if (Callee && !isWrittenByUser(*Callee) &&
            !isInHostStandardLibrary(*Callee))
          Enter(At, U, isKernel(*Callee) ? Mode::Trusted : Mode::Host);
      } else if (U.NeverRuns) {
        continue;
      } else if (Callee && isWrittenByUser(*Callee)) {
        if (Seen.insert({Callee, Mode::Trusted}).second)
          Leave(At, U);
      } else if (isHostOnly(U, Flags)) {
        if ((How == Mode::Suspect || isStandardFunctor(Callee)) &&
            !std::exchange(HasLibraryFault, true))
          Leave(At, U);
      } else if (Callee) {
        Enter(At, U, isAnnotated(*Callee) ? Mode::Trusted : How);
      }
    }
  }
  return Exits;
}

} // namespace clang::cutidy
