//===- AsLambda.cpp - Replaces an algorithm's name by a lambda ------------===//
//
// Where nvcc cannot take a lambda, the same loop becomes a function template.
// Its name then determines its text, so that all such calls can share it.
//
//===----------------------------------------------------------------------===//

#include "Rewrite.h"
#include "cutidy/Analysis/Device/DeviceCode.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Edit/Annotations.h"
#include "cutidy/Edit/Sides.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cutidy::vectorized_copy {
namespace {

class LambdaRewriter {
public:
  LambdaRewriter(Fix &F, const AlgorithmCall &Call, Generality Level,
                 Analyses &Unit)
      : F(F), Call(Call), Unit(Unit),
        AsFunction(!Call.resultParts().empty() &&
                   hidesLambdaResult(Call.Call->getBeginLoc(), *Call.In)),
        Types(Call, AsFunction ? Generality::AnyTypes : Level),
        Names(Unit.getPreprocessor()),
        Library(libraryAt(Call.Callee->getBeginLoc(), Unit)),
        Request(Types.startRequest()),
        InMacroBody(!F.source().fileRange(Call.Callee->getSourceRange())) {}

  std::string rewrite();

private:
  void reserveNames();
  void addInputs();
  void editArguments();
  Snippet withLoop(const Twine &Head);
  std::string render(SourceLocation At);
  std::string functionName() const;
  std::string provideFunction(SourceLocation At);

  Fix &F;
  const AlgorithmCall &Call;
  Analyses &Unit;
  bool AsFunction;
  Operands Types;
  FreshNames Names;
  Libcudacxx Library;
  LoopRequest Request;
  bool InMacroBody;
  SmallVector<std::string> Parameters;
  SmallVector<const Expr *> Passed;
};

} // namespace

/// The lambda captures nothing, so it may hide the function's variables. It
/// must only avoid the functions that it calls, and a macro's parameters.
void LambdaRewriter::reserveNames() {
  if (AsFunction)
    return;
  for (const Operand &O : Call.Operands)
    if (const std::optional<Term> Functor = Types.writtenOut(O, true))
      Names.reserve(Functor->Text);
  if (!InMacroBody)
    return;
  Preprocessor &PP = Unit.getPreprocessor();
  SourceLocation Loc = Call.Callee->getBeginLoc();
  while (PP.getSourceManager().isMacroArgExpansion(Loc))
    Loc = PP.getSourceManager().getImmediateSpellingLoc(Loc);
  const MacroInfo *Macro =
      PP.getMacroDefinitionAtLoc(
            PP.getIdentifierInfo(PP.getImmediateMacroName(Loc)),
            PP.getSourceManager().getExpansionLoc(Loc))
          .getMacroInfo();
  if (!Macro)
    return F.refuse(Loc, "the definition of this macro is not in view");
  for (const IdentifierInfo *Parameter : Macro->params()) {
    Names.reserve(Parameter->getName());
    if (Call.IsRanges && Call.operand("first")->IsRange &&
        (Parameter->isStr("begin") || Parameter->isStr("end")))
      F.refuse(Loc, "the loop needs the name '" + Parameter->getName() +
                        "'; rename that parameter of the macro");
  }
}

void LambdaRewriter::addInputs() {
  Term Range;
  for (const Operand &O : Call.Operands) {
    if (std::optional<Term> Functor = Types.writtenOut(O, true);
        Functor && !(AsFunction && O.Arg)) {
      Request.Inputs.push_back({O.name(), std::move(*Functor)});
      continue;
    }
    if (!O.Arg) {
      Request.Inputs.push_back(
          Types.zeroSum(Request.Inputs.front().Value, Library));
      continue;
    }
    Passed.push_back(O.Arg);
    if (!O.IsRange) {
      const Input &In = Request.Inputs.emplace_back(
          Types.inputFor(O, {Names.take({O.name()})}, Input::Use::AsVariable));
      Parameters.push_back(In.Type + In.Value.Text);
      continue;
    }
    if (!O.isEnd()) {
      Range = {Names.take({"range"})};
      Parameters.push_back("auto &&" + Range.Text);
    }
    if (O.name() == "first")
      Request.Container = Range;
    Request.Inputs.push_back(Types.boundOf(O, Range, Library));
  }
}

Snippet LambdaRewriter::withLoop(const Twine &Head) {
  Request.Results = Call.resultParts();
  const Loop Written = writeLoop(Request, Names, Library);
  Snippet Code;
  Code.open(Head).append(Written.Code);
  if (!Written.Results.empty())
    Code.line("return " + resultOf(Call, Written.Results).Text + ";");
  return Code.close();
}

std::string LambdaRewriter::render(SourceLocation At) {
  std::string Text = withLoop("[](" + llvm::join(Parameters, ", ") + ")")
                         .render(F.source(), At);
  Library.forgetUnusedIn(Text);

  // `a[[]` would start an attribute, and a macro would split at a comma that
  // only braces enclose.
  const SourceManager &SM = F.source().getSourceManager();
  const auto [File, Offset] = SM.getDecomposedLoc(At);
  if (SM.getBufferData(File).take_front(Offset).rtrim().ends_with("[") ||
      (Call.Callee->getBeginLoc().isMacroID() &&
       (Request.Results.size() > 1 || !isWrittenOut(F.source(), *Call.Call))))
    Text = "(" + Text + ")";
  return InMacroBody ? llvm::join(llvm::split(Text, '\n'), " \\\n") : Text;
}

/// As `accumulate_loop_op`, after the operands that tell the overloads apart.
std::string LambdaRewriter::functionName() const {
  std::string Name = Call.Row->Name.str() + "_loop";
  for (const Operand &O : Call.Operands)
    if (O.Arg && (O.name().ends_with("2") || !O.Param->Default.empty()))
      Name += "_" + O.name().str();
  return Name;
}

std::string LambdaRewriter::provideFunction(SourceLocation At) {
  ASTContext &Context = Unit.getASTContext();
  const TranslationUnitDecl &Global = *Context.getTranslationUnitDecl();
  std::string Name = functionName();
  const auto Known = Global.lookup(&Context.Idents.get(Name));
  const FunctionDecl *Earlier =
      Known.isSingleResult() ? Known.front()->getAsFunction() : nullptr;
  const Operand *Sum = Call.operand("sum");
  if (Call.IsRanges || (Sum && !Sum->Arg) ||
      (!Known.empty() && !(Earlier && Earlier->isTemplated() &&
                           Earlier->getNumParams() == Passed.size())))
    F.refuse(At, "nvcc mishandles a lambda in the initialisers of a device "
                 "constructor; move the call into the body");
  if (F.isRefused() || (Earlier && isAlwaysVisible(*Known.front(), At, Unit)))
    return Name;

  const auto TypeOf = [](StringRef Parameter) {
    return llvm::toUpper(Parameter.front()) + Parameter.drop_front().str();
  };
  SmallVector<std::string> TypeNames, Declarations;
  for (const auto [O, In] : llvm::zip_equal(Call.Operands, Request.Inputs))
    if (O.Arg) {
      TypeNames.push_back("class " + TypeOf(O.name()));
      Declarations.push_back(TypeOf(O.name()) + " " + In.Value.Text);
    }
  // A deduced result would be as hidden from the host compiler as a lambda's.
  std::string Result = Call.Row->State.split(" $").first.str();
  if (Result.empty() || Result == "auto")
    Result = TypeOf(Result.empty() ? Call.resultParts().front().drop_front()
                                   : "first");

  Snippet Code;
  Code.line("template <" + llvm::join(TypeNames, ", ") + ">")
      .append(withLoop("__device__ " + Result + " " + Name + "(" +
                       llvm::join(Declarations, ", ") + ")"));
  Library.forgetUnusedIn(Code.render(F.source(), At));
  declareOnce(F, Name, Code, Global, At, Unit);
  return Name;
}

void LambdaRewriter::editArguments() {
  const bool OnDevice = Unit.get<DeviceCode>().contains(*Call.In);
  for (const Expr *Arg : Call.Written) {
    if (!llvm::is_contained(Passed, Arg)) {
      removeArgument(F, *Call.Call, *Arg);
      continue;
    }
    if (!OnDevice)
      continue;
    for (const HelperUse &Use : findHelperUses(*Arg, Unit)) {
      const auto Name = editableRange(F.source(), Use.Name);
      const SourceLocation At = Name ? Name->getBegin() : Use.Name.getBegin();
      const std::string Twin = deviceLibrary(F, At, Use.What->Header, Unit) +
                               "::" + Use.What->Twin.str();
      // Other users of a macro would notice another type.
      if (Name && (Use.What->KeepsType || InMacroBody))
        F.replace(*Name, Twin);
      else
        F.replace(Use.Name, Twin);
    }
  }
}

std::string LambdaRewriter::rewrite() {
  const SourceLocation Loc = Call.Callee->getBeginLoc();
  const std::optional<CharSourceRange> Name =
      editableRange(F.source(), Call.Callee->getSourceRange());
  if (!Name) {
    F.refuse(Loc, "a macro puts the algorithm's name together; write the loop "
                  "by hand");
    return "";
  }
  if (!Call.In->getASTContext().getLangOpts().CPlusPlus14)
    F.refuse(Loc, "a loop in this place needs C++14; give the call a statement "
                  "of its own");
  reserveNames();
  addInputs();
  const std::string Lambda =
      AsFunction ? provideFunction(Name->getBegin()) : render(Name->getBegin());
  F.replace(*Name, Lambda);
  editArguments();
  respellRelatedHelpers(F, Call, Library, Unit);
  includeHeaders(F, Name->getBegin(), Library, Unit);
  return Lambda;
}

std::string rewriteAsLambda(Fix &F, const AlgorithmCall &Call, Generality Level,
                            Analyses &Unit) {
  return LambdaRewriter(F, Call, Level, Unit).rewrite();
}

} // namespace clang::cutidy::vectorized_copy
