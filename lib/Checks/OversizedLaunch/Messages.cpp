//===- Messages.cpp - What is said of a launch that cannot run ------------===//

#include "Messages.h"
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
  if (!Size.Site && Size.Name == SizeKey)
    return "the size of the container";
  if (!Size.Site && !Size.Name.empty())
    return ("'" + Size.Name + "'").str();
  const std::optional<StringRef> Text =
      Size.Site ? SourceText(Context).text(Size.Site->getSourceRange())
                : std::nullopt;
  return Text && !Text->contains('\n') ? ("'" + *Text + "'").str() : "it";
}

static std::string describeLimit(const Violation &V) {
  const std::string Limit = std::to_string(V.Limit);
  switch (V.What) {
  case Kind::Registers:
    return "the " + Limit + " that fit with " + std::to_string(V.Detail) +
           " registers each";
  case Kind::Residency:
    return Limit + ", which is more than any GPU keeps resident";
  case Kind::Cluster:
    return (V.Limit == MaxPortableCluster ? "the portable size of "
                                          : "the limit of ") +
           Limit;
  default:
    return (V.What == Kind::BlockThreads && V.Limit < MaxThreadsPerBlock
                ? "the kernel's launch bounds of "
                : "the limit of ") +
           Limit;
  }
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

static std::string describeShared(const Violation &V) {
  const std::string Asked =
      amount(V.When.range(V.Value)) + " bytes of dynamic" +
      (V.StaticSharedBytes
           ? " and " + std::to_string(V.StaticSharedBytes) + " of static"
           : "") +
      " shared memory are more than the ";
  if (V.What == Kind::SharedWithoutOptIn)
    return Asked + "48 KiB that a kernel gets without asking";
  return Asked + std::to_string((V.Limit + V.StaticSharedBytes) / 1024) +
         " KiB that a block can have" +
         (V.Detail ? " on sm_" + std::to_string(V.Detail) : "");
}

static std::string describeSubject(const Violation &V) {
  return V.isOfSharedMemory() ? "the dynamic shared memory"
         : V.What == Kind::Residency
             ? "the number of blocks in a cooperative launch"
         : V.What == Kind::Cluster ? "the number of blocks in a cluster"
         : V.What == Kind::BlockThreads
             ? "the number of threads in a block"
             : (V.isOfBlock() ? "block." : "grid.") + axisName(V.Along).str();
}

static std::string describeGrowth(const Violation &V,
                                  const ASTContext &Context) {
  return describeSubject(V) + " passes " + describeLimit(V) + " once " +
         describeSize(*V.Grows->Size, Context) + " reaches " +
         number(V.Grows->FailsFrom);
}

static std::string describe(const Violation &V, const ASTContext &Context) {
  if (V.Grows && V.What == Kind::EmptyGrid && V.Grows->FailsFrom)
    return "launch fails on some inputs: " + describeSubject(V) +
           " is zero when " + describeSize(*V.Grows->Size, Context) + " is " +
           number(V.Grows->FailsFrom);
  if (V.Grows && V.What == Kind::EmptyGrid)
    return "launch fails on an empty input: " + describeSubject(V) +
           " is zero when " + describeSize(*V.Grows->Size, Context) + " is";
  if (V.Grows) {
    std::string Text =
        "launch fails on large inputs: " + describeGrowth(V, Context);
    for (const Violation &Other : V.Others)
      Text += "; " + describeGrowth(Other, Context);
    return Text;
  }
  const std::string Size = describeSubject(V),
                    Amount = amount(V.When.range(V.Value));
  switch (V.What) {
  case Kind::SharedWithoutOptIn:
  case Kind::SharedMemory:
    return "launch fails: " + describeShared(V);
  case Kind::EmptyBlock:
  case Kind::EmptyGrid:
    return "launch fails: " + Size + " is zero";
  case Kind::BlockThreads:
  case Kind::Registers:
    return "launch fails: " + describeBlock(V) + " is over " + describeLimit(V);
  case Kind::Residency:
    return "launch fails: cooperative grid of " + Amount + " blocks is over " +
           describeLimit(V);
  case Kind::Cluster:
    return "launch fails: cluster of " + Amount + " blocks is over " +
           describeLimit(V);
  default:
    return "launch fails: " + Size + " of " + Amount + " is over " +
           describeLimit(V);
  }
}

/// Each kind of violation has a place of its own, so that none hides another.
static SourceLocation placeOf(const Violation &V) {
  const LaunchSite &Site = *V.Instance->Site;
  if (const CallExpr *Call = V.Instance->Via   ? V.Instance->Via
                             : Site.IsReadOnly ? Site.Call
                                               : nullptr)
    return V.isOfSharedMemory() ? Call->getRParenLoc()
           : V.isOfBlock()      ? Call->getArg(0)->getBeginLoc()
                                : Call->getBeginLoc();
  if (Site.Config)
    return V.isOfSharedMemory() ? Site.KernelOperand->getBeginLoc()
           : V.isOfBlock()      ? Site.Config->getBeginLoc()
                                : Site.Call->getBeginLoc();
  return (V.isOfSharedMemory() && Site.SharedBytes ? Site.SharedBytes
          : V.isOfBlock()                          ? Site.Block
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
  Finding &F = Unit.report(placeOf(V), describe(V, Unit.getASTContext()));
  if (V.Instance->Via)
    F.note(V.Instance->Site->Call->getBeginLoc(), "the library launches here");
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
