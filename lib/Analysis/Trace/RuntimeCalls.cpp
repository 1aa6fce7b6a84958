//===- RuntimeCalls.cpp - What the CUDA runtime does in a run -------------===//

#include "Interpreter.h"
#include "cutidy/Analysis/Index/Exposure.h"
#include "cutidy/Analysis/Index/OtherParses.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy::trace {

// The values of cudaStreamNonBlocking, cudaStreamLegacy, cudaStreamPerThread
// and cudaMemcpyDeviceToDevice.
static constexpr int64_t NonBlockingFlag = 1;
static constexpr int64_t LegacyHandle = 1;
static constexpr int64_t PerThreadHandle = 2;
static constexpr int64_t DeviceToDevice = 3;

bool Interpreter::invokeRuntime(const Call &C) {
  using enum RuntimeCall;
  const RuntimeCall What = isNamed(C.Callee, "memcpy") ? Copy
                           : isNamed(C.Callee, "memset")
                               ? Fill
                               : runtimeCallOf(C.Callee);
  if (!llvm::is_contained({Copy, CopyToSymbol, CopyFromSymbol, Fill}, What))
    return What == Harmless || invokeAllocation(C, What) ||
           invokeOrdering(C, What);
  invokeTransfer(C, What);
  return true;
}

Stream Interpreter::stream(const Value &Handle, SourceLocation Loc) {
  if (const std::optional<int64_t> Default = number(Handle)) {
    const bool PerThread =
        *Default == PerThreadHandle ||
        (*Default != LegacyHandle && Unit.getPreprocessor().isMacroDefined(
                                         "CUDA_API_PER_THREAD_DEFAULT_STREAM"));
    return {PerThread ? Stream::Kind::Blocking : Stream::Kind::Legacy};
  }
  const Region Object = Handle.pointee().sized(1);
  if (Object.isKnown())
    log(Object, std::nullopt, Loc);
  switch (History.storageOf(Object.Object)) {
  case Storage::BlockingStream:
    return {Stream::Kind::Blocking, Object};
  case Storage::NonBlockingStream:
    return {Stream::Kind::NonBlocking, Object};
  default:
    return {Stream::Kind::Unknown, Object};
  }
}

bool Interpreter::invokeAllocation(const Call &C, RuntimeCall What) {
  const auto Return = [&](const Region &Result) {
    write(C.pointee(0), Context.VoidPtrTy, Value::pointer(Result), C.loc());
    return true;
  };
  switch (What) {
  case RuntimeCall::Allocate:
    return Return(allocate(
        Storage::Shared, number(C.argument(1)).value_or(Region::Unbounded),
        nameOf(C.Callee).contains("Host")      ? Home::Pinned
        : nameOf(C.Callee).contains("Managed") ? Home::Managed
                                               : Home::Device,
        C.Site));
  case RuntimeCall::DeviceAddress:
    return Return(C.pointee(1));
  case RuntimeCall::CreateEvent:
    return Return(allocate(Storage::Shared, 1));
  case RuntimeCall::CreateStream: {
    const std::optional<int64_t> Flags =
        C.Arguments.size() > 1 ? number(C.argument(1)) : 0;
    return Return(allocate(!Flags ? Storage::Shared
                           : *Flags & NonBlockingFlag
                               ? Storage::NonBlockingStream
                               : Storage::BlockingStream,
                           1));
  }
  case RuntimeCall::Free:
  case RuntimeCall::Release:
  case RuntimeCall::Register:
  case RuntimeCall::Attach:
    log(C.pointee(What == RuntimeCall::Attach).sized(Region::Unbounded),
        std::nullopt, C.loc());
    if (nameOf(C.Callee).contains("Free") &&
        !nameOf(C.Callee).contains("Array"))
      release(C.argument(0), nameOf(C.Callee), C.Site);
    if (What == RuntimeCall::Register) {
      History.share(C.pointee(0).Object);
      Origin &From = History.originOf(C.pointee(0).Object);
      From.MayBeMapped = true;
      MapsUnknownMemory |= From.Where == Home::Unknown || From.IsInferred;
    }
    if (What == RuntimeCall::Free)
      log({Operation::Kind::SyncDevice, C.loc(), C.Callee, Stream(), Region(),
           /*Blocks=*/true});
    return true;
  default:
    return false;
  }
}

void Interpreter::invokeTransfer(const Call &C, RuntimeCall What) {
  const bool IsAsync = nameOf(C.Callee).contains("Async");
  const bool IsFill = What == RuntimeCall::Fill;
  const bool IsToSymbol = What == RuntimeCall::CopyToSymbol;

  Value To = C.argument(0);
  Value From = C.argument(1);
  if (IsToSymbol || What == RuntimeCall::CopyFromSymbol) {
    Value &Symbol = IsToSymbol ? To : From;
    Symbol = advance(Symbol, C.argument(3), 1);
  }
  const int64_t Size = number(C.argument(2)).value_or(Region::Unbounded);

  const llvm::SaveAndRestore InTransfer(Transfer);
  if (runtimeCallOf(C.Callee) == What) {
    const Value Handle = IsAsync ? C.Arguments.back() : Value::integer(0);
    const bool Blocks =
        !IsAsync && !IsFill && number(C.Arguments.back()) != DeviceToDevice;
    Transfer = log({Operation::Kind::Transfer, C.loc(), C.Callee,
                    stream(Handle, C.loc()), Region(), Blocks});
  }
  Value Stored;
  if (!IsFill) {
    touch(From.pointee(), /*Writes=*/false, C.loc());
    for (const auto &[Own, Other] : {std::pair(To, From), {From, To}})
      if (Own.isPointer() &&
          History.originOf(Other.pointee().Object).Where == Home::Device &&
          History.originOf(Own.Target.Object).Where != Home::Device)
        History.originOf(Own.Target.Object).CopiedAt = C.loc();
    log(From.pointee().sized(Size), std::nullopt, C.loc());
    Stored = Value::contents(From.pointee(), now());
  } else if (const std::optional<int64_t> Byte = number(From)) {
    Stored = Value::fill(*Byte);
  }
  write(To.pointee().sized(Size), Stored, C.loc());
}

bool Interpreter::invokeOrdering(const Call &C, RuntimeCall Which) {
  using Kind = Operation::Kind;
  if (Which == RuntimeCall::BeginCapture || Which == RuntimeCall::EndCapture) {
    // What is captured runs when its graph is launched, in an order not known.
    IsCapturing = Which == RuntimeCall::BeginCapture;
    log({Kind::Unseen, C.loc(), C.Callee});
    return true;
  }
  static constexpr std::pair<RuntimeCall, Kind> Kinds[] = {
      {RuntimeCall::RecordEvent, Kind::RecordEvent},
      {RuntimeCall::WaitForEvent, Kind::WaitForEvent},
      {RuntimeCall::SyncDevice, Kind::SyncDevice},
      {RuntimeCall::SyncStream, Kind::SyncStream},
      {RuntimeCall::SyncEvent, Kind::SyncEvent},
      {RuntimeCall::SetDevice, Kind::SetDevice},
      {RuntimeCall::Preload, Kind::Preload},
      {RuntimeCall::LastError, Kind::LastError},
  };
  const auto *Row = llvm::find_if(
      Kinds, [&](const auto &Each) { return Each.first == Which; });
  if (Row == std::end(Kinds))
    return false;
  const Kind What = Row->second;
  Operation Op{What, C.loc(), C.Callee};
  Op.Blocks = llvm::is_contained(
      {Kind::SyncDevice, Kind::SyncStream, Kind::SyncEvent}, What);
  if (What == Kind::RecordEvent) {
    Op.Event = C.pointee(0).sized(1);
    Op.Queue = stream(C.argument(1), C.loc());
    log(Op.Event, Value(), C.loc());
  } else if (What == Kind::WaitForEvent || What == Kind::SyncEvent) {
    Op.Event = C.pointee(What == Kind::WaitForEvent).sized(1);
    log(Op.Event, std::nullopt, C.loc());
  } else if (What == Kind::Preload) {
    Op.Callee = Functions.lookup(C.pointee(1).Object);
    load(Op.Callee);
    write(C.pointee(0).sized(Region::Unbounded), Value(), C.loc());
  }
  if (What == Kind::WaitForEvent || What == Kind::SyncStream)
    Op.Queue = stream(C.argument(0), C.loc());
  log(Op);
  return true;
}

/// Says whether \p Kernel is surely not loaded yet.
bool Interpreter::load(const FunctionDecl *Kernel) {
  const UserCode &Code = Unit.get<UserCode>();
  if (!Kernel || !Loaded.insert(Kernel->getCanonicalDecl()).second)
    return false;
  // The program may ask for eager loading, or name the kernel elsewhere.
  const auto IsLaunch = [&](Occurrence Name) {
    return (StartsProgram || Entered.contains(Name.In)) &&
           isa_and_present<CUDAKernelCallExpr>(
               Unit.get<CallGraph>().callAt(Name));
  };
  return llvm::all_of(Code.referencesTo(*Kernel), IsLaunch) &&
         !Unit.get<Exposure>().isExported(*Kernel) &&
         !Code.namesAny("setenv putenv cuFuncLoad");
}

void Interpreter::setShape(const Value &Grid, const Value &Block) {
  const int64_t Size = sizeOf(Context.UnsignedIntTy);
  const auto Along = [&](const Value &Dim3, unsigned Axis) {
    const Value V =
        Dim3.isContents()
            ? History.load(Dim3.Target.shifted(Axis * Size).sized(Size),
                           Dim3.At)
            : Value();
    return V.isInteger() ? V : Value();
  };
  for (unsigned Axis = 0; Axis < GridDim.size(); ++Axis) {
    GridDim[Axis] = Along(Grid, Axis);
    BlockDim[Axis] = Along(Block, Axis);
  }
}

/// \p Callee is the operand before the chevrons, if there are any.
void Interpreter::launch(const LaunchSite &Site, const Call &C,
                         const Value &Callee) {
  const SourceLocation Loc = Site.Call->getBeginLoc();
  const bool IsExtended = Site.How == LaunchSite::Form::Extended;
  const auto ValueOf = [&](const Expr *Operand) {
    const auto *Found = llvm::find(C.Operands, Operand);
    return Found == C.Operands.end() ? Value()
                                     : C.Arguments[Found - C.Operands.begin()];
  };
  Value Code = Callee;
  Value Handle = Site.Stream ? ValueOf(Site.Stream) : Value::integer(0);
  if (const auto *Chevrons = dyn_cast<CUDAKernelCallExpr>(Site.Call)) {
    // The grid and the block come first, and the stream last.
    SmallVector<Value, 4> Config;
    for (const Expr *Operand : Chevrons->getConfig()->arguments())
      Config.push_back(evaluate(Operand));
    setShape(Config[0], Config[1]);
    Handle = Config.back();
  } else {
    setShape(ValueOf(Site.Grid), ValueOf(Site.Block));
    Code = C.argument(IsExtended);
  }
  if (IsExtended) {
    const Region Config = C.pointee(0);
    log(Config.sized(Region::Unbounded), std::nullopt, Loc);
    Handle = Value();
    if (const RecordDecl *Record =
            C.Operands[0]->getType()->getPointeeType()->getAsRecordDecl())
      for (const FieldDecl *Field : Record->fields())
        if (Field->getName() == "stream")
          Handle = readPointer(field(Config, *Field), Loc);
  }

  const FunctionDecl *Kernel = Functions.lookup(Code.pointee().Object);
  Call Start{*Site.Call, Kernel ? Kernel : Site.Kernel};
  log(Code.pointee().sized(1), std::nullopt, Loc);
  if (Site.How == LaunchSite::Form::Chevrons) {
    Start.Arguments = C.Arguments;
  } else if (!Site.ArgumentArray) {
    for (unsigned I = 2; I < C.Arguments.size(); ++I)
      Start.Arguments.push_back(scalarArgument(C, I));
  } else if (Start.Callee) {
    Region Slot = ValueOf(Site.ArgumentArray).pointee();
    for (const ParmVarDecl *Parameter : Start.Callee->parameters()) {
      Start.Arguments.push_back(
          read(readPointer(Slot, Loc).pointee(), Parameter->getType(), Loc));
      Slot = Slot.shifted(sizeOf(Context.VoidPtrTy));
    }
  }

  const llvm::SaveAndRestore InLaunch(Launch,
                                      log({.What = Operation::Kind::Launch,
                                           .Loc = Loc,
                                           .Callee = Start.Callee,
                                           .Queue = stream(Handle, Loc),
                                           .Loads = load(Start.Callee)}));
  const llvm::SaveAndRestore OutsideLoops(LoopDepth, 0U);
  BlockShared.clear();
  LaunchedAt = {Site.Call, Current->Function};
  if (History.keepsOrigins() && !reachesHostMemory(Start)) {
    for (const Value &Argument : Start.Arguments)
      escape(Argument);
    return;
  }
  const FunctionDecl *Definition = nullptr;
  if (Start.Callee && Start.Callee->getBody(Definition)) {
    enter(*Definition, Start);
    return;
  }
  for (const Value &Argument : C.Arguments)
    escape(Argument);
  log({Operation::Kind::Unseen, Loc, Start.Callee});
  log(Region(), Value(), Loc);
}

} // namespace clang::cutidy::trace
