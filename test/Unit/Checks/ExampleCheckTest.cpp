//===- ExampleCheckTest.cpp - The check that the manual shows -------------===//

#include "cutidy/Analysis/Flow/Effects.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Matchers.h"
#include "cutidy/Tidy/CudaCheck.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include "gtest/gtest.h"

namespace clang::cutidy {

namespace {

#include "ExampleCheck.inc"

} // namespace

/// The function `exit` comes from a system header, and anything may call it.
static std::unique_ptr<ASTUnit> parse(StringRef Code) {
  return tooling::buildASTFromCodeWithArgs(
      Code,
      {"-include", "/stdlib.h", "-nocudainc", "-nocudalib", "--cuda-host-only"},
      "input.cu", "test", std::make_shared<PCHContainerOperations>(),
      tooling::getClangStripDependencyFileAdjuster(),
      {{"/stdlib.h", R"(#pragma clang system_header
#define __device__ __attribute__((annotate("cuda.device")))
#define __global__ __attribute__((global))
void exit(int);
void __syncthreads();
struct dim3 { dim3(int); };
int cudaConfigureCall(dim3, dim3);
int __cudaPushCallConfiguration(dim3, dim3);
)"}});
}

TEST(ExampleCheck, ReportsDeviceCodeAndKeepsEffects) {
  const auto AST = parse("__device__ void f(int n) { exit(1); exit(++n); }\n"
                         "void host() { exit(2); }");
  tidy::ClangTidyContext Context(std::make_unique<tidy::DefaultOptionsProvider>(
      tidy::ClangTidyGlobalOptions(), tidy::ClangTidyOptions::getDefaults()));
  CheckedUnit Unit(AST->getASTContext(), AST->getPreprocessor());
  DeviceExitCheck({"cuda-device-exit", &Context}).checkUnit(Unit);

  const std::vector<Finding> Findings = Unit.takeFindings();
  ASSERT_EQ(Findings.size(), 2U);
  EXPECT_EQ(Findings[0].fixes()[0].edits()[0].Text, "__trap()");
  EXPECT_TRUE(Findings[1].fixes()[0].isRefused());
  EXPECT_TRUE(Unit.unclaimedFaults().empty());
}

TEST(Matchers, KnowKernelsAndWhatTheyReach) {
  using namespace matchers;
  const auto AST = parse("__device__ void wait() { __syncthreads(); }\n"
                         "__global__ void kernel() {}\n"
                         "void host() { kernel<<<1, 1>>>(); }");
  Analyses Unit(AST->getASTContext(), AST->getPreprocessor());
  const auto NamesOf = [&](const DeclarationMatcher &Matcher) {
    std::string Names;
    for (const FunctionDecl *Function : Unit.get<UserCode>().functions())
      if (matchNode(Matcher, Function, Unit.getASTContext()))
        Names += Function->getNameAsString() + ";";
    return Names;
  };
  EXPECT_EQ(NamesOf(functionDecl(isKernel())), "kernel;");
  EXPECT_EQ(NamesOf(functionDecl(isReachedFromDevice(&Unit.get<DeviceCode>()))),
            "wait;kernel;");
  EXPECT_EQ(NamesOf(functionDecl(hasDescendant(barrier()))), "wait;");
  EXPECT_EQ(NamesOf(functionDecl(hasDescendant(kernelLaunch()))), "host;");
}

} // namespace clang::cutidy
