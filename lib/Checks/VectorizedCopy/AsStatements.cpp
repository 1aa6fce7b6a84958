//===- AsStatements.cpp - Replaces a call by a plain loop -----------------===//

#include "Invariance.h"
#include "Rewrite.h"
#include "cutidy/Edit/Annotations.h"
#include "cutidy/Edit/Statements.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cutidy::vectorized_copy {
namespace {

class StatementRewriter {
public:
  StatementRewriter(Fix &F, const AlgorithmCall &Call, const Placement &Place,
                    Generality Level, FreshNames &Names, Analyses &Unit)
      : F(F), Call(Call), Place(Place), Names(Names), Unit(Unit),
        Parents(Unit.get<UserCode>().parents(*Call.In)),
        Fixed(Call, Unit.get<UserCode>()), Types(Call, Level),
        Library(libraryAt(Call.Call->getBeginLoc(), Unit)),
        Request(Types.startRequest()) {}

  void rewrite();

private:
  Term termFor(const Expr &E);
  Input::Use useOf(const Expr &E, const Term &Text) const;
  bool isReusableFunctor(const Operand &O) const;
  const Expr *wholeContainer() const;
  std::optional<Term> extentOf(const Expr &Array);
  Input rangeInput(const Operand &O);
  Input argumentInput(const Operand &O);
  void addInputs();
  void addLength();
  void chooseResults();
  void adoptVariable(const VarDecl &Variable);
  void keepComments();
  void place(const Loop &Written);

  Fix &F;
  const AlgorithmCall &Call;
  const Placement &Place;
  FreshNames &Names;
  Analyses &Unit;
  const ParentMap &Parents;
  Invariance Fixed;
  Operands Types;
  Libcudacxx Library;
  LoopRequest Request;
  /// The range that the last `first` came from.
  Term Range;
  Snippet Code;
};

} // namespace

/// The text of \p E, with libcu++'s helpers for the standard library's.
Term StatementRewriter::termFor(const Expr &E) {
  const SourceText &Source = F.source();
  const SourceManager &SM = Source.getSourceManager();
  Term Result{F.text(E.getSourceRange())};
  if (F.isRefused())
    return Result;
  const SourceLocation Begin = Source.fileRange(E.getSourceRange())->getBegin();
  SmallVector<HelperUse> Uses = findHelperUses(E, Unit);
  llvm::sort(Uses, [&](const HelperUse &A, const HelperUse &B) {
    return SM.isBeforeInTranslationUnit(B.Name.getBegin(), A.Name.getBegin());
  });
  for (const HelperUse &Use : Uses) {
    const std::string Twin = Library.name(Use.What->Twin, Use.What->Header);
    const std::optional<CharSourceRange> Name = Source.fileRange(Use.Name);
    if (!Name || SM.isBeforeInTranslationUnit(Name->getBegin(), Begin)) {
      F.replace(Use.Name, Twin);
      deviceLibrary(F, Use.Name.getBegin(), Use.What->Header, Unit);
      continue;
    }
    Result.Text.replace(SM.getFileOffset(Name->getBegin()) -
                            SM.getFileOffset(Begin),
                        Source.text(*Name).size(), Twin);
  }
  Result.Fits = Binding::Argument;
  for (Binding Place :
       {Binding::Comparison, Binding::Sum, Binding::Prefix, Binding::Postfix})
    if (parenthesize(Result.Text, E, Place) == Result.Text)
      Result.Fits = Place;
  return Result;
}

Input::Use StatementRewriter::useOf(const Expr &E, const Term &Text) const {
  return Fixed.hasFixedValue(E) && !StringRef(Text.Text).contains('\n')
             ? Input::Use::Freely
             : Input::Use::Once;
}

/// An algorithm works on a copy of its functor. Without state that a call can
/// change, the user's variable does as well.
bool StatementRewriter::isReusableFunctor(const Operand &O) const {
  const CXXRecordDecl *Record = O.Type->getAsCXXRecordDecl();
  const auto *Name = dyn_cast<DeclRefExpr>(spelled(*O.Arg));
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (!Variable || !Variable->hasLocalStorage() || !Types.isKnown(O.Type) ||
      Record->hasMutableFields() || !Record->hasTrivialCopyConstructor() ||
      Variable->getType()->isReferenceType())
    return false;
  const auto Calls = methodsNamed(
      *Record,
      Record->getASTContext().DeclarationNames.getCXXOperatorName(OO_Call));
  return llvm::all_of(Calls, [](const FunctionDecl *Operator) {
    return cast<CXXMethodDecl>(Operator)->isConst();
  });
}

/// What the call's first range is all of, if that has a fixed address.
const Expr *StatementRewriter::wholeContainer() const {
  const Operand *First = Call.operand("first");
  const Operand *Last = Call.operand("last");
  if (!Last)
    return nullptr;
  const Expr *Container = First->Arg;
  if (!First->IsRange) {
    const std::optional<ContainerQuery> Begin = matchArrayQuery(*First->Arg);
    const std::optional<ContainerQuery> End = matchArrayQuery(*Last->Arg);
    if (!Begin || !End || Begin->Name != "begin" || End->Name != "end" ||
        F.source().text(Begin->Container->getSourceRange()) !=
            F.source().text(End->Container->getSourceRange()))
      return nullptr;
    Container = Begin->Container;
  }
  return Fixed.hasFixedAddress(*Container) &&
                 Types.isKnown(Container->getType())
             ? Container
             : nullptr;
}

/// The bound in the declaration of \p Array, if that is one plain word which
/// means the same at the call.
std::optional<Term> StatementRewriter::extentOf(const Expr &Array) {
  const auto *Name = dyn_cast<DeclRefExpr>(spelled(Array));
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (!Variable || Variable->getParentFunctionOrMethod() != Call.In)
    return std::nullopt;
  const auto Type = Variable->getTypeSourceInfo()
                        ->getTypeLoc()
                        .getUnqualifiedLoc()
                        .getAs<ArrayTypeLoc>();
  const Expr *Size = Type ? Type.getSizeExpr() : nullptr;
  const std::optional<StringRef> Text =
      Size ? F.source().text(Size->getSourceRange()) : std::nullopt;
  if (!Text || !isa<IntegerLiteral, DeclRefExpr, SubstNonTypeTemplateParmExpr>(
                   Size->IgnoreImplicit()))
    return std::nullopt;
  const bool MayBeHidden = llvm::any_of(Call.In->decls(), [&](const Decl *D) {
    const auto *Named = dyn_cast<NamedDecl>(D);
    return Named && Named->getNameAsString() == *Text &&
           F.source().getSourceManager().isBeforeInTranslationUnit(
               Variable->getLocation(), D->getLocation());
  });
  if (MayBeHidden)
    return std::nullopt;
  return Term{Text->str()};
}

Input StatementRewriter::rangeInput(const Operand &O) {
  if (!O.isEnd()) {
    Range = termFor(*O.Arg);
    if (!Fixed.hasFixedAddress(*O.Arg) ||
        StringRef(Range.Text).contains('\n')) {
      const std::string Name = Names.take({"range"});
      Code.line("auto &&" + Name + " = " + Range.Text + ";");
      Range = {Name};
    }
  }
  Input In = Types.boundOf(O, Range, Library);
  if (isArray(O.Arg->getType()) && Types.isKnown(O.Arg->getType())) {
    In.How = Input::Use::Freely;
    In.Array = Range.at(Binding::Postfix);
  }
  return In;
}

Input StatementRewriter::argumentInput(const Operand &O) {
  const std::optional<ContainerQuery> Query = matchArrayQuery(*O.Arg);
  const bool DecaysTo = Query && Query->Name == "begin" &&
                        Query->Container->getType()->isArrayType() &&
                        Types.isKnown(Query->Container->getType());
  Term Text = termFor(DecaysTo ? *Query->Container : *O.Arg);
  Input::Use How = useOf(*O.Arg, Text);
  if (O.isCallable() && O.Type->isRecordType())
    How = isReusableFunctor(O) ? Input::Use::Freely : Input::Use::Once;
  Input In = Types.inputFor(O, std::move(Text), How);
  if (Query && How == Input::Use::Freely &&
      (Query->Name == "begin" || Query->Name == "data"))
    In.Array = termFor(*Query->Container).at(Binding::Postfix);
  return In;
}

void StatementRewriter::addInputs() {
  for (const Operand &O : Call.Operands) {
    if (std::optional<Term> Functor = Types.writtenOut(O, Place.UsesResult))
      Request.Inputs.push_back({O.name(), std::move(*Functor)});
    else if (!O.Arg)
      Request.Inputs.push_back(
          Types.zeroSum(Request.Inputs.front().Value, Library));
    else
      Request.Inputs.push_back(O.IsRange ? rangeInput(O) : argumentInput(O));
  }
}

/// Finds the `n` of `first, first + n`, or the extent of a whole array.
void StatementRewriter::addLength() {
  if (!Call.operand("last") || !Request.Allowed.Pointers)
    return;
  const Expr &First = *Call.operand("first")->Arg;
  Input &Last = Request.Inputs[1];
  if (const Expr *Container = wholeContainer()) {
    Request.Container = termFor(*Container);
    if (const std::optional<Term> Extent = extentOf(*Container)) {
      Last.Value = {Request.Container->Text + " + " + Extent->Text,
                    Binding::Sum};
      Request.IndexType = "int";
      Request.Inputs.push_back({"n", *Extent});
    } else if (isArray(Container->getType()) &&
               Container->getType()->isRecordType()) {
      Request.IndexType = "size_t";
      Request.Inputs.push_back(
          {"n", {Request.Container->at(Binding::Postfix) + ".size()"}});
    }
    return;
  }
  const auto *Sum =
      dyn_cast<BinaryOperator>(spelled(*Call.operand("last")->Arg));
  if (!Sum || Sum->getOpcode() != BO_Add ||
      First.HasSideEffects(Call.In->getASTContext()) ||
      !F.source().text(Sum->getRHS()->getSourceRange()) ||
      F.source().text(Sum->getLHS()->getSourceRange()) !=
          F.source().text(First.getSourceRange()))
    return;
  const Expr &Count = *Sum->getRHS();
  const Term Text = termFor(Count);
  Request.IndexType = Types.indexTypeFor(Count);
  Request.Inputs.insert(&Last + 1, {"n", Text, useOf(Count, Text)});
}

void StatementRewriter::chooseResults() {
  if (!Place.UsesResult)
    return;
  Request.Results = Call.resultParts();
  if (const auto *Member = dyn_cast<MemberExpr>(Place.Replaced))
    Request.Results = {Request.Results[cast<FieldDecl>(Member->getMemberDecl())
                                           ->getFieldIndex()]};
  else if (isa<UnaryOperator>(Place.Replaced))
    Request.Row = readingVariantOf(*Call.Row);
  if (Place.Initialises && Request.Results.size() == 1)
    adoptVariable(*Place.Initialises);
}

/// Lets the loop work in \p Variable, if that can hold every value on the way.
void StatementRewriter::adoptVariable(const VarDecl &Variable) {
  const QualType Type = Variable.getType();
  const QualType Result = Place.Replaced->getType();
  const SourceLocation Begin = Place.Statement->getBeginLoc();
  if (Type.hasQualifiers() || Type->isReferenceType() || Variable.hasAttrs() ||
      isa<DecompositionDecl>(Variable) || Begin.isMacroID() ||
      Variable.getLocation().isMacroID())
    return;
  if (!Type->getContainedAutoType()) {
    // A count that wraps ends where converting it would.
    const bool Counts = Request.Results.front() == "$count" &&
                        Type->isBuiltinType() && Type->isIntegerType() &&
                        !Type->isBooleanType();
    if (!Types.isKnown(Type) ||
        Variable.getTypeSourceInfo()->getTypeLoc().getEndLoc() >
            Variable.getLocation() ||
        (!Counts && !ASTContext::hasSameUnqualifiedType(Type, Result)) ||
        (!Counts && !Type->isPointerType() && !Type->isBooleanType() &&
         Call.In->isTemplateInstantiation()))
      return;
    Request.ResultType = F.source().text(
        CharSourceRange::getCharRange(Begin, Variable.getLocation()));
  }
  Request.ResultName = Variable.getName();
}

/// Moves the comments between the arguments in front of the loop.
void StatementRewriter::keepComments() {
  const SourceText &Source = F.source();
  const std::optional<CharSourceRange> Whole =
      Source.fileRange(Place.Initialises ? Place.Statement->getSourceRange()
                                         : Place.Replaced->getSourceRange());
  if (!Whole || Source.hasDirective(*Whole))
    return F.refuse(Call.Call->getBeginLoc(), "the call is not in one piece");
  for (const CharSourceRange Comment : Source.commentsIn(*Whole))
    if (llvm::none_of(Call.Written, [&](const Expr *Arg) {
          const SourceManager &SM = Source.getSourceManager();
          return SM.isPointWithin(Comment.getBegin(), Arg->getBeginLoc(),
                                  Arg->getEndLoc());
        }))
      Code.line(Source.text(Comment));
}

void StatementRewriter::place(const Loop &Written) {
  const SourceText &Source = F.source();
  const Stmt &Statement = *Place.Statement;
  const bool Declares = Written.Declares || !Code.empty();
  Code.append(Written.Code);
  if (Place.UsesResult && !Written.DeclaresResult) {
    const auto Whole = Source.fileRange(Source.withSemicolon(Statement));
    const auto Part = Source.fileRange(Place.Replaced->getSourceRange());
    if (!Whole || !Part)
      return F.refuse(Statement.getBeginLoc(), "the statement is in a macro");
    const auto Head =
        CharSourceRange::getCharRange(Whole->getBegin(), Part->getEnd());
    const auto Tail =
        CharSourceRange::getCharRange(Part->getEnd(), Whole->getEnd());
    if (Source.hasDirective(Head))
      return F.refuse(Statement.getBeginLoc(), "it spans a directive");
    std::string Start =
        Source.text(Head).drop_back(Source.text(*Part).size()).str();
    if (!Start.empty() && isAsciiIdentifierContinue(Start.back()))
      Start += ' ';
    Start += resultOf(Call, Written.Results).at(Binding::Postfix);
    if (isa<IfStmt, SwitchStmt>(Statement)) {
      insertBeforeStatement(F, Statement, Parents, Code);
      return F.replace(Head, Start);
    }
    Code.line(Start + Source.text(Tail));
  }
  if (Place.NeedsBlock && Declares)
    Code = Snippet().open().append(Code).close();
  replaceStatement(F, Statement, Parents, Code);
}

void StatementRewriter::rewrite() {
  keepComments();
  addInputs();
  addLength();
  chooseResults();
  if (F.isRefused())
    return;
  const Loop Written = writeLoop(Request, Names, Library);
  place(Written);
  Library.forgetUnusedIn(Code.render(F.source(), Call.Call->getBeginLoc()));
  respellRelatedHelpers(F, Call, Library, Unit);
  includeHeaders(F, Call.Call->getBeginLoc(), Library, Unit);
}

void rewriteAsStatements(Fix &F, const AlgorithmCall &Call,
                         const Placement &Place, Generality Level,
                         FreshNames &Names, Analyses &Unit) {
  StatementRewriter(F, Call, Place, Level, Names, Unit).rewrite();
}

} // namespace clang::cutidy::vectorized_copy
