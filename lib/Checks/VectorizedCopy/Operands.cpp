//===- Operands.cpp - What the types of a call's operands allow -----------===//

#include "Helpers.h"
#include "Operands.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cutidy::vectorized_copy {

bool Operands::isKnown(QualType Type) const {
  return Level == Generality::TheseTypes &&
         !(Call.In->isTemplateInstantiation() && isTemplateArgument(Type));
}

/// The type of what a pointer operand points at, or of a value.
static QualType valueTypeOf(const Operand &O) {
  return O.is(Parameter::Kind::Iterator) ? O.Type->getPointeeType() : O.Type;
}

static bool holdsValues(const Operand &O) {
  return O.Arg &&
         (O.is(Parameter::Kind::Iterator) || O.is(Parameter::Kind::Value));
}

bool Operands::hasOnlyBuiltinValues() const {
  return llvm::all_of(Call.Operands, [&](const Operand &O) {
    if (!holdsValues(O))
      return !O.Arg ||
             (!O.is(Parameter::Kind::Projection) && O.name() != "op2");
    const QualType Value = valueTypeOf(O);
    return !Value.isNull() && isKnown(O.Type) && isKnown(Value) &&
           (Value->isBuiltinType() || Value->isPointerType());
  });
}

LoopRequest Operands::startRequest() const {
  LoopRequest Request{.Row = Call.Row};
  Request.Allowed.Pointers = llvm::all_of(Call.Operands, [&](const Operand &O) {
    return !O.is(Parameter::Kind::Iterator) ||
           (isKnown(O.Type) && O.Type->isPointerType());
  });
  Request.Allowed.BuiltinValues = hasOnlyBuiltinValues();
  // C++20 moves the accumulator, which only a class can notice.
  if (const Operand *Sum = Call.operand("sum"); Sum && Sum->Arg)
    Request.Allowed.CopiesSum =
        !Call.In->getASTContext().getLangOpts().CPlusPlus20 ||
        (Level == Generality::TheseTypes && Sum->Type->isScalarType());
  if (const Operand *Count = Call.operand("n"))
    Request.IndexType = indexTypeFor(*Count->Arg);
  return Request;
}

std::string Operands::indexTypeFor(const Expr &Count) const {
  const QualType Type = Count.IgnoreParenImpCasts()->getType();
  const auto *Builtin = Type->getAs<BuiltinType>();
  if (!Builtin || !isKnown(Type))
    return "";
  switch (Builtin->getKind()) {
  case BuiltinType::Int:
    return "int";
  case BuiltinType::UInt:
    return "unsigned";
  case BuiltinType::Long:
  case BuiltinType::LongLong:
    return "ptrdiff_t";
  case BuiltinType::ULong:
  case BuiltinType::ULongLong:
    return "size_t";
  default:
    return "";
  }
}

/// `std::plus<int>` converts its operands and its result, which changes nothing
/// only if all of them are `int` already.
bool Operands::meansItsOperator(const CXXRecordDecl &Functor) const {
  const auto *Template = dyn_cast<ClassTemplateSpecializationDecl>(&Functor);
  if (!Template)
    return true;
  const QualType Type = Template->getTemplateArgs()[0].getAsType();
  if (Type->isVoidType())
    return true;
  const ASTContext &Context = Functor.getASTContext();
  if (Call.In->isTemplateInstantiation() || !Type->isBuiltinType() ||
      Context.isPromotableIntegerType(Type))
    return false;
  return llvm::all_of(Call.Operands, [&](const Operand &O) {
    if (O.isCallable() && O.Arg)
      return helperFor(O.Type->getAsCXXRecordDecl()) != nullptr;
    if (!holdsValues(O) || O.name() == "out")
      return true;
    const QualType Value = valueTypeOf(O);
    return !Value.isNull() && ASTContext::hasSameUnqualifiedType(Value, Type);
  });
}

/// Writes `&Point::x` as `.x`, where it is applied to the elements themselves.
std::optional<Term> Operands::memberAccess(const Operand &O) const {
  const auto *Address = dyn_cast<UnaryOperator>(spelled(*O.Arg));
  const auto *Name =
      Address ? dyn_cast<DeclRefExpr>(Address->getSubExpr()) : nullptr;
  const bool SeesElements =
      O.is(Parameter::Kind::Projection) ||
      (Call.IsRanges && Call.operand("proj") && !Call.operand("proj")->Arg &&
       !Call.operand("first2") && O.name() != "comp");
  if (!Name || !O.Type->isMemberPointerType() || !SeesElements ||
      !Name->getDecl()->getIdentifier() || Name->hasExplicitTemplateArgs())
    return std::nullopt;
  const Operand &Source =
      *Call.operand(O.name() == "proj2" ? "first2" : "first");
  QualType Element = valueTypeOf(Source);
  if (Element.isNull() || !isKnown(Element))
    return std::nullopt;
  const bool IsPointer = Element->isPointerType();
  if (IsPointer)
    Element = Element->getPointeeType();
  // A derived class could hide the member.
  if (Element->getAsCXXRecordDecl() != Name->getDecl()->getDeclContext())
    return std::nullopt;
  return Term{(IsPointer ? "->" : ".") + Name->getDecl()->getNameAsString() +
                  (O.Type->isMemberFunctionPointerType() ? "()" : ""),
              Binding::Postfix, Term::Style::Member};
}

std::optional<Term> Operands::writtenOut(const Operand &O,
                                         bool UsesResult) const {
  if (!O.isCallable())
    return std::nullopt;
  if (!O.Arg)
    return Term{O.Param->Default.str(), Binding::Postfix,
                O.is(Parameter::Kind::Projection) ? Term::Style::Identity
                                                  : Term::Style::Operator};
  if (!isKnown(O.Type) || (UsesResult && O.name() == "fn"))
    return std::nullopt;
  const ASTContext &Context = Call.In->getASTContext();
  const CXXRecordDecl *Record = O.Type->getAsCXXRecordDecl();
  const Helper *Standard = helperFor(Record);
  if (Standard && !Standard->Symbol.empty() && meansItsOperator(*Record) &&
      isa<CXXTemporaryObjectExpr, CXXFunctionalCastExpr>(spelled(*O.Arg)) &&
      !O.Arg->HasSideEffects(Context))
    return Term{Standard->Symbol.str(), Binding::Postfix,
                Term::Style::Operator};

  // A direct call can be inlined, and its callee can be given annotations.
  const Expr *Function = spelled(*O.Arg);
  if (const auto *Address = dyn_cast<UnaryOperator>(Function);
      Address && Address->getOpcode() == UO_AddrOf)
    Function = Address->getSubExpr();
  const auto *Name = dyn_cast<DeclRefExpr>(Function);
  if (Name && isa<FunctionDecl>(Name->getDecl()) &&
      O.Type->isFunctionPointerType())
    if (const auto Text = SourceText(Context).text(Name->getSourceRange()))
      return Term{Text->str()};
  return memberAccess(O);
}

Input Operands::inputFor(const Operand &O, Term Value, Input::Use How) const {
  Input In{O.name(), std::move(Value), How, O.IsChanged};
  if (O.isCallable() && Call.IsRanges && O.Type->isMemberPointerType())
    In.Value.Applied = Term::Style::Invoke;
  // A value may be of a class that cannot be copied. But nvcc cannot bind a
  // reference to a host constant, only read it.
  if (O.name() == "value" && !O.IsChanged) {
    const auto *Name = dyn_cast<DeclRefExpr>(spelled(*O.Arg));
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    const bool IsGlobal = Variable && Variable->hasGlobalStorage();
    const bool Copies =
        O.Type->isScalarType() && (IsGlobal || Level == Generality::TheseTypes);
    In.Type = Copies ? "auto " : "const auto &";
  }
  return In;
}

Input Operands::boundOf(const Operand &O, const Term &Range,
                        Libcudacxx &Library) const {
  const StringRef Which = O.isEnd() ? "end" : "begin";
  const QualType Type = O.Arg->getType();
  const bool IsArray = isKnown(Type) && Type->isArrayType();
  Input In{O.name(), Range, IsArray ? Input::Use::Freely : Input::Use::Once,
           O.IsChanged};
  if (isKnown(Type) && !IsArray)
    In.Value = {Range.at(Binding::Postfix) + "." + Which.str() + "()"};
  else if (!IsArray || O.isEnd())
    In.Value = {Library.name(Which, "cuda/std/iterator") + "(" + Range.Text +
                ")"};
  return In;
}

Input Operands::zeroSum(const Term &First, Libcudacxx &Library) const {
  Input In{"sum", {"0"}, Input::Use::Once, /*IsChanged=*/true};
  const QualType Element = Call.operand("first")->Type->getPointeeType();
  if (!Element.isNull() && isKnown(Call.operand("first")->Type) &&
      isa<BuiltinType>(Element.getTypePtr())) {
    In.Type = Element.getUnqualifiedType().getAsString(
                  Call.In->getASTContext().getPrintingPolicy()) +
              " ";
    return In;
  }
  In.Value.Text = Library.name("decay_t", "cuda/std/type_traits") +
                  "<decltype(*" + First.at(Binding::Prefix) + ")>()";
  return In;
}

Term resultOf(const AlgorithmCall &Call, ArrayRef<Term> Parts) {
  if (Parts.size() == 1)
    return Parts.front();
  // These are aggregates, so making one calls nothing.
  const StringRef Name = Call.Call->getType()->getAsCXXRecordDecl()->getName();
  const auto Texts =
      llvm::map_range(Parts, [](const Term &Part) { return Part.Text; });
  return {"std::ranges::" + Name.str() + "{" + llvm::join(Texts, ", ") + "}"};
}

} // namespace clang::cutidy::vectorized_copy
