//===- Trace.cpp - What a program does, in launch order -------------------===//

#include "Interpreter.h"
#include "cutidy/Analysis/Trace/Trace.h"

namespace clang::cutidy::trace {

bool Stream::isSameAs(const Stream &Other) const {
  if (What != Other.What)
    return false;
  return Handle.isKnown() ? Handle.Object == Other.Handle.Object
                          : What != Kind::Unknown && !Other.Handle.isKnown();
}

bool Stream::waitsFor(const Stream &Other) const {
  return isSameAs(Other) ||
         (What == Kind::Legacy && Other.What == Kind::Blocking) ||
         (What == Kind::Blocking && Other.What == Kind::Legacy);
}

Trace::Trace(Analyses &Unit, const FunctionDecl &Root,
             const llvm::DenseSet<const Stmt *> &Loops)
    : Machine(std::make_unique<Interpreter>(Unit, *this, Loops)) {
  Machine->run(Root);
}

Trace::~Trace() = default;

template <typename EventT>
static ArrayRef<EventT> between(ArrayRef<EventT> Events, unsigned Begin,
                                unsigned End) {
  const auto After = [&](unsigned Time) {
    return llvm::partition_point(
        Events, [&](const EventT &E) { return E.At.Time <= Time; });
  };
  return {After(Begin), After(std::max(Begin, End))};
}

ArrayRef<Access> Trace::accessesIn(unsigned Begin, unsigned End) const {
  return between(accesses(), Begin, End);
}

ArrayRef<Operation> Trace::operationsIn(unsigned Begin, unsigned End) const {
  return between(operations(), Begin, End);
}

Replay Trace::replay(const LoopRun &Run, ArrayRef<Access> Writes,
                     unsigned Rounds, bool AnyRound) {
  return Machine->replay(&Run - Loops.data(), Writes, Rounds, AnyRound);
}

bool Trace::canReplay() const { return !Machine->isExhausted(); }

} // namespace clang::cutidy::trace
