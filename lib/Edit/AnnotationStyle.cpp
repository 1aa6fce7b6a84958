//===- AnnotationStyle.cpp - How a file spells execution spaces -----------===//

#include "AnnotationStyle.h"
#include "cutidy/Edit/DeviceLibrary.h"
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

/// The offset after the byte order mark, if \p Text has one.
static unsigned textStart(StringRef Text) {
  return Text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

class AnnotationStyle::Scanner {
public:
  Scanner(FileID File, const SourceManager &SM, const LangOptions &LangOpts)
      : SM(SM), Text(SM.getBufferData(File)),
        Lex(File, SM.getBufferOrFake(File), SM, LangOpts) {}

  Outline scan() {
    Lex.LexFromRawLexer(Tok);
    // A file's opening comment stays first.
    size_t Gap = Text.take_front(offset()).find("\n\n");
    Result.PrologueEnd = Gap == StringRef::npos ? textStart(Text) : Gap + 1;
    while (Tok.isNot(tok::eof)) {
      if (Tok.is(tok::hash) && Tok.isAtStartOfLine())
        scanDirective();
      else
        scanCode();
    }
    return std::move(Result);
  }

private:
  unsigned offset() const { return SM.getFileOffset(Tok.getLocation()); }

  void scanCode() {
    SeenCode = true;
    if (Tok.is(tok::raw_identifier)) {
      Result.Names.insert(Tok.getRawIdentifier());
      if (Depth == GuardDepth)
        Result.UnconditionalNames.insert(Tok.getRawIdentifier());
    }
    Lex.LexFromRawLexer(Tok);
  }

  void scanDirective() {
    unsigned Begin = offset(), End = Begin;
    SmallVector<StringRef> Words;
    do {
      if (Tok.is(tok::raw_identifier))
        Words.push_back(Tok.getRawIdentifier());
      End = offset() + Tok.getLength();
      Lex.LexFromRawLexer(Tok);
    } while (Tok.isNot(tok::eof) && !Tok.isAtStartOfLine());
    if (Words.empty())
      return;

    if (Words[0].starts_with("if")) {
      ++Depth;
    } else if (Words[0] == "endif") {
      Depth -= Depth > 0;
    } else if (Words[0] == "include") {
      StringRef Path = Text.slice(Begin, End).drop_back();
      Result.Includes.insert(Path.substr(Path.find_last_of("\"<") + 1));
      Result.Includes.insert(Path.substr(Path.find_last_of("/\"<") + 1));
    } else if (Words[0] == "define" && Words.size() > 1) {
      ++Result.Definitions[Words[1]];
      if (!SeenCode && Depth == 1 && Words[1] == PossibleGuard)
        GuardDepth = 1;
    }
    if (Words[0] != "pragma") {
      PossibleGuard = !SeenDirective && Depth == 1 ? Words.back() : "";
      SeenDirective = true;
    }
    // Any other pragma belongs to the declaration that follows it.
    if (!SeenCode && Depth == GuardDepth &&
        (Words[0] != "pragma" || Words.back() == "once"))
      Result.PrologueEnd = lineEndAfter(End);
  }

  /// Steps over a comment that begins on the same line.
  unsigned lineEndAfter(unsigned Offset) const {
    if (Text.substr(Offset).ltrim(" \t").starts_with("/*"))
      Offset = std::min(Text.find("*/", Offset), Text.size());
    return std::min(Text.find('\n', Offset), Text.size() - 1) + 1;
  }

  const SourceManager &SM;
  StringRef Text;
  Lexer Lex;
  Token Tok;
  Outline Result;
  StringRef PossibleGuard;
  unsigned Depth = 0;
  unsigned GuardDepth = 0;
  bool SeenCode = false;
  bool SeenDirective = false;
};

AnnotationStyle::AnnotationStyle(Analyses &Unit)
    : Unit(Unit), PP(Unit.getPreprocessor()), SM(PP.getSourceManager()) {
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

const AnnotationStyle::Outline &AnnotationStyle::outlineOf(FileID File) {
  auto [It, IsNew] = Outlines.try_emplace(File);
  if (IsNew)
    It->second = Scanner(File, SM, PP.getLangOpts()).scan();
  return It->second;
}

bool AnnotationStyle::mayBePlainCxx(FileID File) {
  StringRef Path = SM.getBufferName(SM.getLocForStartOfFile(File));
  StringRef Extension = llvm::sys::path::extension(Path);
  if (Extension == ".cu" || Extension == ".cuh" || Path.ends_with(".cu.h"))
    return false;
  if (File == SM.getMainFileID() && !Extension.starts_with(".h"))
    return false;
  const Outline &Text = outlineOf(File);
  return !Text.UnconditionalNames.contains("__device__") &&
         !Text.UnconditionalNames.contains("__global__");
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
  const Outline &Home = outlineOf(SM.getFileID(Info->getDefinitionLoc()));
  return Home.Definitions.lookup(Macro) > 1 ||
         llvm::all_of(Info->tokens(), [&](const Token &Tok) {
           StringRef Part = Tok.getIdentifierInfo()->getName();
           return Home.Definitions.lookup(Part) > 1;
         });
}

std::optional<StringRef> AnnotationStyle::macroInUse(SourceLocation Where) {
  FileID File = SM.getFileID(Where);
  const Outline &Text = outlineOf(File);
  for (StringRef Name : Text.Names)
    if (PP.getIdentifierInfo(Name)->hadMacroDefinition() &&
        meansHostDevice(Name, Where) &&
        (Text.UnconditionalNames.contains(Name) || !mayBePlainCxx(File)))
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
    const Outline &Text = outlineOf(File);
    bool IsInReach =
        Text.Definitions.contains(Name) ||
        Text.Includes.contains(llvm::sys::path::filename(SM.getFilename(Home)));
    if (IsInReach && (!mayBePlainCxx(File) || hasPlainFallback(Name, Where)))
      return Name;
  }
  return std::nullopt;
}

std::string AnnotationStyle::defineMacro(Fix &F, FileID File) {
  SourceLocation End = SM.getLocForEndOfFile(SM.getMainFileID());
  std::string Name = "CUDA_HOST_DEVICE";
  while (PP.isMacroDefined(Name) && !meansHostDevice(Name, End))
    Name += '_';

  addToPrologue(F, File,
                llvm::formatv("#ifndef {0}\n"
                              "#ifdef __CUDACC__\n"
                              "#define {0} __host__ __device__\n"
                              "#else\n"
                              "#define {0}\n"
                              "#endif\n"
                              "#endif\n",
                              Name));
  return Name;
}

void AnnotationStyle::addToPrologue(Fix &F, FileID File, const Twine &Lines) {
  const unsigned Offset = outlineOf(File).PrologueEnd;
  const SourceLocation At = SM.getComposedLoc(File, Offset);
  const bool IsFirst = Offset == textStart(SM.getBufferData(File));
  F.replace(CharSourceRange::getCharRange(At, At),
            IsFirst ? Lines + "\n" : "\n" + Lines);
}

std::string AnnotationStyle::deviceLibrary(Fix &F, SourceLocation Where,
                                           StringRef Header) {
  const FileID File = SM.getFileID(Where);
  if (!mayBePlainCxx(File)) {
    F.include(Where, Header);
    return StringRef(Unit.get<DeviceLibrary>().qualify("")).drop_back(2).str();
  }
  if (!outlineOf(File).Includes.contains(Header))
    addToPrologue(F, File,
                  "#ifdef __CUDACC__\n#include <" + Header + ">\n#endif\n");
  if (!outlineOf(File).Definitions.contains("CUDA_STD")) {
    const MacroInfo *Other = PP.getMacroInfo(PP.getIdentifierInfo("CUDA_STD"));
    if (Other && (Other->tokens_empty() ||
                  PP.getSpelling(Other->tokens().back()) != "std"))
      F.refuse(Other->getDefinitionLoc(),
               "the macro 'CUDA_STD' already has another meaning");
    addToPrologue(F, File,
                  "#ifndef CUDA_STD\n"
                  "#ifdef __CUDACC__\n"
                  "#define CUDA_STD ::cuda::std\n"
                  "#else\n"
                  "#define CUDA_STD ::std\n"
                  "#endif\n"
                  "#endif\n");
  }
  return "CUDA_STD";
}

std::string AnnotationStyle::hostDevice(Fix &F, SourceLocation Where) {
  FileID File = SM.getFileID(Where);
  if (std::optional<StringRef> Macro = macroInUse(Where))
    return Macro->str();
  if (std::optional<StringRef> Macro = macroInReach(Where))
    return Macro->str();
  return mayBePlainCxx(File) ? defineMacro(F, File) : "__host__ __device__";
}

} // namespace clang::cutidy
