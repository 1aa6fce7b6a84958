//===- Trace.cpp - What a program does, in launch order -------------------===//

#include "Interpreter.h"
#include "cutidy/Analysis/Trace/Trace.h"
#include "cutidy/Syntax/Names.h"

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
             const llvm::DenseSet<const Stmt *> &Loops, bool KeepsOrigins)
    : History(KeepsOrigins),
      Machine(std::make_unique<Interpreter>(Unit, *this, Loops)) {
  Machine->run(Root);
  if (Unit.get<StateLog>().IsOn)
    print(llvm::errs() << "trace of " << quotedName(Root) << '\n',
          Unit.getASTContext().getSourceManager());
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

void Trace::print(raw_ostream &OS, const SourceManager &SM) const {
  static constexpr StringRef Names[] = {
      "launch",      "transfer",    "record event", "wait for event",
      "sync device", "sync stream", "sync event",   "set device",
      "preload",     "last error",  "unseen"};
  const auto StartLine = [&](SourceLocation Loc, Moment At) -> raw_ostream & {
    return OS << "  time " << At.Time << ", branch " << At.Branch << ", line "
              << SM.getExpansionLineNumber(Loc) << ": ";
  };
  unsigned Done = 0;
  const auto PrintAccessesUpTo = [&](unsigned Time) {
    for (const Access &A : accessesIn(std::exchange(Done, Time), Time)) {
      if (History.storageOf(A.Where.Object) == Storage::Local)
        continue;
      StartLine(A.Loc, A.At) << (A.Stored ? "write" : "read") << " object "
                             << A.Where.Object << " at " << A.Where.Offset;
      if (A.Stored && A.Stored->isInteger())
        OS << " = " << A.Stored->Number;
      OS << '\n';
    }
  };
  for (const Operation &Op : Operations) {
    PrintAccessesUpTo(Op.At.Time);
    StartLine(Op.Loc, Op.At)
        << Names[llvm::to_underlying(Op.What)]
        << (Op.Callee ? " " + quotedName(*Op.Callee) : "") << '\n';
  }
  PrintAccessesUpTo(Memory::Never);
}

} // namespace clang::cutidy::trace
