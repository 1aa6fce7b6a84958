//===- Main.cpp - clangd with the cuda checks linked in -------------------===//

#include "CudaCommands.h"
#include "cutidy/Checks/CudaModule.h"
#include "cutidy/Tidy/FrontEnds.h"
#include "cutidy/Toolchain/Installation.h"
#include "llvm/Support/raw_ostream.h"

namespace clang::clangd {

int clangdMain(int Argc, char *Argv[]);

class SymbolIndex {
public:
  virtual ~SymbolIndex() = default;
};

namespace remote {
/// The real client would bring gRPC with it.
std::unique_ptr<SymbolIndex> getClient(StringRef Address, StringRef) {
  llvm::errs() << "cutidy-clangd cannot use the remote index at " << Address
               << "\n";
  return nullptr;
}
} // namespace remote

} // namespace clang::clangd

using namespace clang;

[[maybe_unused]] static const int Anchor = cutidy::CudaModuleAnchor;

int main(int Argc, char *Argv[]) {
  cutidy::registerErrorsCheck();
  std::vector<char *> Args(Argv, Argv + Argc);
  StringRef CudaPath;
  bool WantsVersion = false, HasResourceDir = false;
  for (StringRef Argument : llvm::drop_begin(Args)) {
    auto [Name, Value] = Argument.ltrim('-').split('=');
    WantsVersion |= Name == "version";
    HasResourceDir |= Name == "resource-dir";
    if (Name == "cuda-path")
      CudaPath = Value;
  }
  // clangd adds its own lines, which editors read.
  if (WantsVersion)
    llvm::outs() << cutidy::versionText(CudaPath);

  // clangd would look for Clang's headers beside this program.
  std::string ResourceDir = "--resource-dir=" + cutidy::clangResourceDir();
  if (!HasResourceDir)
    Args.push_back(ResourceDir.data());
  Args.push_back(nullptr);
  return clangd::clangdMain(Args.size() - 1, Args.data());
}
