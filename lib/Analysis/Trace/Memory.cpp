//===- Memory.cpp - The history of a program's memory ---------------------===//

#include "cutidy/Analysis/Trace/Memory.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace clang::cutidy::trace {

/// How many copies of copies a load looks through.
static constexpr unsigned MaxCopyDepth = 32;

Memory::Memory(bool KeepsOrigins)
    : KeepsOrigins(KeepsOrigins), Objects{{Storage::External, 0, 0}},
      Branches{{0, 0}} {}

ObjectId Memory::create(Storage Kind, unsigned Time) {
  Objects.push_back({Kind, Time});
  return Objects.size() - 1;
}

void Memory::escape(const Value &V, unsigned Time) {
  llvm::SmallVector<const Value *> Pending = {&V};
  llvm::SmallDenseSet<ObjectId> Opened;
  while (!Pending.empty()) {
    const Value &Next = *Pending.pop_back_val();
    Object &Target = Objects[Next.Target.Object];
    ++Work;
    if (Target.EscapedAt != Never)
      continue;
    if (Next.isPointer())
      Target.EscapedAt = Time;
    if (Opened.insert(Next.Target.Object).second)
      for (const Cell &C : Target.Log)
        Pending.push_back(&C.Held);
  }
}

void Memory::collectTargets(const Value &V,
                            llvm::DenseSet<ObjectId> &Targets) const {
  llvm::SmallVector<const Value *> Pending = {&V};
  llvm::SmallDenseSet<ObjectId> Opened;
  while (!Pending.empty()) {
    const Value &Next = *Pending.pop_back_val();
    ++Work;
    if (Next.isPointer())
      Targets.insert(Next.Target.Object);
    if (Opened.insert(Next.Target.Object).second)
      for (const Cell &C : Objects[Next.Target.Object].Log)
        Pending.push_back(&C.Held);
  }
}

BranchId Memory::fork(BranchId Parent, unsigned Choice) {
  Branches.push_back({Parent, Choice});
  return Branches.size() - 1;
}

// Both walks rest on a branch's number being greater than its parent's.

bool Memory::encloses(BranchId Outer, BranchId Inner) const {
  for (; Inner > Outer && Outer != 0; ++Work)
    Inner = Branches[Inner].Parent;
  return Outer == 0 || Inner == Outer;
}

bool Memory::areExclusive(BranchId A, BranchId B) const {
  for (; A != B && A != 0 && B != 0; ++Work) {
    if (Branches[A].Parent == Branches[B].Parent)
      return Branches[A].Choice && Branches[A].Choice == Branches[B].Choice;
    BranchId &Younger = A > B ? A : B;
    Younger = Branches[Younger].Parent;
  }
  return false;
}

void Memory::store(const Region &Where, const Value &V, Moment At) {
  if (Objects[Where.Object].EscapedAt != Never)
    escape(V, At.Time);
  if (Where.isKnown())
    Objects[Where.Object].Log.push_back({Where, V, At});
  else if (V.isPointer())
    noteUnseen(At.Time);
}

Value Memory::join(const Value &A, const Value &B, unsigned Time) {
  // A null pointer is not what the program goes on to use.
  const auto AddsNothing = [](const Value &V, const Value &To) {
    return V.isUnset() || (To.isPointer() && V.isInteger() && V.Number == 0);
  };
  if (AddsNothing(A, B))
    return B;
  if (AddsNothing(B, A))
    return A;
  if (A.isSameAs(B))
    return A.From > B.From ? A : B;
  if (A.isPointer() && B.isPointer() && A.Target.Object == B.Target.Object) {
    Region Both = A.Target.strided(B.Target.Stride)
                      .strided(A.Target.Offset - B.Target.Offset);
    Both.Offset = std::min(A.Target.Offset, B.Target.Offset);
    Both.Limit = std::max(A.Target.Limit, B.Target.Limit);
    return Value::pointer(Both);
  }
  escape(A, Time);
  escape(B, Time);
  Origin First = originOf(A.pointee().Object);
  const Origin Second = originOf(B.pointee().Object);
  if (!KeepsOrigins || !isOrdinary(First.Where) || !isOrdinary(Second.Where) ||
      First.MayBeMapped || Second.MayBeMapped ||
      (First.Where == Home::VirtualTable) !=
          (Second.Where == Home::VirtualTable))
    return {};
  First.IsInferred = true;
  Objects.push_back({Storage::External, Time, 0, {}, First});
  return Value::pointer({static_cast<ObjectId>(Objects.size() - 1)});
}

/// The part \p Where of what \p From stored.
Value Memory::extract(const Cell &From, const Region &Where, Moment At,
                      unsigned Depth) {
  const Value &Held = From.Held;
  if (Held.isContents() && From.Where.isExact() && Depth < MaxCopyDepth) {
    Region Source = Held.Target.shifted(Where.Offset - From.Where.Offset)
                        .strided(Where.Stride)
                        .sized(Where.Size);
    Source.Limit =
        std::min(Source.Limit, Held.Target.Offset - From.Where.Offset +
                                   std::min(Where.Limit, From.Where.end()));
    // Copying what was never written gives garbage, not a blank.
    const Value Copied = load(Source, Held.At, Depth + 1);
    return Copied.isUnset() ? Value() : Copied;
  }
  if (Held.isUnset() ||
      (!Held.isContents() && !Held.Period && From.Where.Size == Where.Size))
    return Held;
  if (Held.isInteger() && (Held.Number == 0 || Held.Period == Where.Size))
    return Value::integer(Held.Number, Held.From);
  if (Held.isInteger() && Held.Period == 1)
    return Value::integer(uint8_t(Held.Number) * 0x0101010101010101ULL);
  escape(Held, At.Time);
  return {};
}

Value Memory::load(const Region &Where, Moment At, unsigned Depth) {
  const Object &Source = Objects[Where.Object];
  Value Result = Value::unset();
  bool IsSettled = false, IsGuess = Where.isExact();
  unsigned Oldest = At.Time;
  for (const Cell &C : llvm::reverse(Source.Log)) {
    ++Work;
    if (!isVisible(C.At.Time, At) || !C.Where.mayOverlap(Where) ||
        areExclusive(C.At.Branch, At.Branch))
      continue;
    const Value Held = extract(C, Where, At, Depth);
    Result = join(Result, Held, At.Time);
    IsGuess &= !Held.isPointer() || !C.Where.isExact();
    Oldest = C.At.Time;
    IsSettled = C.Where.covers(Where) && encloses(C.At.Branch, At.Branch);
    if (IsSettled)
      break;
  }
  const auto Unseen =
      llvm::upper_bound(UnseenTimes, Source.From.Where == Home::Global ||
                                             Source.Kind == Storage::External
                                         ? Oldest
                                         : std::max(Oldest, Source.EscapedAt));
  const bool IsFresh = Unseen == UnseenTimes.end() || *Unseen > At.Time;
  // A store at an unknown index may have gone to a neighbour.
  if (Result.isPointer())
    return !KeepsOrigins || (IsFresh && !IsGuess) ? Result : Value();
  // A flag that tells the kind of a pointer has to last as long as the pointer.
  // A library may fill in what was set before it got the address.
  if (KeepsOrigins && IsSettled && IsFresh && Oldest > Source.EscapedAt)
    return Result;
  const bool ShowsOldContents =
      Source.Kind == Storage::External && !IsSettled && !Result.isUnset();
  return ShowsOldContents || isVisible(Source.EscapedAt, At) ? Value() : Result;
}

} // namespace clang::cutidy::trace
