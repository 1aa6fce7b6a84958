//===- AsLambda.cpp - Replaces an algorithm's name by a lambda ------------===//

#include "Rewrite.h"
#include "cutidy/Analysis/DeviceCode.h"
#include "cutidy/Edit/Annotations.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cutidy::loops {
namespace {

class LambdaRewriter {
public:
  LambdaRewriter(Fix &F, const AlgorithmCall &Call, Generality Level,
                 Analyses &Unit)
      : F(F), Call(Call), Unit(Unit), Types(Call, Level),
        Names(Unit.getPreprocessor()),
        Library(libraryAt(Call.Callee->getBeginLoc(), Unit)),
        Request(Types.startRequest()),
        InMacroBody(!F.source().fileRange(Call.Callee->getSourceRange())) {}

  std::string rewrite();

private:
  void reserveNames();
  void addInputs();
  void editArguments();
  std::string render(SourceLocation At);

  Fix &F;
  const AlgorithmCall &Call;
  Analyses &Unit;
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
    if (std::optional<Term> Functor = Types.writtenOut(O, true)) {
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

std::string LambdaRewriter::render(SourceLocation At) {
  Request.Results = Call.resultParts();
  const Loop Written = writeLoop(Request, Names, Library);
  Snippet Code;
  Code.open("[](" + llvm::join(Parameters, ", ") + ")").append(Written.Code);
  if (!Written.Results.empty())
    Code.line("return " + resultOf(Call, Written.Results).Text + ";");
  std::string Text = Code.close().render(F.source(), At);
  Library.forgetUnusedIn(Text);

  // `a[[]` would start an attribute, and a macro would split at a comma that
  // only braces enclose.
  const SourceManager &SM = F.source().getSourceManager();
  const auto [File, Offset] = SM.getDecomposedLoc(At);
  if (SM.getBufferData(File).take_front(Offset).rtrim().ends_with("[") ||
      (Call.Callee->getBeginLoc().isMacroID() &&
       (Written.Results.size() > 1 || !isWrittenOut(F.source(), *Call.Call))))
    Text = "(" + Text + ")";
  return InMacroBody ? llvm::join(llvm::split(Text, '\n'), " \\\n") : Text;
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
  const std::string Lambda = render(Name->getBegin());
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

} // namespace clang::cutidy::loops
