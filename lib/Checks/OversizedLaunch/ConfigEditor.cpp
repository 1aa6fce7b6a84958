//===- ConfigEditor.cpp - Rewrites the grid and the block of a launch -----===//

#include "ConfigEditor.h"
#include "cutidy/Analysis/Device/DeviceCode.h"
#include "cutidy/Analysis/Flow/Effects.h"
#include "cutidy/Analysis/Flow/Mutation.h"
#include "cutidy/Analysis/Flow/ValueFlow.h"
#include "cutidy/Analysis/Index/SameText.h"
#include "cutidy/Edit/FreshNames.h"
#include "cutidy/Edit/Statements.h"
#include "cutidy/Edit/UnseenCode.h"
#include "cutidy/Syntax/Loops.h"
#include "cutidy/Syntax/Names.h"
#include "cutidy/Syntax/Parents.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cutidy::oversized_launch {

using WrittenDim3 = ConfigEditor::WrittenDim3;

std::string roundedUp(const Twine &Dividend, uint64_t Divisor) {
  return ("(" + Dividend + " + " + Twine(Divisor - 1) + ") / " + Twine(Divisor))
      .str();
}

std::string lesser(const WrittenLaunch &L, Fix &F, StringRef Size,
                   uint64_t Limit) {
  const std::string Most = std::to_string(Limit);
  if (L.Unit.get<DeviceCode>().contains(*L.Site.In))
    return ("min(unsigned(" + Size + "), " + Most + "u)").str();
  const SourceManager &SM = F.source().getSourceManager();
  const SourceLocation Loc = L.Site.Call->getRParenLoc();
  F.include(L.InMacroBody ? SM.getSpellingLoc(Loc) : Loc, "algorithm", L.Unit);
  return ("std::min<unsigned>(" + Size + ", " + Most + ")").str();
}

/// Whether \p S is a block whose braces no macro's body supplies.
static bool isWrittenBlock(const Stmt *S, const SourceManager &SM) {
  return isa_and_present<CompoundStmt>(S) &&
         SM.getFileLoc(S->getBeginLoc()) == SM.getSpellingLoc(S->getBeginLoc());
}

const Stmt *statementOf(const WrittenLaunch &L) {
  const SourceManager &SM = L.Unit.getASTContext().getSourceManager();
  const ParentMap &Parents = L.Unit.get<UserCode>().parents(*L.Site.In);
  const SourceLocation Expansion =
      SM.getExpansionLoc(L.Site.Call->getBeginLoc());
  const Stmt *Statement = enclosingStatement(*L.Site.Call, Parents);
  for (const Stmt *S = Statement;
       S && S->getBeginLoc().isMacroID() &&
       SM.getExpansionLoc(S->getBeginLoc()) == Expansion;
       S = Parents.getParent(S))
    if (isStatement(*S, Parents)) {
      Statement = S;
      // The launch may use what a block in a macro's argument declares.
      if (L.isInMacroArgument() && isWrittenBlock(Parents.getParent(S), SM))
        break;
    }
  return Statement;
}

bool isOwnStatement(const WrittenLaunch &L) {
  const ParentMap &Parents = L.Unit.get<UserCode>().parents(*L.Site.In);
  return L.Site.Call->getRParenLoc().isFileID() ||
         (L.isInMacroArgument() &&
          isWrittenBlock(
              Parents.getParent(enclosingStatement(*L.Site.Call, Parents)),
              L.Unit.getASTContext().getSourceManager()));
}

/// The constructor call that takes the sizes of the dim3 \p E one by one.
static const CXXConstructExpr *asSizes(const Expr *E) {
  for (;;) {
    E = E->IgnoreImplicit();
    if (const auto *Cast = dyn_cast<CXXFunctionalCastExpr>(E)) {
      E = Cast->getSubExpr();
      continue;
    }
    const auto *Construct = dyn_cast<CXXConstructExpr>(E);
    if (!Construct || !Construct->isElidable())
      return Construct && Construct->getNumArgs() == 3 ? Construct : nullptr;
    E = Construct->getArg(0);
  }
}

/// Whether \p E is a number that stands where a dim3 is expected.
static bool isLoneSize(const Expr &E) {
  return E.IgnoreUnlessSpelledInSource()->getType()->isArithmeticType() ||
         E.IgnoreUnlessSpelledInSource()->getType()->isEnumeralType();
}

WrittenDim3::WrittenDim3(ConfigEditor &Editor, SizeTerms Sizes,
                         const Expr *Whole, StringRef Member)
    : Editor(Editor), Sizes(Sizes), Whole(Whole), Member(Member) {
  if (!Whole)
    return;
  take(*Whole);
  if (!Editor.L.InMacroBody)
    return;
  // The text of a macro's parameter may be a number here and a dim3 there.
  const SourceManager &SM = Editor.F.source().getSourceManager();
  const CXXConstructExpr *Construct = asSizes(Whole);
  if (HasParts && isLoneSize(*Whole))
    HasParts = llvm::all_of(Editor.L.sites(), [&](const LaunchSite *Site) {
      return isLoneSize(Sizes == &LaunchInstance::Grid ? *Site->Grid
                                                       : *Site->Block);
    });
  else if (HasParts)
    HasParts = SM.getFileID(Construct->getEndLoc()) ==
               SM.getFileID(Editor.L.Site.Call->getRParenLoc());
}

void WrittenDim3::take(const Expr &E) {
  Whole = &E;
  const CXXConstructExpr *Construct = asSizes(&E);
  HasParts = Construct;
  for (Axis A : Axes)
    Parts[A] = Construct && !isa<CXXDefaultArgExpr>(Construct->getArg(A))
                   ? Construct->getArg(A)->IgnoreImpCasts()
                   : nullptr;
}

std::string WrittenDim3::text(Axis A, Binding Place) const {
  if (HasParts) {
    if (!Parts[A])
      return "1";
    // A size such as ceil(x) is cut to an integer before anything else.
    if (Place != Binding::Argument && Parts[A]->getType()->isFloatingType())
      return "unsigned(" + Editor.text(*Parts[A]) + ")";
    return Editor.text(*Parts[A], Place);
  }
  const auto IsDim3 = [&](const LaunchSite *Site) {
    const Expr *Operand =
        Sizes == &LaunchInstance::Grid ? Site->Grid : Site->Block;
    return isDim3(Operand->IgnoreUnlessSpelledInSource()->getType());
  };
  const std::string Object =
      !Whole ? Editor.configName() + "." + Member.str()
      : !llvm::all_of(Editor.L.sites(), IsDim3) ||
              !isDim3(Whole->IgnoreUnlessSpelledInSource()->getType())
          ? "dim3(" + Editor.text(*Whole) + ")"
          : Editor.text(*Whole->IgnoreUnlessSpelledInSource(),
                        Binding::Postfix);
  return Object + "." + axisName(A).str();
}

std::optional<uint64_t> WrittenDim3::literal(Axis A) const {
  if (HasParts && !Parts[A])
    return 1;
  uint64_t Value = 0;
  if (HasParts && isa<IntegerLiteral>(Parts[A]) &&
      !StringRef(Editor.text(*Parts[A])).getAsInteger(10, Value))
    return Value;
  return std::nullopt;
}

std::string WrittenDim3::times(Axis A, uint64_t Factor) const {
  if (const std::optional<uint64_t> Value = literal(A))
    return std::to_string(*Value * Factor);
  return text(A, Binding::Prefix) + " * " + std::to_string(Factor);
}

std::string WrittenDim3::dividedBy(Axis A, uint64_t Divisor) const {
  if (const std::optional<uint64_t> Value = literal(A))
    return std::to_string(*Value / Divisor);
  return text(A, Binding::Prefix) + " / " + std::to_string(Divisor);
}

std::string WrittenDim3::atMost(Axis A, uint64_t Limit) const {
  if (const std::optional<uint64_t> Value = literal(A))
    return std::to_string(std::min(*Value, Limit));
  return lesser(Editor.L, Editor.F, text(A), Limit);
}

/// The initialiser of the local that \p E names, if \p E is its only use.
static const Expr *soleDefinition(const Expr &E, const WrittenLaunch &L) {
  const auto &Code = L.Unit.get<UserCode>();
  const SourceManager &SM = Code.context().getSourceManager();
  const VarDecl *Variable = variableOf(&E);
  if (!Variable || !Variable->isLocalVarDecl() || !Variable->getInit() ||
      Variable->getType()->isReferenceType() || Variable->isConstexpr() ||
      Variable->getInit()->getBeginLoc().isMacroID() ||
      !llvm::all_of(Code.referencesTo(*Variable),
                    [&](Occurrence Name) {
                      // A lambda around the launch names it again, to capture
                      // it.
                      return nextStep(Name, Code).What == FlowStep::Captured ||
                             SM.getSpellingLoc(Name.Site->getBeginLoc()) ==
                                 SM.getSpellingLoc(E.getBeginLoc());
                    }) ||
      (L.Unit.get<SameText>().isRepeated(*E.IgnoreUnlessSpelledInSource()) &&
       !L.isInMacroArgument()))
    return nullptr;
  return Variable->getInit();
}

bool WrittenDim3::moveToDefinition(const std::array<bool, 3> &Changed) {
  if (HasParts || !llvm::is_contained(Changed, true))
    return true;
  const Expr *Init = soleDefinition(*Whole, Editor.L);
  if (!Init)
    return false;
  take(*Init);
  return llvm::all_of(Axes, [&](Axis A) { return !Changed[A] || Parts[A]; });
}

bool WrittenDim3::isChanged() const {
  return llvm::any_of(New, [](const auto &Text) { return Text.has_value(); });
}

std::string WrittenDim3::wholeText() const {
  SmallVector<std::string, 3> Texts;
  for (Axis A : Axes)
    Texts.push_back(New[A] ? *New[A] : text(A));
  // A launcher's parameter may get more axes from its next caller.
  const VarDecl *Variable = Whole ? variableOf(Whole) : nullptr;
  const bool IsLocal = !Whole || (Variable && Variable->isLocalVarDecl());
  const auto IsNeeded = [&](Axis A) {
    return Texts[A] != "1" &&
           (New[A] || HasParts || !IsLocal || !Editor.L.range(Sizes, A).is(1));
  };
  while (Texts.size() > 1 && !IsNeeded(Texts.size() - 1))
    Texts.pop_back();
  if (Texts.size() == 1 && Whole &&
      Editor.L.Site.How == LaunchSite::Form::Chevrons)
    return Texts.front();
  return "dim3(" + llvm::join(Texts, ", ") + ")";
}

void WrittenDim3::commit() {
  if (!isChanged())
    return;
  const auto CanReplace = [&](Axis A) {
    return !New[A] || (Parts[A] && (A == 0 || New[A] != "1") &&
                       Editor.rangeOf(Parts[A]->getSourceRange()));
  };
  const bool IsAtLaunch =
      Whole == Editor.L.Site.Grid || Whole == Editor.L.Site.Block;
  if (IsAtLaunch && !(HasParts && llvm::all_of(Axes, CanReplace)))
    return Editor.replace(*Whole, wholeText());
  for (Axis A : Axes)
    if (New[A])
      Editor.replace(*Parts[A], *New[A]);
  if (!IsAtLaunch)
    needAllUses(Editor.F,
                *variableOf(Sizes == &LaunchInstance::Grid
                                ? Editor.L.Site.Grid
                                : Editor.L.Site.Block),
                Editor.L.Unit);
}

ConfigEditor::ConfigEditor(const WrittenLaunch &L, Fix &F)
    : L(L), F(F), Grid(*this, &LaunchInstance::Grid, L.Site.Grid, "gridDim"),
      Block(*this, &LaunchInstance::Block, L.Site.Block, "blockDim") {}

void ConfigEditor::preferDefinitions(const std::array<bool, 3> &GridAxes,
                                     const std::array<bool, 3> &BlockAxes) {
  if (L.Site.Config || L.InMacroBody)
    return;
  if (!Grid.moveToDefinition(GridAxes) || !Block.moveToDefinition(BlockAxes)) {
    Grid.take(*L.Site.Grid);
    Block.take(*L.Site.Block);
  }
}

std::optional<CharSourceRange> ConfigEditor::rangeOf(SourceRange Tokens) const {
  return L.InMacroBody
             ? rangeInMacro(Tokens, L.Site.Call->getRParenLoc(), F.source())
             : F.source().fileRange(Tokens);
}

std::optional<CharSourceRange> rangeInMacro(SourceRange Tokens,
                                            SourceLocation Anchor,
                                            const SourceText &Source) {
  const SourceManager &SM = Source.getSourceManager();
  const FileID Body = SM.getFileID(Anchor);
  SourceLocation Begin = Tokens.getBegin(), End = Tokens.getEnd();
  while (Begin.isMacroID() && SM.getFileID(Begin) != Body)
    Begin = SM.getImmediateExpansionRange(Begin).getBegin();
  while (End.isMacroID() && SM.getFileID(End) != Body)
    End = SM.getImmediateExpansionRange(End).getEnd();
  if (!Begin.isMacroID() || !End.isMacroID())
    return std::nullopt;
  return Source.fileRange({SM.getSpellingLoc(Begin), SM.getSpellingLoc(End)});
}

void ConfigEditor::checkRepeatable(const Expr &E) {
  if (hasEffects(E))
    F.refuse(E.getBeginLoc(), "this would have to be evaluated more than once; "
                              "put it in a variable");
}

std::string ConfigEditor::text(const Expr &E, Binding Place) {
  checkRepeatable(E);
  const std::optional<CharSourceRange> Range = rangeOf(E.getSourceRange());
  if (!Range)
    return F.text(E, Place);
  const StringRef Text = F.source().text(*Range);
  // What the macro spells itself is the same in every expansion.
  const SourceManager &SM = F.source().getSourceManager();
  const auto IsOwn = [&](SourceLocation Loc) {
    return SM.getFileID(Loc) == SM.getFileID(L.Site.Call->getRParenLoc());
  };
  if (L.InMacroBody && Place != Binding::Argument && !isa<ParenExpr>(E) &&
      !(IsOwn(E.getBeginLoc()) && IsOwn(E.getEndLoc()) &&
        isa<DeclRefExpr, MemberExpr, IntegerLiteral>(E.IgnoreImplicit())))
    return ("(" + Text + ")").str();
  return parenthesize(Text, E, Place);
}

/// Whether a macro repeats \p E outside the copies of this launch.
bool ConfigEditor::isUsedElsewhere(const Expr &E) const {
  const auto &Text = L.Unit.get<SameText>();
  return Text.isRepeated(E) &&
         (!L.isInMacroArgument() || Text.of(E).size() != L.sites().size());
}

void ConfigEditor::replace(const Expr &E, const Twine &Text) {
  const std::optional<CharSourceRange> Range = rangeOf(E.getSourceRange());
  if (!Range)
    return F.refuse(E.getBeginLoc(),
                    "this size comes from a macro; expand the macro here");
  if (L.InMacroBody
          ? rangeOf(L.Site.Grid->getSourceRange())
                    .value_or(*Range)
                    .getBegin() == rangeOf(L.Site.Block->getSourceRange())
                                       .value_or(*Range)
                                       .getBegin()
          : isUsedElsewhere(*E.IgnoreUnlessSpelledInSource()))
    F.refuse(E.getBeginLoc(),
             "the macro uses this argument for more than this size");
  F.replace(*Range, Text);
}

static const VarDecl *configVariable(const LaunchSite &Site) {
  const auto *Address =
      dyn_cast<UnaryOperator>(Site.Config->IgnoreParenImpCasts());
  return Address && Address->getOpcode() == UO_AddrOf
             ? variableOf(Address->getSubExpr())
             : nullptr;
}

std::string ConfigEditor::configName() {
  const VarDecl *Config = configVariable(L.Site);
  return Config ? Config->getName().str() : "";
}

/// Changes the configuration just before the launch, or a copy if it is needed
/// again. \p Write gets the name of the one to change.
void ConfigEditor::amendConfig(
    llvm::function_ref<void(StringRef, Snippet &)> Write) {
  const VarDecl *Config = configVariable(L.Site);
  const Stmt *Statement = statementOf(L);
  if (!Config || !Statement ||
      (isLoop(Statement) && !Statement->getBeginLoc().isMacroID()))
    return F.refuse(L.Site.Config->getBeginLoc(),
                    "the configuration is not this launch's alone; give the "
                    "launch its own copy");
  std::string Name = configName();
  Snippet Lines;
  const Expr *Mention =
      cast<UnaryOperator>(L.Site.Config->IgnoreParenImpCasts())->getSubExpr();
  if (Config->getType().isConstQualified() ||
      !isLastUse({Mention, L.Site.In}, L.Unit.get<UserCode>())) {
    // Each launch gets another name, since they may be fixed all at once.
    FreshNames Names(*L.Site.In, L.Unit);
    for (const LaunchSite &Site : L.Unit.get<LaunchSites>().all()) {
      if (Site.In == L.Site.In && Site.Config)
        Name = Names.take({"resized"});
      if (&Site == &L.Site)
        break;
    }
    Lines.line("cudaLaunchConfig_t " + Name + " = " + configName() + ";");
    F.replace(L.Site.Config->getSourceRange(), "&" + Name);
  }
  Write(Name, Lines);
  insertBeforeStatement(F, *Statement,
                        L.Unit.get<UserCode>().parents(*L.Site.In), Lines);
}

void ConfigEditor::commit() {
  if (!L.Site.Config) {
    Grid.commit();
    Block.commit();
    return;
  }
  // The new grid may be computed from the old block.
  amendConfig([&](StringRef Name, Snippet &Lines) {
    for (const WrittenDim3 *Side : {&Grid, &Block})
      if (Side->isChanged())
        Lines.line(Name + "." + Side->Member + " = " + Side->wholeText() + ";");
  });
}

void ConfigEditor::exchangeGridAndBlock() {
  if (L.Site.Config) {
    F.include(L.Site.Call->getBeginLoc(), "utility", L.Unit);
    return amendConfig([](StringRef Name, Snippet &Lines) {
      Lines.line("std::swap(" + Name + ".gridDim, " + Name + ".blockDim);");
    });
  }
  const std::string OldGrid = text(*L.Site.Grid);
  replace(*L.Site.Grid, text(*L.Site.Block));
  replace(*L.Site.Block, OldGrid);
}

void ConfigEditor::appendArguments(ArrayRef<std::string> Arguments) {
  const CallExpr &Call = *L.Site.Call;
  const auto Differs = [&](const LaunchSite *Site) {
    return llvm::any_of(Site->Call->arguments(),
                        llvm::IsaPred<CXXDefaultArgExpr>) ||
           !Site->Call->getNumArgs() != !Call.getNumArgs();
  };
  const std::optional<CharSourceRange> End = rangeOf(Call.getRParenLoc());
  if (L.Site.How != LaunchSite::Form::Chevrons || !End ||
      llvm::any_of(L.sites(), Differs))
    return F.refuse(Call.getBeginLoc(),
                    "this launch cannot be given another argument");
  F.insertAt(End->getBegin(),
             (Call.getNumArgs() ? ", " : "") + llvm::join(Arguments, ", "));
}

void ConfigEditor::nestIn(const Twine &Head) {
  const CallExpr &Call = *L.Site.Call;
  const ParentMap &Parents = L.Unit.get<UserCode>().parents(*L.Site.In);
  const SourceLocation Begin = Call.getBeginLoc();
  if (!isStatement(Call, Parents) ||
      !F.source().fileRange(Call.getSourceRange()) || !isOwnStatement(L))
    return F.refuse(Begin, "the launch is not a statement of its own");
  const std::string Indent = F.source().indentAt(Begin).str();
  const std::string Break = F.source().startsLine(Begin)
                                ? "\n" + Indent + F.source().indentUnit(Begin)
                                : " ";
  // A new `if` must not take over an `else`.
  if (isa<CompoundStmt>(Parents.getParent(enclosingStatement(Call, Parents))))
    return F.insertBefore(Begin, Head + Break);
  F.insertBefore(Begin, "{ " + Head + " ");
  F.insertAfter(F.source().withSemicolon(Call).getEnd(), " }");
}

} // namespace clang::cutidy::oversized_launch
