//===- PreambleDecls.cpp - The user's code in a preamble ------------------===//

#include "PreambleDecls.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTReader.h"

namespace clang::cutidy {

std::vector<Decl *> findUserPreambleDecls(Analyses &Unit) {
  Preprocessor &PP = Unit.getPreprocessor();
  if (!PP.getExternalSource() ||
      !PP.getPreprocessorOpts().PrecompiledPreambleBytes.first)
    return {};
  // Clang has no other kind of external source for a preprocessor.
  auto &Reader = static_cast<ASTReader &>(*PP.getExternalSource());
  serialization::ModuleFile &Preamble =
      Reader.getModuleManager().getPrimaryModule();
  const SourceManager &SM = PP.getSourceManager();

  using RawID = serialization::unaligned_decl_id_t;
  const auto GlobalID = [&](RawID ID) {
    return Reader.getGlobalDeclID(Preamble,
                                  LocalDeclID::get(Reader, Preamble, ID));
  };
  const auto LocationOf = [&](RawID ID) {
    return SM.getFileLoc(Reader.getSourceLocationForDeclID(GlobalID(ID)));
  };

  // The list is grouped by file, so a system header is passed in one search.
  std::vector<Decl *> Decls;
  ArrayRef<RawID> Rest(Preamble.FileSortedDecls, Preamble.NumFileSortedDecls);
  while (!Rest.empty()) {
    const SourceLocation Start = LocationOf(Rest.front());
    const FileID File = SM.getFileID(Start);
    const ArrayRef<RawID> InFile(
        Rest.begin(), llvm::partition_point(Rest.drop_front(), [&](RawID ID) {
          return SM.isInFileID(LocationOf(ID), File);
        }));
    Rest = Rest.drop_front(InFile.size());
    if (SM.isInSystemHeader(Start))
      continue;
    for (const RawID ID : InFile)
      if (Decl *D = Reader.GetDecl(GlobalID(ID));
          !D->isImplicit() && D->getLexicalDeclContext()->isTranslationUnit())
        Decls.push_back(D);
  }
  llvm::stable_sort(Decls, [&](const Decl *A, const Decl *B) {
    return SM.isBeforeInTranslationUnit(A->getLocation(), B->getLocation());
  });
  return Decls;
}

} // namespace clang::cutidy
