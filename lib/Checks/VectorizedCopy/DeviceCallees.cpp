//===- DeviceCallees.cpp - Device functions that an algorithm would call --===//

#include "DeviceCallees.h"
#include "cutidy/Analysis/Device/ExecutionSpace.h"
#include "cutidy/Analysis/Index/UserCode.h"
#include "cutidy/Analysis/Index/Uses.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ASTLambda.h"
#include "llvm/ADT/SetVector.h"

namespace clang::cutidy::vectorized_copy {

/// nvcc makes an exception for lambdas and for constexpr functions.
static bool isClosedToHost(const FunctionDecl &Function) {
  return isUserCode(Function) && !Function.isConstexpr() &&
         !isLambdaCallOperator(&Function) &&
         executionSpaceOf(Function) == ExecutionSpace::Device;
}

const FunctionDecl *DeviceCallees::search(const FunctionDecl &Algorithm) {
  llvm::SetVector<const FunctionDecl *> Library;
  Library.insert(&Algorithm);
  for (size_t Next = 0; Next < Library.size(); ++Next) {
    for (const Use &U : Unit.get<Uses>().in(*Library[Next])) {
      if (U.What != Use::Kind::Call)
        continue;
      if (isClosedToHost(*U.function()))
        return U.function();
      if (isInHostStandardLibrary(*U.function()))
        Library.insert(U.function());
    }
  }
  return nullptr;
}

const FunctionDecl *DeviceCallees::of(const FunctionDecl &Algorithm) {
  const auto [Entry, IsNew] = Known.try_emplace(&Algorithm);
  if (IsNew)
    Entry->second = search(Algorithm);
  return Entry->second;
}

} // namespace clang::cutidy::vectorized_copy
