//===- CheckText.cpp - A validation as source text ------------------------===//

#include "CheckText.h"
#include "Traps.h"
#include "cutidy/Analysis/Flow/Effects.h"
#include "cutidy/Edit/SourceText.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Loops.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/PrettyPrinter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cutidy {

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
class ConditionWriter : PrinterHelper {
public:
  explicit ConditionWriter(const FunctionDecl &Function)
      : Function(Function), Context(Function.getASTContext()), Source(Context) {
  }

  /// \p Helper is the call whose callee holds \p E, or null.
  std::string spell(const Expr &E, const CallExpr *Helper, Binding Place);
  /// A condition that holds when \p E is \p Outcome, fit to be an operand of
  /// \p Joint, which is `&&`, `||` or a comma.
  std::string condition(const Expr &E, const CallExpr *Helper, bool Outcome,
                        BinaryOperatorKind Joint);

  bool failed() const { return Failed; }

private:
  bool handledStmt(Stmt *S, raw_ostream &OS) override;
  std::string substitute(QualType To, const Expr &Argument, Binding Place);
  bool keepsMeaning(const Stmt &S) const;

  const FunctionDecl &Function;
  const ASTContext &Context;
  SourceText Source;
  const CallExpr *In = nullptr;
  bool Failed = false;
};

} // namespace

/// The argument of \p Helper that \p E, a part of its callee, stands for.
static const Expr *argumentFor(const Expr &E, const CallExpr *Helper) {
  const auto *Name = dyn_cast<DeclRefExpr>(E.IgnoreParenImpCasts());
  const auto *Param = Name ? dyn_cast<ParmVarDecl>(Name->getDecl()) : nullptr;
  return Param && Helper ? Helper->getArg(Param->getFunctionScopeIndex())
                         : nullptr;
}

std::string ConditionWriter::substitute(QualType To, const Expr &Argument,
                                        Binding Place) {
  const Expr &Written = *Argument.IgnoreUnlessSpelledInSource();
  Failed |= Argument.isDefaultArgument();
  if (Context.hasSimilarType(To, Written.getType()) ||
      (To->isPointerType() && Place == Binding::Comparison))
    return spell(Written, nullptr, Place);
  Failed |= !To->isBuiltinType() || isTemplateParameter(To);
  return "static_cast<" +
         To.getUnqualifiedType().getAsString(Context.getPrintingPolicy()) +
         ">(" + spell(Written, nullptr, Binding::Argument) + ")";
}

/// Whether printing \p S gives what was written, and not what one template
/// argument or one scope makes of it.
bool ConditionWriter::keepsMeaning(const Stmt &S) const {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    return !In &&
           (!Function.isTemplateInstantiation() ||
            (!Name->hasExplicitTemplateArgs() &&
             !(Name->hasQualifier() && Name->getDecl()->isCXXClassMember())));
  if (const auto *Member = dyn_cast<MemberExpr>(&S))
    return !In || Member->getMemberDecl()->getAccess() == AS_public;
  if (isa<CXXThisExpr>(S))
    return !In;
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
             CXXNullPtrLiteralExpr, GNUNullExpr, FullExpr,
             MaterializeTemporaryExpr>(S);
}

bool ConditionWriter::handledStmt(Stmt *S, raw_ostream &OS) {
  const auto *E = cast<Expr>(S);
  if (const Expr *Argument = argumentFor(*E, In)) {
    OS << substitute(E->IgnoreParenImpCasts()->getType(), *Argument,
                     Binding::Postfix);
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
  if (const auto *Constant = dyn_cast<SubstNonTypeTemplateParmExpr>(E);
      Constant && !In) {
    OS << Constant->getParameter()->getName();
    return true;
  }
  Failed |= !keepsMeaning(*E);
  if (const auto *Member = dyn_cast<MemberExpr>(E);
      Member && Member->isImplicitAccess()) {
    Failed |= In != nullptr;
    OS << Member->getMemberDecl()->getDeclName();
    return true;
  }
  return false;
}

std::string ConditionWriter::spell(const Expr &Whole, const CallExpr *Helper,
                                   Binding Place) {
  llvm::SaveAndRestore Enter(In, Helper);
  const Expr *E = Whole.IgnoreImpCasts();
  while (const auto *Parens = dyn_cast<ParenExpr>(E))
    E = Parens->getSubExpr()->IgnoreImpCasts();
  if (const Expr *Argument = argumentFor(*E, In))
    return substitute(E->getType(), *Argument, Place);
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  E->printPretty(OS, this, Context.getPrintingPolicy());
  return parenthesize(Text, *E, Place);
}

std::string ConditionWriter::condition(const Expr &Whole,
                                       const CallExpr *Helper, bool Outcome,
                                       BinaryOperatorKind Joint) {
  const Expr &E = *Whole.IgnoreParenImpCasts();
  if (const Expr *Argument = argumentFor(E, Helper);
      Argument && E.getType()->isBooleanType() &&
      !Argument->isDefaultArgument())
    return condition(*Argument, nullptr, Outcome, Joint);
  if (const auto *Not = dyn_cast<UnaryOperator>(&E))
    if (Not->getOpcode() == UO_LNot)
      return condition(*Not->getSubExpr(), Helper, !Outcome, Joint);
  if (const auto *Call = dyn_cast<CallExpr>(&E))
    if (Call->getBuiltinCallee() == clang::Builtin::BI__builtin_expect)
      return condition(*Call->getArg(0), Helper, Outcome, Joint);

  const auto *Op = dyn_cast<BinaryOperator>(&E);
  if (Op && Op->isLogicalOp()) {
    const BinaryOperatorKind Kind =
        (Op->getOpcode() == BO_LAnd) == Outcome ? BO_LAnd : BO_LOr;
    const std::string Text = condition(*Op->getLHS(), Helper, Outcome, Kind) +
                             (Kind == BO_LAnd ? " && " : " || ") +
                             condition(*Op->getRHS(), Helper, Outcome, Kind);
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
    const std::string Text = spell(*Op->getLHS(), Helper, Binding::Comparison) +
                             " " + BinaryOperator::getOpcodeStr(Kind).str() +
                             " " +
                             spell(*Op->getRHS(), Helper, Binding::Comparison);
    return Outcome || Flips ? Text : "!(" + Text + ")";
  }
  if (!Outcome)
    return "!" + spell(E, Helper, Binding::Prefix);
  return spell(E, Helper,
               Joint == BO_Comma ? Binding::Argument : Binding::Comparison);
}

namespace {

/// Follows each path through a statement, and notes the tests along it.
class CheckReader {
public:
  CheckReader(const FunctionDecl &Function, Analyses &Unit)
      : Function(Function), Unit(Unit), Writer(Function) {}

  std::optional<CheckText> read(const Stmt &S);

private:
  enum class Exit { Continues, Fails, Opaque };
  struct Test {
    const Expr *Condition;
    const CallExpr *Helper;
    bool Outcome;
  };

  Exit statement(const Stmt *S);
  Exit branch(const Expr &Condition, const Stmt *Then, const Stmt *Else);
  Exit expression(const Expr &E);
  Exit enter(const CallExpr &Call);
  void addRejection();
  const Failure *failureAt(const Stmt *S) const;

  const FunctionDecl &Function;
  Analyses &Unit;
  ConditionWriter Writer;
  CheckText Result;
  SmallVector<Test> Path;
  /// The call whose callee is being read.
  const CallExpr *Helper = nullptr;
  /// What has effects, and so must be the one test.
  SmallVector<const Expr *> Effects;
  bool WantsValue = false;
};

} // namespace

const Failure *CheckReader::failureAt(const Stmt *S) const {
  const FunctionDecl &In = Helper ? definitionOf(*calleeOf(*Helper)) : Function;
  for (const Failure &F : Unit.get<Exceptions>().failuresIn(In))
    if (isa<Expr>(S) && F.Site == cast<Expr>(S)->IgnoreParenImpCasts())
      return &F;
  return nullptr;
}

void CheckReader::addRejection() {
  const auto Join = [&](bool Rejects) {
    const BinaryOperatorKind Joint = Path.size() == 1 ? BO_Comma
                                     : Rejects        ? BO_LAnd
                                                      : BO_LOr;
    SmallVector<std::string> Parts;
    for (const Test &T : Path)
      Parts.push_back(Writer.condition(*T.Condition, T.Helper,
                                       T.Outcome == Rejects, Joint));
    return llvm::join(Parts, Rejects ? " && " : " || ");
  };
  Result.Conditions.push_back({Join(false), Join(true)});
  if (Path.size() != 1 || Effects.size() != 1)
    return;
  const Expr *Tested = Path[0].Condition;
  if (const auto *Not = dyn_cast<UnaryOperator>(Tested);
      Not && Helper && Not->getOpcode() == UO_LNot)
    Tested = Not->getSubExpr();
  Result.HasEffects =
      Effects[0] == (Helper ? argumentFor(*Tested, Helper) : Tested);
}

CheckReader::Exit CheckReader::branch(const Expr &Condition, const Stmt *Then,
                                      const Stmt *Else) {
  if (hasEffects(Condition))
    Effects.push_back(&Condition);
  const llvm::SaveAndRestore Outside(Path);
  Path.push_back({&Condition, Helper, true});
  const Exit First = statement(Then);
  // What has been rejected need not be excluded again.
  if (First == Exit::Fails)
    Path.pop_back();
  else
    Path.back().Outcome = false;
  const Exit Second = statement(Else);
  if (First == Exit::Opaque || Second == Exit::Opaque)
    return Exit::Opaque;
  return First == Second ? First : Exit::Continues;
}

CheckReader::Exit CheckReader::enter(const CallExpr &Call) {
  const auto IsCall = [&](const Traps::Site &S) { return S.E == &Call; };
  if (Helper || isa<CXXMemberCallExpr, CXXOperatorCallExpr>(Call) ||
      !Call.getType()->isVoidType() || !calleeOf(Call)->getBody() ||
      llvm::none_of(Unit.get<Traps>().sitesIn(Function), IsCall))
    return Exit::Opaque;
  llvm::copy_if(Call.arguments(), std::back_inserter(Effects),
                [](const Expr *Argument) { return hasEffects(*Argument); });
  const llvm::SaveAndRestore Inside(Helper, &Call);
  return statement(calleeOf(Call)->getBody());
}

CheckReader::Exit CheckReader::expression(const Expr &Whole) {
  if (failureAt(&Whole)) {
    if (Unit.get<Exceptions>().workIn(Whole))
      return Exit::Opaque;
    addRejection();
    return Exit::Fails;
  }
  const Expr *E = Whole.IgnoreParenImpCasts();
  if (const auto *Cast = dyn_cast<CastExpr>(E);
      Cast && Cast->getCastKind() == CK_ToVoid)
    return expression(*Cast->getSubExpr());
  const bool GivesValue = WantsValue && !E->getType()->isVoidType();
  // A conversion on the way out would be lost.
  if (GivesValue &&
      !Unit.getASTContext().hasSimilarType(E->getType(), Whole.getType()))
    return Exit::Opaque;
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E);
      Choice && hasEffects(*Choice))
    return branch(*Choice->getCond(), Choice->getTrueExpr(),
                  Choice->getFalseExpr());
  if (isa<CallExpr>(E) && calleeOf(*E) &&
      Unit.get<Exceptions>().mayThrow(*calleeOf(*E)))
    return enter(*cast<CallExpr>(E));
  if (hasEffects(*E) || (GivesValue && !Result.Value.empty()))
    return Exit::Opaque;
  if (GivesValue)
    Result.Value = Writer.spell(Whole, Helper, Binding::Prefix);
  return Exit::Continues;
}

CheckReader::Exit CheckReader::statement(const Stmt *S) {
  if (!S || isa<NullStmt>(S))
    return Exit::Continues;
  if (const auto *E = dyn_cast<Expr>(S))
    return expression(*E);
  if (const auto *Attributed = dyn_cast<AttributedStmt>(S))
    return statement(Attributed->getSubStmt());
  if (runsOnce(*S))
    return statement(LoopParts(*S).Body);
  if (const auto *If = dyn_cast<IfStmt>(S);
      If && !If->hasInitStorage() && !If->hasVarStorage() &&
      If->getStatementKind() == IfStatementKind::Ordinary)
    return branch(*If->getCond(), If->getThen(), If->getElse());
  if (!isa<CompoundStmt>(S))
    return Exit::Opaque;
  const Failure *Last = nullptr;
  for (const Stmt *Child : S->children())
    Last = Last ? Last : failureAt(Child);
  for (const Stmt *Child : S->children())
    if (!Last || !llvm::is_contained(Last->Message, Child))
      if (const Exit How = statement(Child); How != Exit::Continues)
        return How;
  return Exit::Continues;
}

std::optional<CheckText> CheckReader::read(const Stmt &S) {
  WantsValue = isa<Expr>(S) && !cast<Expr>(S).getType()->isVoidType();
  if (statement(&S) == Exit::Opaque || Writer.failed() ||
      Result.Conditions.empty() || (WantsValue && Result.Value.empty()) ||
      (!Effects.empty() && !(Result.HasEffects && Effects.size() == 1 &&
                             Result.Conditions.size() == 1)))
    return std::nullopt;
  return Result;
}

std::optional<CheckText> spellCheck(const Stmt &S, const FunctionDecl &Function,
                                    Analyses &Unit) {
  return CheckReader(Function, Unit).read(S);
}

} // namespace clang::cutidy
