//===- Messages.cpp - What is said of a launch that cannot run ------------===//

#include "Messages.h"
#include "cutidy/Analysis/BuildFlags.h"
#include "cutidy/Analysis/Kernel/KernelBody.h"
#include "cutidy/Syntax/Names.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::cutidy::oversized_launch {

using Kind = Violation::Kind;

static std::string number(double Value) {
  return llvm::formatv("{0:F0}", Value);
}

static std::string amount(Interval Range) {
  return (Range.isExact() ? "" : "at least ") + number(Range.Min);
}

/// Such as "'threads.x'".
static std::string quoted(const Term &Named) {
  return ("'" + Named.Decl->getName() + (Named.Name.empty() ? "" : ".") +
          Named.Name + "'")
      .str();
}

static bool hasName(const Term &T) {
  return T.What == Term::Kind::Named && T.Decl && T.Decl->getIdentifier();
}

static std::string describeSize(const Term &Size, const ASTContext &Context) {
  if (hasName(Size))
    return quoted(Size);
  if (Size.Name.ends_with(")"))
    return "the size of the container";
  if (!Size.Name.empty())
    return ("'" + Size.Name + "'").str();
  const std::optional<StringRef> Text =
      Size.Site ? SourceText(Context).text(Size.Site->getSourceRange())
                : std::nullopt;
  return Text && !Text->contains('\n') ? ("'" + *Text + "'").str() : "it";
}

static std::string describeLimit(const Violation &V) {
  const bool IsBounded =
      V.What == Kind::BlockThreads && V.Limit < MaxThreadsPerBlock;
  return (IsBounded ? "the kernel's launch bounds of " : "the limit of ") +
         std::to_string(V.Limit);
}

static std::string describeBlock(const Violation &V) {
  SmallVector<std::string, 3> Sizes;
  for (const Term *Size : V.Instance->Block)
    Sizes.push_back(number(V.When.range(Size).Min));
  while (Sizes.size() > 1 && Sizes.back() == "1")
    Sizes.pop_back();
  const Interval Threads = V.When.range(V.Value);
  return "block of " +
         (Sizes.size() > 1 && Threads.isExact()
              ? llvm::join(Sizes, " x ") + " = "
              : "") +
         amount(Threads) + " threads";
}

static std::string describeShared(const Violation &V, Analyses &Unit) {
  const std::string Asked =
      amount(V.When.range(V.Value)) + " bytes of dynamic" +
      (V.StaticSharedBytes
           ? " and " + std::to_string(V.StaticSharedBytes) + " of static"
           : "") +
      " shared memory are more than the ";
  if (V.What == Kind::SharedWithoutOptIn)
    return Asked + "48 KiB that a kernel gets without asking";
  const ArrayRef<unsigned> Targets = Unit.get<BuildFlags>().architectures();
  const SharedMemoryLimit Most = *sharedMemoryLimit(Targets);
  return Asked + std::to_string(Most.BytesPerBlock / 1024) +
         " KiB that a block can have" +
         (Targets.empty() ? "" : " on sm_" + std::to_string(Most.Architecture));
}

static std::string describeSubject(const Violation &V) {
  return V.isOfSharedMemory() ? "the dynamic shared memory"
         : V.What == Kind::BlockThreads
             ? "the number of threads in a block"
             : (V.isOfBlock() ? "block." : "grid.") + axisName(V.Along).str();
}

static std::string describe(const Violation &V, Analyses &Unit) {
  if (V.isOfSharedMemory())
    return "launch fails: " + describeShared(V, Unit);
  const std::string Size = describeSubject(V);
  if (V.Grows)
    return "launch fails on large inputs: " + Size + " passes " +
           describeLimit(V) + " once " +
           describeSize(*V.Grows->Size, Unit.getASTContext()) + " reaches " +
           number(V.Grows->FailsFrom);
  if (V.What == Kind::EmptyBlock || V.What == Kind::EmptyGrid)
    return "launch fails: " + Size + " is zero";
  return "launch fails: " +
         (V.What == Kind::BlockThreads
              ? describeBlock(V)
              : Size + " of " + amount(V.When.range(V.Value))) +
         " is over " + describeLimit(V);
}

/// Each kind of violation has a place of its own, so that none hides another.
static SourceLocation placeOf(const Violation &V) {
  const LaunchSite &Site = *V.Instance->Site;
  if (Site.Config)
    return V.isOfSharedMemory() ? Site.KernelOperand->getBeginLoc()
           : V.isOfBlock()      ? Site.Config->getBeginLoc()
                                : Site.Call->getBeginLoc();
  return (V.isOfSharedMemory() ? Site.SharedBytes
          : V.isOfBlock()      ? Site.Block
                               : Site.Grid)
      ->getBeginLoc();
}

/// Notes the macro that \p T is all of the expansion of.
static std::optional<Finding::Note> noteMacro(const Term &T,
                                              const ASTContext &Context) {
  const SourceManager &SM = Context.getSourceManager();
  SourceLocation Loc = T.Site ? T.Site->getBeginLoc() : SourceLocation();
  while (SM.isMacroArgExpansion(Loc))
    Loc = SM.getImmediateSpellingLoc(Loc);
  if (!Loc.isMacroID() || T.What != Term::Kind::Number ||
      !isa<IntegerLiteral>(T.Site) || T.Value <= 1 ||
      SM.isInSystemHeader(SM.getSpellingLoc(Loc)))
    return std::nullopt;
  return Finding::Note{
      SM.getSpellingLoc(Loc),
      (number(T.Value) + " comes from macro '" +
       Lexer::getImmediateMacroName(Loc, SM, Context.getLangOpts()) + "'")
          .str()};
}

static std::optional<Finding::Note> noteName(const Term &T,
                                             const Violation &V) {
  const Interval Range = V.When.range(&T);
  const bool IsDefault = T.Site && isa<CXXDefaultArgExpr>(T.Site);
  const SourceLocation Loc =
      T.Site && !IsDefault ? T.Site->getBeginLoc() : T.Decl->getLocation();
  if (Loc.isInvalid() || !isUserCode(*T.Decl) ||
      (Range.is(1) && !T.Name.empty()))
    return std::nullopt;
  if (V.Grows && &T == V.Grows->Size)
    return Finding::Note{Loc, quoted(T) + " has no upper bound"};
  if (!Range.isExact() && Range.Min <= 1)
    return V.Grows && T.Site ? std::optional(Finding::Note{
                                   Loc, quoted(T) + " is computed here"})
                             : std::nullopt;
  const bool IsArgument =
      isa<ParmVarDecl>(T.Decl) && T.Site && !IsDefault &&
      !T.Decl->getASTContext().getSourceManager().isPointWithin(
          Loc, cast<Decl>(T.Decl->getDeclContext())->getBeginLoc(),
          cast<Decl>(T.Decl->getDeclContext())->getEndLoc());
  return Finding::Note{Loc, quoted(T) + " is " + amount(Range) +
                                (IsArgument ? " in this call" : " here")};
}

static void noteOrigins(Finding &F, const Violation &V,
                        const ASTContext &Context) {
  static constexpr unsigned MaxNotes = 8;
  llvm::StringSet<> Said;
  V.When.forEachLiveTerm(V.Value, [&](const Term &T) {
    const std::optional<Finding::Note> Note =
        hasName(T) ? noteName(T, V) : noteMacro(T, Context);
    if (Note && Said.size() < MaxNotes && Said.insert(Note->Message).second)
      F.note(Note->Loc, Note->Message);
  });
}

Finding &report(const Violation &V, CheckedUnit &Unit) {
  Finding &F = Unit.report(placeOf(V), describe(V, Unit));
  noteOrigins(F, V, Unit.getASTContext());
  if (V.What == Kind::BlockThreads && V.Limit < MaxThreadsPerBlock)
    F.note(launchBoundsOf(*V.Instance->Kernel)->getBeginLoc(),
           quotedName(*V.Instance->Kernel) + " takes at most " +
               Twine(V.Limit) + " threads");
  if (V.SmallOptIn)
    F.note(V.SmallOptIn->Call->getBeginLoc(),
           "this asks for only " +
               number(V.When.range(V.SmallOptIn->Bytes).Max) + " bytes");
  return F;
}

Finding &reportPossible(const Violation &V, CheckedUnit &Unit) {
  return Unit.report(placeOf(V), "launch fails for a call in another file: " +
                                     describeSubject(V) + " is over " +
                                     describeLimit(V));
}

} // namespace clang::cutidy::oversized_launch
