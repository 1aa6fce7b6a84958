//===- LibraryCalls.cpp - What a library's functions compute --------------===//

#include "Evaluator.h"
#include "cutidy/Platform/Containers.h"
#include "cutidy/Platform/Intrinsics.h"
#include "cutidy/Platform/Limits.h"
#include "cutidy/Platform/RuntimeApi.h"
#include "cutidy/Syntax/Names.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace clang::cutidy {

bool Evaluator::isContainer(const CXXRecordDecl *Record) {
  return llvm::is_contained(
      {ContainerKind::Array, ContainerKind::InitializerList,
       ContainerKind::Vector, ContainerKind::ThrustVector},
      containerKindOf(Record));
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

const Term *Evaluator::callRuntime(const Call &C) {
  const RuntimeCall What = runtimeCallOf(C.Callee);
  if (What == RuntimeCall::LastError) {
    const Term *Status = Now.Objects.lookup(ErrorSlot);
    Now.Objects.erase(ErrorSlot);
    return Status;
  }
  if (What == RuntimeCall::KernelHandle) {
    Mem.store(Now, C.Arguments[0], C.Arguments[1]);
    return unknown(C.Site.getType(), Source::Device);
  }
  // The runtime and the driver give the attributes the same numbers.
  static constexpr std::pair<double, StringRef> Attributes[] = {
      {1, "maxThreadsPerBlock"},
      {10, "warpSize"},
      {16, "multiProcessorCount"},
      {97, "sharedMemPerBlockOptin"}};
  for (const auto &[Number, Property] : Attributes)
    if (What == RuntimeCall::DeviceAttribute &&
        C.Arguments[1]->isConstant(Number)) {
      Mem.store(Now, C.Arguments[0],
                Mem.load(Now, T.member(Device, T.field(Property)), {32, true}));
      return unknown(C.Site.getType(), Source::Device);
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
  if (Name == "size" || Name == "empty") {
    const std::optional<uint64_t> Fixed =
        arrayLengthOf(Method->getFunctionObjectParameterType());
    const Term *Count = Fixed ? T.number(static_cast<double>(*Fixed))
                              : Mem.load(Now, Size, NumberType::wide());
    return Name == "size" ? Count
                          : T.operation(Operator::Equal, NumberType::boolean(),
                                        Count, T.number(0));
  }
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

const Term *Evaluator::deviceProperties() {
  const Term *Sides = T.unknown(Source::Device);
  for (Axis A : Axes)
    Sides =
        T.with(Sides, T.number(A), T.number(static_cast<double>(MaxBlock[A])));
  const Term *Unknown = T.unknown(Source::Device);
  const Term *OptIn = T.field("sharedMemPerBlockOptin");
  const Term *All = T.with(Unknown, T.field("maxThreadsDim"), Sides);
  All =
      T.with(All, T.field("maxThreadsPerBlock"), T.number(MaxThreadsPerBlock));
  All = T.with(All, OptIn,
               T.operation(Operator::Max, {32, true},
                           T.part(Unknown, OptIn, {32, true}),
                           T.number(LeastSharedWithOptIn)));
  return T.temporary(T.with(All, T.field("warpSize"), T.number(WarpSize)));
}

/// The keys of the members of a pair, a tuple or a struct such as `int2`.
static SmallVector<const Term *> keysOf(const CXXRecordDecl *Class, Terms &T) {
  SmallVector<const Term *> Keys;
  if (!Class || !Class->hasDefinition())
    return Keys;
  if (nameOf(Class) == "tuple") {
    const auto *Tuple = dyn_cast<ClassTemplateSpecializationDecl>(Class);
    if (Tuple &&
        Tuple->getTemplateArgs()[0].getKind() == TemplateArgument::Pack)
      for (const unsigned Index :
           llvm::seq(Tuple->getTemplateArgs()[0].pack_size()))
        Keys.push_back(T.number(Index));
    // A tuple of references, as from `std::tie`, is no value.
    if (!Keys.empty() &&
        llvm::any_of(Tuple->getTemplateArgs()[0].pack_elements(),
                     [](const TemplateArgument &Element) {
                       return Element.getAsType()->isReferenceType();
                     }))
      Keys.clear();
  } else if (nameOf(Class) == "pair" ||
             (Class->isCLike() &&
              isListed(nameOf(Class),
                       "int* uint* long* ulong* short* ushort* cudaExtent"))) {
    for (const FieldDecl *Field : Class->fields())
      Keys.push_back(T.field(Field->getName()));
  }
  return Keys;
}

const Term *Evaluator::callAggregate(const Call &C) {
  const StringRef Name = nameOf(C.Callee);
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(C.Callee);
  if (Constructor || Name.starts_with("make_")) {
    const auto Keys = keysOf(classOf(C.Site.getType()), T);
    if (Keys.size() < 2 || Keys.size() != C.Operands.size() ||
        nameOf(classOf(C.Operands[0]->getType())) == "piecewise_construct_t")
      return nullptr;
    const Term *Object = T.unknown(Source::Other);
    for (const auto [Index, Key] : llvm::enumerate(Keys))
      Object = T.with(Object, Key, argumentValue(C, Index));
    if (Constructor)
      Mem.store(Now, C.This, Object);
    return Object;
  }
  const TemplateArgumentList *Which = C.Callee->getTemplateSpecializationArgs();
  if (Name != "get" || C.Operands.size() != 1 || !C.Site.isGLValue() ||
      !Which || Which->get(0).getKind() != TemplateArgument::Integral)
    return nullptr;
  const auto Keys = keysOf(classOf(C.Operands[0]->getType()), T);
  const uint64_t Index = Which->get(0).getAsIntegral().getZExtValue();
  return Index < Keys.size() ? T.member(C.Arguments[0], Keys[Index]) : nullptr;
}

const Term *Evaluator::callFactory(const Call &C) {
  const CXXConstructorDecl *Constructor = constructorCalledBy(*C.Callee);
  if (!Constructor)
    return nullptr;
  Call Construction = {C.Site, Constructor,
                       T.temporary(T.unknown(Source::Other)), C.Operands};
  for (const auto [Index, Parameter] :
       llvm::enumerate(Constructor->parameters())) {
    const QualType Type = Parameter->getType();
    const Term *Value =
        Type->isReferenceType() ? C.Arguments[Index] : argumentValue(C, Index);
    Construction.Arguments.push_back(
        Type->isArithmeticType()
            ? T.operation(Operator::Convert, typeOf(Type), Value)
            : Value);
  }
  if (!Constructor->isTrivial())
    callFunction(Construction);
  return Construction.This;
}

/// A smart pointer is modelled as the pointer that it holds.
const Term *Evaluator::callSmartPointer(const Call &C) {
  const OverloadedOperatorKind Op = C.Callee->getOverloadedOperator();
  if (Op == OO_Arrow || Op == OO_Star || nameOf(C.Callee) == "get")
    return Mem.load(Now, C.This);
  if (C.Operands.size() != 1 || (!isa<CXXConstructorDecl>(C.Callee) &&
                                 Op != OO_Equal && nameOf(C.Callee) != "reset"))
    return nullptr;
  Mem.store(Now, C.This, argumentValue(C, 0));
  return C.This;
}

const Term *Evaluator::callLibrary(const Call &C) {
  if (runtimeCallOf(C.Callee) != RuntimeCall::None)
    return callRuntime(C);
  if (!typeMadeBy(*C.Callee).isNull())
    return callFactory(C);
  if (const Term *Value = callAggregate(C))
    return Value;
  if (!C.This)
    return callMath(C);
  return isSmartPointer(dyn_cast<CXXRecordDecl>(C.Callee->getDeclContext()))
             ? callSmartPointer(C)
             : callContainer(C);
}

} // namespace clang::cutidy
