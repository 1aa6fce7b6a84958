//===- DeviceCode.cpp - What runs on the device, and what cannot ----------===//

#include "LibraryWalk.h"
#include "cutidy/Analysis/Device/DeviceCode.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/OtherParses.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclCXX.h"

namespace clang::cutidy {

class DeviceCode::Builder {
public:
  Builder(DeviceCode &Result, Analyses &Unit)
      : Result(Result), Code(Unit.get<UserCode>()), AllUses(Unit.get<Uses>()),
        Flags(Unit.get<BuildFlags>()), Library(Unit.get<LibraryWalk>()),
        Entries(Unit.get<OtherParses>().Entries) {}

  void build() {
    // Kernels go first, so that a path from one is found wherever there is one.
    reachAll(ExecutionSpace::Kernel);
    for (const FunctionDecl *Function : Code.functions())
      if (!Result.contains(*Function))
        scanHostFunction(*Function);
    reachAll(ExecutionSpace::Device);
    for (const FunctionDecl *Function : Entries)
      reach(*Function, {});
    scanReached();

    // Whether a lambda belongs to the host is known only now.
    llvm::erase_if(Result.Faults,
                   [&](const Fault &F) { return isDeviceLambda(F.bottom()); });
  }

private:
  void reachAll(ExecutionSpace Space) {
    scanReached();
    for (const FunctionDecl *Function : Code.functions())
      if (executionSpaceOf(*Function) == Space)
        reach(*Function, {});
    scanReached();
  }

  void reach(const FunctionDecl &Function, Entry From) {
    if (const FunctionDecl *Definition = nullptr; Function.hasBody(Definition))
      Result.Reached.insert({Definition, From});
  }

  void scanReached() {
    for (; Scanned < Result.Reached.size(); ++Scanned) {
      const FunctionDecl &Function = *Result.Reached.begin()[Scanned].first;
      for (const Use &U : AllUses.in(Function))
        scanUse(Function, U);
    }
  }

  void scanUse(const FunctionDecl &In, const Use &U) {
    // A constexpr function may read a host constant at compile time.
    if (U.What == Use::Kind::Variable && In.isConstexpr() &&
        !Result.entryOf(In).Caller && cast<VarDecl>(U.Target)->isConstexpr())
      return;
    // In a host-device function nvcc only warns, and drops the branch anyway.
    if (U.NeverRuns && U.What == Use::Kind::Call &&
        !U.function()->isConstexpr() &&
        executionSpaceOf(In) == ExecutionSpace::HostDevice)
      return;
    if (U.function() && !U.NeverRuns)
      reachVirtualMethods(In, U);
    Library.trace(In, U,
                  [&](Fault Candidate) { follow(std::move(Candidate)); });
  }

  void scanHostFunction(const FunctionDecl &In) {
    for (const Use &U : AllUses.in(In))
      if (U.function() && !isWrittenByUser(*U.function()))
        for (const LibraryWalk::Path &Below : Library.fromHost(*U.function()))
          follow({&In, U, Below});
  }

  /// Records \p Candidate if it is a fault, and goes on into the user's code.
  void follow(Fault Candidate) {
    const Use &Bottom = Candidate.bottom();
    const FunctionDecl *Callee = Bottom.function();
    // A call that nvcc rejects makes device code of its target even if it never
    // runs, since the target has to be annotated.
    const bool IsFault = isHostOnly(Bottom, Flags);
    if (Callee && isWrittenByUser(*Callee) && !Callee->isConsteval() &&
        (!Bottom.NeverRuns || IsFault))
      reach(*Callee, {Candidate.In, Candidate.Top.Loc});
    if (IsFault || callsPlainLambda(Bottom))
      Result.Faults.push_back(std::move(Candidate));
  }

  /// An object that is built on the device takes its virtual methods along.
  void reachVirtualMethods(const FunctionDecl &In, const Use &U) {
    const auto *Constructor = dyn_cast<CXXConstructorDecl>(U.Target);
    if (!Constructor || !Constructor->getParent()->isPolymorphic())
      return;
    for (const CXXMethodDecl *Method : Constructor->getParent()->methods())
      if (Method->isVirtual() && isWrittenByUser(*Method) &&
          isDeviceCallable(*Method, Flags))
        reach(*Method, {&In, U.Loc});
  }

  static bool callsPlainLambda(const Use &U) {
    return U.What == Use::Kind::Call && isLambdaCallOperator(U.function()) &&
           executionSpaceOf(*U.function()) == ExecutionSpace::Inferred;
  }

  /// A lambda with no annotation runs where the function around it does.
  bool isDeviceLambda(const Use &U) const {
    if (!callsPlainLambda(U))
      return false;
    const FunctionDecl *Outer = enclosingFunction(*U.function());
    if (!Outer)
      return Flags.hasRelaxedConstexpr() && U.function()->isConstexpr();
    const ExecutionSpace Space = executionSpaceOf(*Outer);
    return Result.contains(*Outer) || Space == ExecutionSpace::HostDevice;
  }

  DeviceCode &Result;
  const UserCode &Code;
  Uses &AllUses;
  const BuildFlags &Flags;
  LibraryWalk &Library;
  ArrayRef<const FunctionDecl *> Entries;
  size_t Scanned = 0;
};

DeviceCode::DeviceCode(Analyses &Unit) {
  Builder(*this, Unit).build();

  // The faults of one function are found together.
  for (ArrayRef<Fault> Rest = Faults; !Rest.empty();) {
    const FunctionDecl *In = Rest.front().In;
    const ArrayRef<Fault> Own =
        Rest.take_while([&](const Fault &F) { return F.In == In; });
    FaultsByFunction[In] = Own;
    Rest = Rest.drop_front(Own.size());
  }
}

bool DeviceCode::contains(const FunctionDecl &Function) const {
  return Reached.contains(&definitionOf(Function));
}

DeviceCode::Entry DeviceCode::entryOf(const FunctionDecl &Function) const {
  return Reached.lookup(&definitionOf(Function));
}

ArrayRef<Fault> DeviceCode::faultsIn(const FunctionDecl &Function) const {
  return FaultsByFunction.lookup(&definitionOf(Function));
}

} // namespace clang::cutidy
