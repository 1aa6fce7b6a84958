//===- ScratchTest.h - A folder to try commands in ------------------------===//

#ifndef CUTIDY_TEST_UNIT_TOOLCHAIN_SCRATCHTEST_H
#define CUTIDY_TEST_UNIT_TOOLCHAIN_SCRATCHTEST_H

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include "gmock/gmock.h"

namespace clang::cutidy {

/// A temporary folder. The toolkits made in it have the layout of real ones,
/// which is all that finding them looks at; nothing is parsed against them.
class ScratchTest : public testing::Test {
protected:
  void SetUp() override {
    llvm::SmallString<128> Created, Real;
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("cutidy", Created));
    ASSERT_FALSE(llvm::sys::fs::real_path(Created, Real));
    Dir = std::string(Real);
  }

  void TearDown() override {
    EXPECT_FALSE(llvm::sys::fs::remove_directories(Dir));
  }

  void write(const std::string &Name, llvm::StringRef Text = "") {
    std::string Path = Dir + "/" + Name;
    ASSERT_FALSE(
        llvm::sys::fs::create_directories(llvm::sys::path::parent_path(Path)));
    std::error_code Error;
    llvm::raw_fd_ostream(Path, Error) << Text;
    ASSERT_FALSE(llvm::sys::fs::setPermissions(Path, llvm::sys::fs::owner_all));
  }

  void makeToolkit(const std::string &Root, const std::string &Version,
                   const std::string &Include = "include") {
    write(Root + "/bin/nvcc");
    write(Root + "/" + Include + "/cuda_runtime.h");
    write(Root + "/" + Include + "/crt/host_runtime.h");
    write(Root + "/" + Include + "/cuda.h", "#define CUDA_VERSION " + Version);
  }

  std::string Dir;
};

} // namespace clang::cutidy

#endif // CUTIDY_TEST_UNIT_TOOLCHAIN_SCRATCHTEST_H
