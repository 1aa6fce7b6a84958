//===- CommandTest.cpp - Tests of translating commands --------------------===//

#include "ScratchTest.h"
#include "cutidy/Driver/Discover/LocalCompilers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

namespace clang::cutidy {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using tooling::CompileCommand;

class CommandTest : public ScratchTest {
protected:
  void SetUp() override {
    ScratchTest::SetUp();
    Programs.emplace(FileSelection(), Dir, ParserOptions{.UseCache = false});
    Tools.emplace("", *Programs);
  }

  CompileCommand command(StringRef Line, StringRef File = "a.cu") {
    llvm::BumpPtrAllocator Allocator;
    llvm::StringSaver Saver(Allocator);
    SmallVector<const char *> Args;
    llvm::cl::TokenizeGNUCommandLine(Line, Saver, Args);
    return {Dir, File, {Args.begin(), Args.end()}, ""};
  }

  /// The arguments or the error, with `$` for the scratch folder.
  std::string text(Expected<CompileCommand> Command) {
    std::string Text = Command ? llvm::join(Command->CommandLine, " ")
                               : toString(Command.takeError());
    for (size_t At; (At = Text.find(Dir)) != std::string::npos;)
      Text.replace(At, Dir.size(), "$");
    return Text;
  }

  std::string clang(StringRef Line, Side Which = Side::Device) {
    return text(Tools->clangCommand(command(Line), Which));
  }

  std::string nvcc(StringRef Line) {
    return text(Tools->nvccCommand(command(Line), "new.o", [](StringRef Path) {
      return std::vector{Path.str() + "~"};
    }));
  }

  std::optional<LocalCompilers> Programs;
  std::optional<Toolchain> Tools;
};

TEST_F(CommandTest, TranslatesWhatCMakeWrites) {
  write("includes.rsp", "-I\"my src\" -isystem=third\n");
  EXPECT_THAT(
      clang("ccache nvcc -forward-unknown-to-host-compiler -DA=1 "
            "--options-file includes.rsp -O3 -std=c++20 "
            "--generate-code=arch=compute_80,code=[compute_80,sm_86] "
            "-Xcompiler=-fPIC,-DB -MD -MT a.o -MF a.d -x cu -rdc=true -c a.cu "
            "-o a.o"),
      AllOf(HasSubstr("-std=c++20 -D__CUTIDY_ARCHITECTURES__=80,86 "),
            HasSubstr(" -D__CUDA_ARCH__=800 "), HasSubstr(" -fgpu-rdc "),
            HasSubstr(" -D__PIC__=2 "), HasSubstr("-DB -DA=1 -I $/my src "),
            HasSubstr(" -isystem $/third "),
            EndsWith("/__cutidy_nvcc.h $/a.cu")));
  EXPECT_TRUE(Tools->warnings().empty());
}

TEST_F(CommandTest, DropsWhatHasNoBearingOnTheParse) {
  EXPECT_EQ(clang("nvcc -c a.cu -o a.o -g -lineinfo -t4 -lm -L lib -m64 "
                  "-Xptxas -v -Xlinker -Ix -Xcudafe --diag_suppress=1 -w "
                  "-Werror all-warnings --keep-dir k -maxrregcount 32 -Wall "
                  "--use_fast_math --unheard-of -Xcompiler '-Wall -MF x.d'"),
            clang("cmake -E env A=b sccache nvcc"));
}

TEST_F(CommandTest, ReadsEverySpellingOfAnOption) {
  std::string Plain = clang("nvcc -Ia -Ib -DX -DY=2 -UZ -include p.h");
  EXPECT_EQ(clang("nvcc -I a,b -D X,Y=2 -U Z --pre-include p.h"), Plain);
  EXPECT_EQ(clang("nvcc --include-path=./a -I=b/ --define-macro X -D=Y=2 "
                  "--undefine-macro=Z -include=p.h"),
            Plain);
  EXPECT_EQ(clang("nvcc --compiler-options '-I a -Ib,-DX' -Xcompiler -D,Y=2 "
                  "-Xcompiler -UZ,-include,p.h"),
            Plain);
}

TEST_F(CommandTest, KeepsCommasThatSeparateNothing) {
  EXPECT_THAT(clang(R"(nvcc '-DA="x,y"' '-DB=f(x\\,y)')"),
              HasSubstr(R"(-DA="x,y" -DB=f(x,y) )"));
  EXPECT_THAT(clang("-DPAIR=1,2 '-DF(a,b)=a'"),
              HasSubstr("-DPAIR=1,2 -DF(a,b)=a "));
  EXPECT_THAT(clang("clang++ -DA=x,y"), HasSubstr("-DA=x,y "));
}

TEST_F(CommandTest, ReadsBareFlagsInBothDialects) {
  EXPECT_THAT(clang("-Werror -DA --cuda-gpu-arch=sm_80 --extended-lambda "
                    "-iquote q -fno-rtti -std=gnu++20 -mavx2"),
              AllOf(HasSubstr("-fno-rtti "), HasSubstr("-std=gnu++20 "),
                    HasSubstr("__CUDA_ARCH__=800 "), HasSubstr("__AVX2__"),
                    HasSubstr("-DA -iquote $/q "), HasSubstr("EXTENDED_LAMBDA"),
                    Not(HasSubstr("RELAXED"))));
  EXPECT_TRUE(Tools->warnings().empty());
}

TEST_F(CommandTest, NamesArchitecturesOnlyIfTheCommandDoes) {
  auto Unnamed = Not(HasSubstr("__CUTIDY_ARCHITECTURES__"));
  EXPECT_THAT(clang("nvcc"), Unnamed);
  EXPECT_THAT(clang("nvcc -arch native"), Unnamed);
  EXPECT_THAT(clang(""), AllOf(Unnamed, HasSubstr("__CUDA_ARCH__=900 ")));
  EXPECT_THAT(clang("nvcc -arch=sm_90a"),
              AllOf(HasSubstr("FEAT_SM90_ALL"), HasSubstr("TURES__=90 ")));
}

TEST_F(CommandTest, NamesARefusedOptionAndKeepsTheRest) {
  EXPECT_THAT(clang("nvcc -DA -gencode arch=compute_20,code=sm_20 -gencode "
                    "arch=compute_80,code=sm_80 -DB"),
              AllOf(HasSubstr("__CUDA_ARCH__=800 "), HasSubstr("-DA -DB ")));
  EXPECT_THAT(
      Tools->warnings(),
      ElementsAre(HasSubstr("'-gencode arch=compute_20,code=sm_20' is "
                            "left out, as nvcc refuses it: Unsupported")));
}

TEST_F(CommandTest, ChoosesTheSide) {
  EXPECT_THAT(clang("--cuda-host-only"), HasSubstr("-D__CUDA_ARCH__="));
  EXPECT_THAT(clang("", Side::Host), Not(HasSubstr("-D__CUDA_ARCH__=")));
  EXPECT_THAT(clang("clang++", Side::Host), HasSubstr("--cuda-host-only"));
}

TEST_F(CommandTest, KeepsNvccsRulesInAnExportedCommand) {
  EXPECT_THAT(clang("clang++-22"), HasSubstr("RELAXED_CONSTEXPR"));
  Expected<CompileCommand> Exported = Tools->stockCommand(
      command("nvcc -arch=sm_80 --extended-lambda -DA -Iinc"));
  ASSERT_TRUE(bool(Exported));
  EXPECT_THAT(text(Tools->clangCommand(*Exported)),
              AllOf(Not(HasSubstr("RELAXED_CONSTEXPR")),
                    HasSubstr("EXTENDED_LAMBDA"), HasSubstr("ARCH__=800 "),
                    HasSubstr("-DA -I $/inc ")));
}

TEST_F(CommandTest, ReportsABrokenCommand) {
  write("loop.rsp", "-DA @loop.rsp");
  EXPECT_THAT(clang("nvcc -optf loop.rsp"), HasSubstr("includes itself"));
  EXPECT_THAT(clang("nvcc -optf gone.rsp"),
              HasSubstr("'$/gone.rsp' does not exist"));
  EXPECT_EQ(clang("nvcc -I"), "the option '-I' needs a value");
}

TEST_F(CommandTest, KnowsWhatIsCompiledAsCuda) {
  EXPECT_TRUE(compilesAsCuda(command("nvcc -c a.cu")));
  EXPECT_TRUE(compilesAsCuda(command("nvcc -x cu a.cpp", "a.cpp")));
  EXPECT_TRUE(compilesAsCuda(command("clang++ -xcuda a.cpp", "a.cpp")));
  EXPECT_TRUE(compilesAsCuda(command("nvcc -optf gone.rsp")));
  EXPECT_FALSE(compilesAsCuda(command("nvcc -c a.cpp", "a.cpp")));
  EXPECT_FALSE(compilesAsCuda(command("g++ -x c++ a.cu")));
}

TEST_F(CommandTest, CompilesAStandInAndWritesNothingElse) {
  EXPECT_THAT(nvcc("ccache nvcc -dc a.cu -o a.o -MD -MF a.d --keep -arch=sm_80 "
                   "-Xptxas -v -Xcompiler -fopenmp,-MMD,-fplugin=x -B. -DA=1 "
                   "-Xcudafe '$(id)' -Iinc"),
              EndsWith("/nvcc -x cu -dc -arch=sm_80 -Xptxas=-v "
                       "-Xcompiler=-fopenmp -Xcompiler=-m64 -DA=1 "
                       "-Xcompiler=-iquote$~ -I$/inc~ -c $/a.cu~ -o new.o"));
  EXPECT_THAT(nvcc("clang++ -std=gnu++2a -DA=x,y -Werror=return-type"),
              AllOf(HasSubstr("-std=c++20 "), HasSubstr("-DA=x\\,y "),
                    Not(HasSubstr("Werror"))));
}

} // namespace
} // namespace clang::cutidy
