//===- Finding.cpp - One fault, with its notes and fixes ------------------===//

#include "cutidy/Tidy/Finding.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Syntax/Names.h"

namespace clang::cutidy {

/// A longer call path is cut short, so that the notes on a deep chain do not
/// grow with the square of its length.
static constexpr unsigned MaxCallPathNotes = 12;

Finding &Finding::note(SourceLocation Loc, const Twine &Message) {
  Notes.push_back({Loc, Message.str()});
  return *this;
}

Finding &Finding::noteCallPath(const DeviceCode &Device,
                               const FunctionDecl &Function) {
  const FunctionDecl *Callee = &Function;
  for (unsigned Step = 0; Step < MaxCallPathNotes; ++Step) {
    const DeviceCode::Entry From = Device.entryOf(*Callee);
    if (!From.Caller)
      break;
    if (!Device.contains(*From.Caller))
      return note(From.Loc, quotedName(*Callee) +
                                " is called by a kernel that is launched here");
    const bool IsKernel = isKernel(*From.Caller);
    note(From.Loc, quotedName(*Callee) + " is reached from " +
                       (IsKernel ? "kernel " : "") + quotedName(*From.Caller));
    Callee = From.Caller;
  }
  return *this;
}

Finding &Finding::offer(Fix F) {
  // The driver takes a fix that assumes nothing for a safe one.
  if (!F.hasNeeds())
    F.assume("the edit is right, which has not been shown");
  Fixes.push_back(std::move(F));
  return *this;
}

void Finding::merge(const Finding &Other) {
  // A fault that is certain in one instantiation is certain in the text.
  if (Basis.What == Other.Basis.What)
    llvm::append_range(Basis.Limits, Other.Basis.Limits);
  else if (Other.Basis.What < Basis.What) {
    Basis = Other.Basis;
    Message = Other.Message;
    Notes = Other.Notes;
  }

  if (Fixes.empty()) {
    llvm::copy_if(Other.Fixes, std::back_inserter(Fixes),
                  [](const Fix &F) { return F.isRefused(); });
    return;
  }
  for (Fix &Own : Fixes) {
    const auto Same = llvm::find_if(
        Other.Fixes, [&](const Fix &F) { return F.edits() == Own.edits(); });
    if (Same != Other.Fixes.end())
      Own.append(*Same);
    else if (!Other.Fixes.empty() && Other.Fixes.front().isRefused())
      Own.append(Other.Fixes.front());
    else
      Own.refuse(Loc, "no one edit is right for every instantiation or "
                      "expansion of this code");
  }
}

} // namespace clang::cutidy
