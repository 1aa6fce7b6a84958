//===- ToolkitTest.cpp - Tests of finding the toolkit ---------------------===//

#include "ScratchTest.h"
#include "cutidy/Driver/Discover/LocalCompilers.h"
#include <cstdlib>

namespace clang::cutidy {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ToolkitTest : public ScratchTest {
protected:
  /// The toolkit's root, or the error.
  std::string rootFor(std::vector<std::string> Args, StringRef CudaPath = "") {
    Expected<Toolkit> Kit = Toolchain(CudaPath, LocalCompilers({}))
                                .toolkit({Dir, "a.cu", std::move(Args), ""});
    return Kit ? Kit->Root : toString(Kit.takeError());
  }
};

TEST_F(ToolkitTest, ReadsACondaEnvironment) {
  makeToolkit("env", "12090", "targets/sbsa-linux/include");
  write("env/include/zlib.h");
  Toolkit Kit = llvm::cantFail(Toolkit::load(Dir + "/env"));
  EXPECT_EQ(Kit.Version, llvm::VersionTuple(12, 9));
  EXPECT_EQ(Kit.Nvcc, Dir + "/env/bin/nvcc");
  EXPECT_THAT(Kit.IncludeDirs,
              ElementsAre(Dir + "/env/targets/sbsa-linux/include"));
}

TEST_F(ToolkitTest, PrefersTheOptionThenTheCommandThenTheEnvironment) {
  for (const char *Name : {"option", "command", "home"})
    makeToolkit(Name, "13000");
  setenv("CUDA_HOME", (Dir + "/home").c_str(), /*overwrite=*/1);
  EXPECT_EQ(rootFor({"command/bin/nvcc"}, Dir + "/option"), Dir + "/option");
  EXPECT_EQ(rootFor({"ccache", "command/bin/nvcc"}), Dir + "/command");
  EXPECT_EQ(rootFor({"clang++", "--cuda-path=command"}), Dir + "/command");
  EXPECT_EQ(rootFor({"/another/machine/bin/nvcc"}), Dir + "/home");
  unsetenv("CUDA_HOME");
}

TEST_F(ToolkitTest, SeesThroughAWrapperScript) {
  makeToolkit("real", "12040");
  write("bin/nvcc", "#!/bin/sh\nexec " + Dir + "/real/bin/nvcc \"$@\"\n");
  EXPECT_EQ(rootFor({"bin/nvcc"}), Dir + "/real");
}

TEST_F(ToolkitTest, SaysWhatIsMissing) {
  EXPECT_THAT(rootFor({}, Dir + "/nowhere"), HasSubstr("does not exist"));
  EXPECT_THAT(rootFor({}, Dir), HasSubstr("no include/cuda_runtime.h"));
  write("part/include/cuda_runtime.h");
  write("part/include/cuda.h");
  EXPECT_THAT(rootFor({}, Dir + "/part"),
              HasSubstr("lacks crt/host_runtime.h, which Clang needs; install "
                        "its cuda-nvcc package"));
  write("part/include/crt/host_runtime.h");
  EXPECT_THAT(rootFor({}, Dir + "/part"),
              HasSubstr("does not define CUDA_VERSION"));
}

} // namespace
} // namespace clang::cutidy
