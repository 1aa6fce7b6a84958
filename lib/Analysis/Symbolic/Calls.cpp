//===- Calls.cpp - Symbolic runs of calls ---------------------------------===//

#include "Evaluator.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Platform/Containers.h"
#include "cutidy/Platform/Intrinsics.h"
#include "cutidy/Platform/RuntimeApi.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ASTLambda.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy {

static bool isContainer(const CXXRecordDecl *Record) {
  return llvm::is_contained(
      {ContainerKind::Array, ContainerKind::InitializerList,
       ContainerKind::Vector, ContainerKind::ThrustVector},
      containerKindOf(Record));
}

const Term *Evaluator::argumentValue(const Call &C, unsigned Index) {
  const Expr *Operand = C.Operands[Index];
  return Operand->isGLValue()
             ? Mem.load(Now, C.Arguments[Index], typeOf(Operand->getType()))
             : C.Arguments[Index];
}

const Term *Evaluator::evaluateCall(const CallExpr &Site) {
  if (Watcher.wants(Site, *Current->Function)) {
    const Term *Before = Now.Objects.lookup(ErrorSlot);
    Watcher.call(Site, *Current->Function, *this);
    const Term *Status = Now.Objects.lookup(ErrorSlot);
    return Status && Status != Before ? Status : unknown(Site.getType());
  }
  const auto [Callee, Object, Operands] = partsOf(Site);
  Call C = {Site, Callee, nullptr, Operands};
  const auto *Method = dyn_cast_if_present<CXXMethodDecl>(Callee);
  if (Object) {
    C.This = evaluate(Object);
  } else if (!Callee) {
    const Term *Target = evaluate(Site.getCallee());
    if (Target->Plain->What == Term::Kind::Function)
      C.Callee = cast<FunctionDecl>(Target->Plain->Decl);
    else
      Mem.forget(Now, Target);
  }
  for (const Expr *Operand : C.Operands)
    C.Arguments.push_back(evaluate(Operand));

  if (Method && Method->isTrivial() && C.This && C.Operands.size() == 1) {
    const Term *Value =
        T.named(argumentValue(C, 0), rootOf(C.This)->Decl, C.Operands[0]);
    assign(C.This, Value, *C.Operands[0]);
    return C.This;
  }
  return callFunction(C);
}

SmallVector<const Term *, 4> Evaluator::callUnseen(const CallExpr &Site) {
  const auto [Callee, Object, Operands] = partsOf(Site);
  Call C = {Site, Callee, Object ? evaluate(Object) : nullptr, Operands};
  for (const Expr *Operand : Operands)
    C.Arguments.push_back(evaluate(Operand));
  callUnseen(C);
  return C.Arguments;
}

const Term *Evaluator::evaluateConstruction(const CXXConstructExpr &Site) {
  const CXXConstructorDecl *Constructor = Site.getConstructor();
  const Term *Object = T.unknown(Source::Other);
  Call C = {Site, Constructor, T.temporary(Object, Site),
            ArrayRef(Site.getArgs(), Site.getNumArgs())};
  for (const Expr *Operand : C.Operands)
    C.Arguments.push_back(evaluate(Operand));

  const bool IsContainer = isContainer(Constructor->getParent());
  if (Constructor->isCopyOrMoveConstructor() &&
      (Constructor->isDefaulted() || IsContainer))
    return argumentValue(C, 0);
  if (isDim3(Site.getType())) {
    if (C.Arguments.size() == 1)
      return C.Arguments[0];
    for (auto [A, Operand, Value] : llvm::zip(Axes, C.Operands, C.Arguments))
      Object = T.with(Object, T.field(axisName(A)),
                      T.named(Value, nullptr, Operand->IgnoreParenImpCasts()));
    return Object;
  }
  if (IsContainer && !C.Operands.empty()) {
    if (Site.isStdInitListInitialization())
      return C.Arguments[0];
    if (C.Operands[0]->getType()->isIntegerType())
      return T.with(Object, T.field(SizeKey), argumentValue(C, 0));
  }
  if (!Constructor->isTrivial())
    callFunction(C);
  Object = Mem.load(Now, C.This);
  Now.Objects.erase(C.This);
  return Object;
}

const Term *Evaluator::callFunction(const Call &C) {
  if (!C.Callee)
    return callUnseen(C);
  const FunctionDecl &Definition = definitionOf(*C.Callee);
  if (OfInterest.contains(&Definition)) {
    Call Queued = C;
    if (isLambdaCallOperator(&Definition))
      Queued.This = nullptr;
    enqueue(Queued);
  } else if (!isUserCode(Definition) && !isNamed(&Definition, "make_uint3")) {
    if (const Term *Value = C.This ? callContainer(C)
                            : runtimeCallOf(C.Callee) != RuntimeCall::None
                                ? callRuntime(C)
                                : callMath(C))
      return Value;
  } else if (canRunInPlace(Definition)) {
    return callInPlace(C, Definition);
  }
  return callUnseen(C);
}

const Term *Evaluator::callMath(const Call &C) {
  const StringRef Name = nameOf(C.Callee);
  const size_t Count = C.Operands.size();
  if (Count >= 1 &&
      llvm::is_contained<StringRef>(
          {"move", "forward", "as_const", "__builtin_expect"}, Name) &&
      (Count == 1 || Name != "move"))
    return C.Arguments[0];
  if (Count == 0 || !C.Site.getType()->isArithmeticType() ||
      !llvm::all_of(C.Operands, [](const Expr *E) {
        return E->getType()->isArithmeticType();
      }))
    return nullptr;

  const auto Op =
      llvm::StringSwitch<std::optional<Operator>>(Name)
          .Cases({"min", "umin", "llmin", "ullmin", "fmin", "fminf"},
                 Operator::Min)
          .Cases({"max", "umax", "llmax", "ullmax", "fmax", "fmaxf"},
                 Operator::Max)
          .Cases({"ceil", "ceilf", "ceill"}, Operator::Ceil)
          .Cases({"floor", "floorf", "floorl"}, Operator::Floor)
          .Cases({"sqrt", "sqrtf", "sqrtl"}, Operator::Sqrt)
          .Default(std::nullopt);
  const auto Apply = [&](Operator O, const Term *L, const Term *R = nullptr) {
    return T.operation(O, typeOf(C.Site.getType()), L, R);
  };
  const Term *First = argumentValue(C, 0);
  const Term *Second = Count > 1 ? argumentValue(C, 1) : nullptr;
  const Term *Value = nullptr;
  if (Op && Count == (Op == Operator::Min || Op == Operator::Max ? 2 : 1))
    Value = Apply(*Op, First, Second);
  else if (Name == "clamp" && Count == 3)
    Value = Apply(Operator::Min, Apply(Operator::Max, First, Second),
                  argumentValue(C, 2));
  else if (Name == "ceil_div" && Count == 2)
    Value = Apply(
        Operator::Div,
        Apply(Operator::Add, First, Apply(Operator::Sub, Second, T.number(1))),
        Second);
  else if (Name.starts_with("pow") && Count == 2 && First->isConstant(2))
    Value = Apply(Operator::Shl, T.number(1), Second);
  return Value && C.Site.isGLValue() ? T.temporary(Value, C.Site) : Value;
}

void Evaluator::noteLaunch(ArrayRef<const Term *> Arguments,
                           const Term *Status) {
  for (const Term *Argument : Arguments)
    Mem.forget(Now, Argument);
  for (const Term *Global : WrittenGlobals)
    if (isDeclared(*Global->Decl, Specifier::Managed))
      Now.Objects.erase(Global);
  Now.Objects[ErrorSlot] = Status;
}

const Term *Evaluator::callRuntime(const Call &C) {
  const RuntimeCall What = runtimeCallOf(C.Callee);
  if (What == RuntimeCall::LastError) {
    const Term *Status = Now.Objects.lookup(ErrorSlot);
    Now.Objects.erase(ErrorSlot);
    return Status;
  }
  if (What != RuntimeCall::CountResident || C.Arguments.size() < 4)
    return nullptr;
  // No block is resident if its threads or its shared memory pass a limit.
  const auto Passes = [&](unsigned Index) {
    return T.operation(Operator::Less, NumberType::boolean(),
                       T.unknown(Source::Device, NumberType::wide()),
                       C.Arguments[Index]);
  };
  Mem.store(Now, C.Arguments[0],
            T.select(T.negation(T.operation(Operator::Or, NumberType::boolean(),
                                            Passes(2), Passes(3))),
                     unknown(Context.IntTy, Source::Device), T.number(0)));
  return unknown(C.Site.getType(), Source::Device);
}

const Term *Evaluator::callContainer(const Call &C) {
  const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
  if (!Method)
    return nullptr;
  if (isDim3(Method->getFunctionObjectParameterType()))
    return Mem.load(Now, C.This);
  if (!isContainer(Method->getParent()))
    return nullptr;

  const StringRef Name = nameOf(Method);
  const Term *Size = T.member(C.This, T.field(SizeKey));
  if (Name == "size")
    return Mem.load(Now, Size, NumberType::wide());
  if (Name == "empty")
    return T.operation(Operator::Equal, NumberType::boolean(),
                       Mem.load(Now, Size, NumberType::wide()), T.number(0));
  if (Name == "resize") {
    Mem.store(Now, Size, argumentValue(C, 0));
    return Size;
  }
  const bool IsElement =
      Name == "at" || Method->getOverloadedOperator() == OO_Subscript;
  if (IsElement && C.Site.isGLValue())
    return T.member(C.This, argumentValue(C, 0));
  if (!IsElement && Name != "data" && Name != "begin" && Name != "end")
    return nullptr;
  if (!Method->isConst())
    Mem.forget(Now, T.member(C.This, T.number(0)));
  return T.unknown(Source::Other);
}

bool Evaluator::canRunInPlace(const FunctionDecl &Definition) {
  static constexpr unsigned MaxDepth = 5, MaxNodes = 600;
  if (Current->Depth >= MaxDepth || isOverBudget())
    return false;
  // A call of a function from itself would overwrite the caller's variables.
  for (const Frame *F = Current; F; F = F->Caller)
    if (F->Function == &Definition)
      return false;

  const auto [Known, IsFirst] = IsSmall.try_emplace(&Definition, false);
  const auto *Method = dyn_cast<CXXMethodDecl>(&Definition);
  if (!IsFirst || !Definition.getBody() || (Method && Method->isVirtual()))
    return Known->second;
  // A copy in a closure is not the variable that it was taken from.
  if (isLambdaCallOperator(&Definition))
    for (const LambdaCapture &Capture : Method->getParent()->captures())
      if (Capture.getCaptureKind() == LCK_ByCopy) {
        const auto *Variable = dyn_cast<VarDecl>(Capture.getCapturedVar());
        if (!Variable || !isNeverModified(*Variable, Code))
          return false;
      }
  unsigned Nodes = 0;
  forEachStmt(Definition, [&](const Stmt &) { ++Nodes; });
  return Known->second = Nodes <= MaxNodes;
}

void Evaluator::bindParameters(const Call &C, const FunctionDecl &Definition,
                               State &In) {
  for (auto [Parameter, Operand, Value] :
       llvm::zip(Definition.parameters(), C.Operands, C.Arguments))
    In.Objects[T.storage(*Parameter)] = name(Value, *Parameter, Operand);
}

const Term *Evaluator::callInPlace(const Call &C,
                                   const FunctionDecl &Definition) {
  Frame Inner = {.Function = &Definition,
                 .This = C.This && !isLambdaCallOperator(&Definition)
                             ? C.This
                             : Current->This,
                 .Caller = Current,
                 .Depth = Current->Depth + 1};
  const llvm::SaveAndRestore InCallee(Current, &Inner);
  bindParameters(C, Definition, Now);
  runBody();
  const Term *Value = Now.Objects.lookup(ReturnSlot);
  Now.Objects.erase(ReturnSlot);
  for (const ParmVarDecl *Parameter : Definition.parameters())
    Now.Objects.erase(T.storage(*Parameter));
  // A return leaves the callee's variables behind.
  forEach<DeclStmt>(Definition, [&](const DeclStmt &S) { endScope(&S); });
  return Value ? Value : T.unknown(Source::Other);
}

static Source sourceOfResults(const FunctionDecl *Callee) {
  const StringRef Name = nameOf(Callee);
  if (!Callee || isUserCode(*Callee))
    return Source::Other;
  if (Name.starts_with("cu"))
    return Source::Device;
  const bool Parses = Name.starts_with("ato") || Name.starts_with("sto") ||
                      Name.contains("strto") || Name.ends_with("scanf") ||
                      Name == "fread" || Name == "read" ||
                      Callee->getOverloadedOperator() == OO_GreaterGreater;
  return Parses ? Source::Input : Source::Other;
}

/// Whether a callee can write to what it gets as \p Type.
static bool isWritable(QualType Type) {
  const QualType Pointee = Type->getPointeeType();
  if (Pointee.isNull() || !Pointee.isConstQualified())
    return !Type->isArithmeticType();
  const CXXRecordDecl *Record = Pointee->getAsCXXRecordDecl();
  return Record && (Record->isLambda() || isNamed(Record, "std::function"));
}

const Term *Evaluator::callUnseen(const Call &C) {
  const Source From = sourceOfResults(C.Callee);
  const auto *Method = dyn_cast_if_present<CXXMethodDecl>(C.Callee);
  const bool IsGetter =
      Method && Method->isConst() && !isLambdaCallOperator(Method);
  for (auto [Index, Operand] : llvm::enumerate(C.Operands)) {
    const bool IsDeclared = C.Callee && Index < C.Callee->getNumParams();
    if (isWritable(IsDeclared ? C.Callee->getParamDecl(Index)->getType()
                   : Operand->isGLValue() ? Context.VoidPtrTy
                                          : Operand->getType()))
      Mem.forget(Now, C.Arguments[Index], From);
  }
  if (C.This && !IsGetter)
    Mem.forget(Now, C.This, From);
  // A library calls back what it is handed.
  const auto IsCallback = [](const Expr *Operand) {
    const QualType Type = Operand->getType();
    return Type->isFunctionType() || Type->isFunctionPointerType() ||
           (classOf(Type) && (isUserCode(*classOf(Type)) ||
                              isNamed(classOf(Type), "std::function")));
  };
  if (!C.Callee || isUserCode(*C.Callee) ||
      (From != Source::Device && llvm::any_of(C.Operands, IsCallback)) ||
      isNamed(Method ? Method->getParent() : nullptr, "std::function"))
    for (const Term *Global : WrittenGlobals)
      Now.Objects.erase(Global);

  if (C.Callee &&
      (C.Callee->isNoReturn() || intrinsicOf(C.Callee) == Intrinsic::Trap))
    Now = {};
  const QualType Type = C.Site.getType();
  if (C.Site.isGLValue())
    return Type->isArithmeticType() ? Mem.heap() : T.unknown(From);
  if (IsGetter && C.This && C.Operands.empty() && Type->isIntegerType() &&
      !nameOf(Method).empty())
    return Mem.load(Now, T.member(C.This, T.field(nameOf(Method))),
                    typeOf(Type));
  Expr::EvalResult Constant;
  if (C.Callee && C.Callee->isConstexpr() && Type->isIntegerType() &&
      C.Site.EvaluateAsInt(Constant, Context))
    return T.number(
        Constant.Val.getInt().roundToDouble(Type->isSignedIntegerType()),
        &C.Site);
  return unknown(Type, From);
}

} // namespace clang::cutidy
