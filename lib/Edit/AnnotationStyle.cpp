//===- AnnotationStyle.cpp - How a file spells execution spaces -----------===//

#include "AnnotationStyle.h"
#include "cutidy/Analysis/Index/OtherBuilds.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace clang::cutidy {

static const MacroInfo *macroAt(StringRef Name, SourceLocation Where,
                                Preprocessor &PP) {
  return PP.getMacroDefinitionAtLoc(PP.getIdentifierInfo(Name), Where)
      .getMacroInfo();
}

static bool appendSpecifiers(StringRef Name, SourceLocation Where,
                             Preprocessor &PP, unsigned Depth,
                             SmallVectorImpl<StringRef> &Words) {
  // Macros may name each other in a circle.
  constexpr unsigned MaxDepth = 8;
  const MacroInfo *Macro = macroAt(Name, Where, PP);
  if (!Macro ||
      (Name.starts_with("__") && Name.ends_with("__") &&
       PP.getSourceManager().isInSystemHeader(Macro->getDefinitionLoc()))) {
    Words.push_back(Name);
    return true;
  }
  return Depth < MaxDepth && Macro->isObjectLike() &&
         llvm::all_of(
             Macro->tokens(),
             [&](const Token &Tok) {
               const IdentifierInfo *Word = Tok.getIdentifierInfo();
               return Word && appendSpecifiers(Word->getName(), Where, PP,
                                               Depth + 1, Words);
             });
}

std::optional<SmallVector<StringRef>>
expandSpecifiers(StringRef Name, SourceLocation Where, Preprocessor &PP) {
  SmallVector<StringRef> Words;
  if (!appendSpecifiers(Name, Where, PP, 0, Words))
    return std::nullopt;
  return Words;
}

/// Whether \p D is or holds a scope named `cuda`, other than the global one.
static bool hidesCuda(const Decl *D) {
  if (!isa<NamespaceDecl, NamespaceAliasDecl, TagDecl>(D))
    return false;
  const IdentifierInfo *Name = cast<NamedDecl>(D)->getIdentifier();
  if (Name && Name->isStr("cuda"))
    return !D->getDeclContext()->isTranslationUnit();
  const auto *Namespace = dyn_cast<NamespaceDecl>(D);
  return Namespace && llvm::any_of(Namespace->decls(), hidesCuda);
}

AnnotationStyle::AnnotationStyle(Analyses &Unit)
    : Unit(Unit), PP(Unit.getPreprocessor()), SM(PP.getSourceManager()),
      IsCudaHidden(
          llvm::any_of(Unit.get<UserCode>().topLevelDecls(), hidesCuda)) {
  // This loads the macros of the user's precompiled headers.
  for (const FileID File : Unit.get<UserText>().Files)
    if (SM.isLoadedFileID(File))
      for (const Directive &D : directivesOf(File).all())
        if (D.Name == "define")
          PP.getIdentifierInfo(D.FirstWord);
  SmallVector<const IdentifierInfo *> Defined(
      llvm::make_first_range(PP.macros(/*IncludeExternalMacros=*/false)));
  SourceLocation End = SM.getLocForEndOfFile(SM.getMainFileID());
  for (const IdentifierInfo *Name : Defined) {
    const MacroInfo *Macro = PP.getMacroInfo(Name);
    if (Macro && Macro->getDefinitionLoc().isValid() &&
        !SM.isInSystemHeader(Macro->getDefinitionLoc()) &&
        meansHostDevice(Name->getName(), End))
      Macros.push_back(Name->getName());
  }
  llvm::sort(Macros);
}

const Directives &AnnotationStyle::directivesOf(FileID File) const {
  return Unit.get<UserCode>().directives(SM.getLocForStartOfFile(File));
}

/// The identifiers in the code of \p File, outside directives.
SmallVector<StringRef> AnnotationStyle::namesIn(FileID File,
                                                bool OnlyUnconditional) const {
  const Directives &Text = directivesOf(File);
  SmallVector<StringRef> Names;
  for (const Token &Name : Text.identifiers())
    if (!Text.at(Name.getLocation()) &&
        !(OnlyUnconditional && Text.branchAt(Name.getLocation())))
      Names.push_back(Name.getRawIdentifier());
  return Names;
}

size_t AnnotationStyle::countDefinitions(FileID File, StringRef Macro) const {
  return llvm::count_if(directivesOf(File).all(), [&](const Directive &D) {
    return D.Name == "define" && D.FirstWord == Macro;
  });
}

bool AnnotationStyle::mayBePlainCxx(FileID File) {
  StringRef Path = SM.getBufferName(SM.getLocForStartOfFile(File));
  StringRef Extension = llvm::sys::path::extension(Path);
  if (Extension == ".cu" || Extension == ".cuh" || Path.ends_with(".cu.h"))
    return false;
  if (File == SM.getMainFileID() && !Extension.starts_with(".h"))
    return false;
  const auto [Known, IsNew] = IsPlain.try_emplace(File);
  if (IsNew)
    Known->second = llvm::none_of(
        namesIn(File, /*OnlyUnconditional=*/true), [](StringRef Name) {
          return Name == "__device__" || Name == "__global__";
        });
  return Known->second;
}

bool AnnotationStyle::meansHostDevice(StringRef Macro,
                                      SourceLocation Where) const {
  auto Words = expandSpecifiers(Macro, Where, PP);
  return Words && Words->size() == 2 &&
         llvm::is_contained(*Words, "__host__") &&
         llvm::is_contained(*Words, "__device__");
}

/// Whether \p Macro, or all that it is made of, has a second definition.
bool AnnotationStyle::hasPlainFallback(StringRef Macro, SourceLocation Where) {
  const MacroInfo *Info = macroAt(Macro, Where, PP);
  const FileID Home = SM.getFileID(Info->getDefinitionLoc());
  return countDefinitions(Home, Macro) > 1 ||
         llvm::all_of(Info->tokens(), [&](const Token &Tok) {
           StringRef Part = Tok.getIdentifierInfo()->getName();
           return countDefinitions(Home, Part) > 1;
         });
}

std::optional<StringRef> AnnotationStyle::macroInUse(SourceLocation Where) {
  FileID File = SM.getFileID(Where);
  const auto [Known, IsNew] = MacrosInUse.try_emplace(File);
  if (IsNew)
    for (StringRef Name : namesIn(File, mayBePlainCxx(File)))
      if (PP.getIdentifierInfo(Name)->hadMacroDefinition())
        Known->second.insert(Name);
  for (StringRef Name : Known->second)
    if (meansHostDevice(Name, Where))
      return Name;
  return std::nullopt;
}

/// A macro that the file defines or includes itself. One that merely happens to
/// be defined here may be missing from another translation unit.
std::optional<StringRef> AnnotationStyle::macroInReach(SourceLocation Where) {
  FileID File = SM.getFileID(Where);
  for (StringRef Name : Macros) {
    if (!meansHostDevice(Name, Where))
      continue;
    SourceLocation Home = macroAt(Name, Where, PP)->getDefinitionLoc();
    const bool IsInReach =
        countDefinitions(File, Name) ||
        directivesOf(File).includesFileNamed(SM.getFilename(Home), Where);
    if (IsInReach && (!mayBePlainCxx(File) || hasPlainFallback(Name, Where)))
      return Name;
  }
  return std::nullopt;
}

std::string AnnotationStyle::defineMacro(Fix &F, FileID File, std::string Name,
                                         StringRef Guard, StringRef Guarded,
                                         StringRef Otherwise) {
  // Two headers may both define it, as long as they do so in the same words.
  const auto IsTaken = [&] {
    const MacroInfo *Other = PP.getMacroInfo(PP.getIdentifierInfo(Name));
    std::string Text;
    for (const Token &Tok : Other ? Other->tokens() : ArrayRef<Token>())
      Text += (Tok.hasLeadingSpace() && !Text.empty() ? " " : "") +
              PP.getSpelling(Tok);
    return Other && Text != Guarded;
  };
  while (IsTaken())
    Name += '_';
  const std::string Start = "#define " + Name + " ";
  if (!countDefinitions(File, Name))
    addToPreamble(F, File,
                  {Guard,
                   {Start + Guarded.str()},
                   {StringRef(Start + Otherwise.str()).rtrim()}});
  return Name;
}

void AnnotationStyle::addToPreamble(Fix &F, FileID File,
                                    const Preamble &Lines) {
  const Directives &Text = directivesOf(File);
  const SourceLocation At = Text.endOfPrologue();
  for (const Directive &End : Text.all()) {
    const Directive *Last = End.Previous;
    if (End.Name != "endif" || !Last || End.Branch ||
        At <= End.Range.getBegin())
      continue;
    const Directive &First = Last->Previous ? *Last->Previous : *Last;
    const auto Old =
        Preamble::parse(F.source().text(CharSourceRange::getCharRange(
            First.Range.getBegin(), End.Range.getEnd())));
    if (!Old || Old->Guard != Lines.Guard ||
        (Last == &First && !Lines.Otherwise.empty()))
      continue;
    for (const StringRef Line : Lines.Guarded)
      F.insertAt(Line.starts_with("#include") ? Text.lineAfter(First)
                                              : Last->Range.getBegin(),
                 Line + "\n");
    for (const StringRef Line : Lines.Otherwise)
      F.insertAt(End.Range.getBegin(), Line + "\n");
    return;
  }
  F.insertAt(At, SM.getSpellingLineNumber(At) == 1 ? Lines.str() + "\n\n"
                                                   : "\n" + Lines.str() + "\n");
}

std::string AnnotationStyle::deviceLibrary(Fix &F, SourceLocation Where,
                                           StringRef Header) {
  const FileID File = SM.getFileID(Where);
  if (mayBePlainCxx(File) && F.changesInterface())
    F.assume("every compiler that reads " +
             llvm::sys::path::filename(SM.getFilename(Where)) +
             " finds the toolkit's headers");
  if (!mayBePlainCxx(File) || F.changesInterface()) {
    F.include(Where, Header, Unit);
    return IsCudaHidden ? "::cuda::std" : "cuda::std";
  }
  if (llvm::none_of(directivesOf(File).all(), [&](const Directive &D) {
        return D.header() == Header && D.Range.getBegin() < Where &&
               (!D.Branch ||
                (D.Branch->Name == "ifdef" &&
                 D.Branch->Operand == "__CUDACC__" && !D.Branch->Branch));
      }))
    addToPreamble(F, File,
                  {"__CUDACC__", {"#include <" + Header.str() + ">"}, {}});
  return defineMacro(F, File, "CUDA_STD", "__CUDACC__", "::cuda::std", "::std");
}

std::string AnnotationStyle::hostDevice(Fix &F, SourceLocation Where) {
  FileID File = SM.getFileID(Where);
  if (std::optional<StringRef> Macro = macroInUse(Where))
    return Macro->str();
  if (std::optional<StringRef> Macro = macroInReach(Where))
    return Macro->str();
  return mayBePlainCxx(File) ? defineMacro(F, File, "CUDA_HOST_DEVICE",
                                           "__CUDACC__", "__host__ __device__")
                             : "__host__ __device__";
}

} // namespace clang::cutidy
