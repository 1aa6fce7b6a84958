//===- CheckText.cpp - A validation as source text ------------------------===//

#include "CheckText.h"
#include "cutidy/Edit/SourceText.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/PrettyPrinter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy {

bool isTemplateParameter(QualType Type) {
  for (const clang::Type *T = Type.getTypePtr();;) {
    if (isa<SubstTemplateTypeParmType>(T))
      return true;
    const clang::Type *Next =
        T->getLocallyUnqualifiedSingleStepDesugaredType().getTypePtr();
    if (std::exchange(T, Next) == Next)
      return false;
  }
}

bool mentions(StringRef Text, StringRef Name) {
  auto IsWord = [](char C) { return isAsciiIdentifierContinue(C); };
  while (!(Text = Text.drop_until(IsWord)).empty()) {
    StringRef Word = Text.take_while(IsWord);
    if (Word == Name)
      return true;
    Text = Text.drop_front(Word.size());
  }
  return false;
}

std::string CheckText::asExpression(ArrayRef<std::string> Steps) const {
  SmallVector<std::string> Parts(Steps);
  if (!Value.empty())
    Parts.push_back(Value);
  if (Parts.size() == 1 && !Value.empty())
    return Value;
  return Parts.empty() ? "void()" : "(" + llvm::join(Parts, ", ") + ")";
}

namespace {

/// Writes expressions for one function. What the user wrote there is copied;
/// what comes from a macro or a helper is printed from the AST.
class Speller : PrinterHelper {
public:
  explicit Speller(const FunctionDecl &Function)
      : Function(Function), Context(Function.getASTContext()), Source(Context) {
  }

  std::string spell(const Expr &E, const HelperCall *Scope, Binding Place);

  /// A condition that holds when \p E is \p Outcome, fit to be an operand of
  /// \p Joint, which is `&&`, `||` or a comma.
  std::string condition(const Expr &E, const HelperCall *Scope, bool Outcome,
                        BinaryOperatorKind Joint);

  bool failed() const { return Failed; }

private:
  bool handledStmt(Stmt *S, raw_ostream &OS) override;
  std::string substitute(const DeclRefExpr &Name, const Expr &Value,
                         Binding Place, bool IsCompared);
  const Expr *valueOf(const Expr &E, const HelperCall *Scope) const;
  bool canName(const ValueDecl &D, bool IsQualified) const;
  bool isShadowed(const NamedDecl &D) const;
  bool keepsMeaning(const Stmt &S) const;

  const FunctionDecl &Function;
  const ASTContext &Context;
  SourceText Source;
  const HelperCall *In = nullptr;
  bool Failed = false;
};

} // namespace

const Expr *Speller::valueOf(const Expr &E, const HelperCall *Scope) const {
  const auto *Name = dyn_cast<DeclRefExpr>(E.IgnoreParenImpCasts());
  return Name && Scope ? Scope->valueOf(*Name->getDecl()) : nullptr;
}

/// The call whose text holds the value of \p Name.
static const HelperCall *scopeOfValue(const Expr &Name, const HelperCall &In) {
  return isa<ParmVarDecl>(
             cast<DeclRefExpr>(Name.IgnoreParenImpCasts())->getDecl())
             ? In.Outer.get()
             : &In;
}

std::string Speller::substitute(const DeclRefExpr &Name, const Expr &Value,
                                Binding Place, bool IsCompared) {
  const HelperCall *Scope = scopeOfValue(Name, *In);
  const auto *Default = dyn_cast<CXXDefaultArgExpr>(&Value);
  const Expr &Written =
      *(Default ? Default->getExpr() : &Value)->IgnoreUnlessSpelledInSource();
  Failed |= Default &&
            !isa<IntegerLiteral, FloatingLiteral, CXXBoolLiteralExpr>(Written);

  const QualType To = Name.getType(), From = Written.getType();
  const bool Widens =
      IsCompared &&
      ((To->isSignedIntegerType() && From->isSignedIntegerType()) ||
       (To->isUnsignedIntegerType() && From->isUnsignedIntegerType()) ||
       (To->isRealFloatingType() && From->isRealFloatingType())) &&
      Context.getTypeSize(To) >= Context.getTypeSize(From) &&
      !To->isBooleanType();
  if (Context.hasSimilarType(To, From) || Widens ||
      (IsCompared && To->isPointerType() && From->isPointerType()))
    return spell(Written, Scope, Place);

  Failed |= !To->isBuiltinType() || isTemplateParameter(To);
  return "static_cast<" +
         To.getUnqualifiedType().getAsString(Context.getPrintingPolicy()) +
         ">(" + spell(Written, Scope, Binding::Argument) + ")";
}

bool Speller::isShadowed(const NamedDecl &D) const {
  return llvm::any_of(Function.decls(),
                      [&](const Decl *Local) {
                        const auto *Named = dyn_cast<NamedDecl>(Local);
                        return Named && Named->getDeclName() == D.getDeclName();
                      }) ||
         llvm::any_of(Function.parameters(), [&](const ParmVarDecl *Param) {
           return Param->getDeclName() == D.getDeclName();
         });
}

/// Whether the name by which a helper refers to \p D finds it here too.
bool Speller::canName(const ValueDecl &D, bool IsQualified) const {
  const DeclContext *Home = D.getDeclContext()->getRedeclContext();
  if (Home == Function.getDeclContext())
    return !isShadowed(D);
  if (!Context.getSourceManager().isBeforeInTranslationUnit(
          D.getCanonicalDecl()->getLocation(), Function.getLocation()))
    return false;
  if (IsQualified)
    return (!isUserCode(D) && !In->Helper->isTemplateInstantiation()) ||
           (In->Helper->getDeclContext()->Encloses(&Function) &&
            !In->Helper->getPrimaryTemplate());
  for (const DeclContext *Scope = Function.getDeclContext(); Scope;
       Scope = Scope->getParent()) {
    if (Scope->Equals(Home))
      return !isShadowed(D);
    if (Scope->isLookupContext() && !Scope->lookup(D.getDeclName()).empty())
      return false;
  }
  return false;
}

/// Whether printing \p S gives what was written, and not what one template
/// argument or one scope makes of it.
bool Speller::keepsMeaning(const Stmt &S) const {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    return (!Function.isTemplateInstantiation() ||
            (!Name->hasExplicitTemplateArgs() &&
             !(Name->hasQualifier() && Name->getDecl()->isCXXClassMember()))) &&
           (!In || canName(*Name->getDecl(), Name->hasQualifier()));
  if (const auto *Member = dyn_cast<MemberExpr>(&S)) {
    const ValueDecl &D = *Member->getMemberDecl();
    return !In || D.getDeclContext() == Function.getDeclContext() ||
           (D.getAccess() == AS_public && !Member->isImplicitAccess());
  }
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(&S)) {
    const QualType Type = Cast->getTypeAsWritten();
    const auto *Alias = Type->getAs<TypedefType>();
    return Type->isBuiltinType() && !isTemplateParameter(Type) &&
           (!Alias || !isUserCode(*Alias->getDecl()));
  }
  if (isa<SubstNonTypeTemplateParmExpr>(S))
    return !Function.isTemplateInstantiation();
  return isa<BinaryOperator, UnaryOperator, ConditionalOperator, ParenExpr,
             ImplicitCastExpr, ArraySubscriptExpr, CallExpr, IntegerLiteral,
             FloatingLiteral, CharacterLiteral, CXXBoolLiteralExpr,
             CXXNullPtrLiteralExpr, GNUNullExpr, CXXThisExpr, FullExpr,
             MaterializeTemporaryExpr>(S);
}

bool Speller::handledStmt(Stmt *S, raw_ostream &OS) {
  const auto *E = cast<Expr>(S);
  if (const Expr *Value = valueOf(*E, In)) {
    OS << substitute(*cast<DeclRefExpr>(E->IgnoreParenImpCasts()), *Value,
                     Binding::Postfix, /*IsCompared=*/false);
    return true;
  }
  if (!In || isa<IntegerLiteral, FloatingLiteral, GNUNullExpr>(E))
    if (std::optional<StringRef> Text = Source.text(E->getSourceRange())) {
      OS << *Text;
      return true;
    }
  // The parentheses that a macro puts around its arguments.
  if (const auto *Parens = dyn_cast<ParenExpr>(E);
      Parens && Parens->getBeginLoc().isMacroID()) {
    OS << spell(*Parens, In, Binding::Postfix);
    return true;
  }
  if (const auto *Constant = dyn_cast<SubstNonTypeTemplateParmExpr>(E))
    if (!In || (In->Helper->getDeclContext() == Function.getDeclContext() &&
                !In->Helper->getPrimaryTemplate())) {
      OS << Constant->getParameter()->getName();
      return true;
    }
  Failed |= !keepsMeaning(*E);
  if (const auto *Member = dyn_cast<MemberExpr>(E);
      Member && Member->isImplicitAccess()) {
    const ValueDecl &D = *Member->getMemberDecl();
    OS << (isShadowed(D) ? "this->" : "") << D.getDeclName();
    return true;
  }
  return false;
}

std::string Speller::spell(const Expr &Whole, const HelperCall *Scope,
                           Binding Place) {
  llvm::SaveAndRestore Enter(In, Scope);
  const Expr *E = Whole.IgnoreImpCasts();
  while (const auto *Parens = dyn_cast<ParenExpr>(E))
    E = Parens->getSubExpr()->IgnoreImpCasts();
  if (const Expr *Value = valueOf(*E, In))
    return substitute(*cast<DeclRefExpr>(E->IgnoreParenImpCasts()), *Value,
                      Place, Place == Binding::Comparison);
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  E->printPretty(OS, this, Context.getPrintingPolicy());
  return parenthesize(Text, *E, Place);
}

std::string Speller::condition(const Expr &Whole, const HelperCall *Scope,
                               bool Outcome, BinaryOperatorKind Joint) {
  const Expr &E = *Whole.IgnoreParenImpCasts();
  if (const Expr *Value = valueOf(E, Scope);
      Value && E.getType()->isBooleanType() && !isa<CXXDefaultArgExpr>(Value))
    return condition(*Value, scopeOfValue(E, *Scope), Outcome, Joint);
  if (const auto *Not = dyn_cast<UnaryOperator>(&E))
    if (Not->getOpcode() == UO_LNot)
      return condition(*Not->getSubExpr(), Scope, !Outcome, Joint);
  if (const auto *Call = dyn_cast<CallExpr>(&E))
    if (Call->getBuiltinCallee() == Builtin::BI__builtin_expect)
      return condition(*Call->getArg(0), Scope, Outcome, Joint);

  const auto *Op = dyn_cast<BinaryOperator>(&E);
  if (Op && Op->isLogicalOp()) {
    const BinaryOperatorKind Kind =
        (Op->getOpcode() == BO_LAnd) == Outcome ? BO_LAnd : BO_LOr;
    const std::string Text = condition(*Op->getLHS(), Scope, Outcome, Kind) +
                             (Kind == BO_LAnd ? " && " : " || ") +
                             condition(*Op->getRHS(), Scope, Outcome, Kind);
    return Joint == Kind || Joint == BO_Comma ? Text : "(" + Text + ")";
  }
  if (Op && (Op->isEqualityOp() || Op->isRelationalOp())) {
    // With a NaN, `!(a < b)` is not `a >= b`.
    const bool MayBeNaN =
        Op->getLHS()->getType()->isFloatingType() ||
        isTemplateParameter(Op->getLHS()->IgnoreParenImpCasts()->getType()) ||
        isTemplateParameter(Op->getRHS()->IgnoreParenImpCasts()->getType());
    const bool Flips = !Outcome && (Op->isEqualityOp() || !MayBeNaN);
    const BinaryOperatorKind Kind =
        Flips ? BinaryOperator::negateComparisonOp(Op->getOpcode())
              : Op->getOpcode();
    const std::string Text = spell(*Op->getLHS(), Scope, Binding::Comparison) +
                             " " + BinaryOperator::getOpcodeStr(Kind).str() +
                             " " +
                             spell(*Op->getRHS(), Scope, Binding::Comparison);
    return Outcome || Flips ? Text : "!(" + Text + ")";
  }
  if (!Outcome)
    return "!" + spell(E, Scope, Binding::Prefix);
  return spell(E, Scope,
               Joint == BO_Comma ? Binding::Argument : Binding::Comparison);
}

std::optional<CheckText> spellCheck(const Stmt &S, const FunctionDecl &Function,
                                    Analyses &Unit) {
  std::optional<Validation> Check =
      asValidation(S, Function, Unit.get<Exceptions>());
  if (!Check)
    return std::nullopt;
  Speller Writer(Function);
  auto Join = [&](ArrayRef<TestOutcome> Tests, bool Rejects) {
    BinaryOperatorKind Joint = Rejects ? BO_LAnd : BO_LOr;
    SmallVector<std::string> Parts;
    for (const auto &[Condition, Outcome] : Tests)
      Parts.push_back(Writer.condition(*Condition.E, Condition.In.get(),
                                       Outcome == Rejects,
                                       Tests.size() > 1 ? Joint : BO_Comma));
    return llvm::join(Parts, Rejects ? " && " : " || ");
  };

  CheckText Text;
  Text.HasEffects = Check->HasEffects;
  for (ArrayRef<TestOutcome> Tests : Check->Rejections)
    Text.Conditions.push_back({Join(Tests, false), Join(Tests, true)});
  if (const ScopedExpr &Value = Check->Value; Value.E) {
    Text.Value = Writer.spell(*Value.E, Value.In.get(), Binding::Prefix);
    const QualType To = Value.E->getType();
    if (!Unit.getASTContext().hasSimilarType(
            To, Value.E->IgnoreParenImpCasts()->getType()))
      return std::nullopt;
  }
  return Writer.failed() ? std::nullopt : std::optional(Text);
}

} // namespace clang::cutidy
