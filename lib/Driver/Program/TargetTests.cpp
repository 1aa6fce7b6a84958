//===- TargetTests.cpp - Which targets a file tells apart -----------------===//

#include "../MacroTests.h"
#include "TargetTests.h"
#include "cutidy/Analysis/Index/OtherBuilds.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Regex.h"

namespace clang::cutidy {

static bool namesArchitecture(StringRef Text) {
  // The list of all architectures is the same in every pass.
  return Text.count("__CUDA_ARCH") != Text.count("__CUDA_ARCH_LIST");
}

class TargetTests::Watcher : public MacroTests {
public:
  Watcher(Preprocessor &PP, TargetTests &Tests)
      : PP(PP), SM(PP.getSourceManager()), Tests(Tests) {}

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    if (PP.isParsingIfOrElifDirective() ||
        Name.getIdentifierInfo()->isStr("__CUDA_ARCH__"))
      test(Name, Macro);
  }

private:
  void test(const Token &Name, const MacroDefinition &Macro) override {
    const SourceLocation Loc = Name.getLocation();
    if ((Tests.IsOpaque && Tests.AsksLibrary) || !Macro.getMacroInfo() ||
        SM.isInSystemHeader(Loc))
      return;
    // A library's macro stands for the architecture.
    bool Depends = namesArchitecture(Name.getIdentifierInfo()->getName()) &&
                   SM.isInSystemMacro(Loc);
    if (const SourceLocation Home = Macro.getMacroInfo()->getDefinitionLoc();
        SM.isInSystemHeader(Home) && SM.getFileEntryForID(SM.getFileID(Home)) &&
        Seen.insert(Home).second &&
        !Name.getIdentifierInfo()->getName().starts_with("__") &&
        namesArchitecture(SM.getBufferData(SM.getFileID(Home)))) {
      const Directives File(SM.getFileID(Home), SM, PP.getLangOpts());
      for (const Directive *D = File.branchAt(Home); D; D = D->Branch)
        for (const Directive *Test = D; Test; Test = Test->Previous)
          Depends |= namesArchitecture(Test->Operand);
    }
    if (Depends)
      Tests.noteLibraryTest();
  }

  Preprocessor &PP;
  const SourceManager &SM;
  TargetTests &Tests;
  llvm::DenseSet<SourceLocation> Seen;
};

void TargetTests::watch(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<Watcher>(PP, *this));
}

void TargetTests::scan(Analyses &Unit) {
  const llvm::Regex Plain(
      R"((^|[(&|!])(defined\(?__CUDA_ARCH__|\(?__CUDA_ARCH__\)?([<>]=?|[=!]=)([0-9]+))($|[)&|]))");
  const SourceManager &SM = Unit.getASTContext().getSourceManager();
  for (const FileID File : Unit.get<UserText>().Files) {
    const StringRef Text = SM.getBufferData(File);
    if (!namesArchitecture(Text) && !Text.contains("NV_IF_") &&
        !Text.contains("NV_DISPATCH"))
      continue;
    const Directives &Lines =
        Unit.get<UserCode>().directives(SM.getLocForStartOfFile(File));
    for (const Token &Word : Lines.identifiers()) {
      const StringRef Name = Word.getRawIdentifier();
      AsksLibrary |= isTargetSwitch(Name);
      IsOpaque |= isListed(
          Name, "NV_PROVIDES_SM_* NV_IS_EXACTLY_SM_* NV_HAS_FEATURE_SM_*");
      if (!namesArchitecture(Name))
        continue;

      HasTest = true;
      const Directive *Test = Lines.at(Word.getLocation());
      if (Test && Test->Name.ends_with("def") && Name == "__CUDA_ARCH__")
        continue;
      std::string Rest =
          Test && Test->Name.ends_with("if") ? Test->Operand : Name.str();
      for (SmallVector<StringRef> Parts; Plain.match(Rest, &Parts);
           Rest = Plain.sub(R"(\1\5)", Rest))
        if (unsigned Number; llvm::to_integer(Parts[4], Number, 10)) {
          if (Parts[3] != ">" && Parts[3] != "<=")
            Thresholds.insert(Number);
          if (Parts[3] != "<" && Parts[3] != ">=")
            Thresholds.insert(Number + 1);
        }
      IsOpaque |= namesArchitecture(Rest);
    }
  }
}

bool TargetTests::differs(unsigned A, unsigned B) const {
  return IsOpaque || llvm::any_of(Thresholds, [&](unsigned Each) {
           return (A < Each) != (B < Each);
         });
}

} // namespace clang::cutidy
