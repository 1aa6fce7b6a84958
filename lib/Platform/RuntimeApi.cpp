//===- RuntimeApi.cpp - What the calls of the CUDA runtime do -------------===//

#include "cutidy/Platform/RuntimeApi.h"
#include "cutidy/Syntax/Calls.h"
#include "cutidy/Syntax/Names.h"
#include "clang/AST/ASTContext.h"

namespace clang::cutidy {

/// The first row that has a name counts.
static constexpr std::pair<RuntimeCall, StringRef> RuntimeCalls[] = {
    {RuntimeCall::Launch, "cudaLaunchKernel"},
    {RuntimeCall::LaunchCooperative, "cudaLaunchCooperativeKernel"},
    {RuntimeCall::LaunchExtended, "cudaLaunchKernelEx cudaLaunchKernelExC"},
    {RuntimeCall::LaunchByDriver, "cuLaunchKernel cuLaunchCooperativeKernel"},
    {RuntimeCall::LaunchDescribed,
     "cuLaunchKernelEx cudaGraphAddKernelNode cudaGraphKernelNodeSetParams "
     "cudaGraphExecKernelNodeSetParams cuGraphAddKernelNode* "
     "cuGraphKernelNodeSetParams* cuGraphExecKernelNodeSetParams*"},
    {RuntimeCall::KernelHandle, "cudaGetFuncBySymbol cudaGetKernel"},
    {RuntimeCall::DeviceAttribute,
     "cudaDeviceGetAttribute cuDeviceGetAttribute"},
    {RuntimeCall::SetAttribute,
     "cudaFuncSetAttribute cudaKernelSetAttributeForDevice cuFuncSetAttribute "
     "cuKernelSetAttribute"},
    {RuntimeCall::Preload, "cudaFuncGetAttributes"},
    {RuntimeCall::CountResident,
     "cudaOccupancyMaxActiveBlocksPerMultiprocessor*"},
    {RuntimeCall::DescribeKernel, "cudaFunc* cudaOccupancy*"},
    {RuntimeCall::Allocate, "cudaMalloc cudaMallocManaged cudaMallocHost "
                            "cudaHostAlloc cudaMallocAsync"},
    {RuntimeCall::DeviceAddress,
     "cudaHostGetDevicePointer cudaGetSymbolAddress"},
    {RuntimeCall::Free,
     "cudaFree cudaFreeHost cudaFreeArray cuMemFree_v2 cuMemFreeHost"},
    {RuntimeCall::Release, "cudaFreeAsync cudaStreamDestroy cudaEventDestroy"},
    {RuntimeCall::Register, "cudaHostRegister cuMemHostRegister*"},
    {RuntimeCall::Attach, "cudaStreamAttachMemAsync"},
    {RuntimeCall::Copy, "cudaMemcpy cudaMemcpyAsync"},
    {RuntimeCall::CopyToSymbol, "cudaMemcpyToSymbol*"},
    {RuntimeCall::CopyFromSymbol, "cudaMemcpyFromSymbol*"},
    {RuntimeCall::Fill, "cudaMemset cudaMemsetAsync"},
    {RuntimeCall::CreateStream, "cudaStreamCreate*"},
    {RuntimeCall::CreateEvent, "cudaEventCreate*"},
    {RuntimeCall::BeginCapture, "cudaStreamBeginCapture"},
    {RuntimeCall::EndCapture, "cudaStreamEndCapture"},
    {RuntimeCall::RecordEvent, "cudaEventRecord*"},
    {RuntimeCall::WaitForEvent, "cudaStreamWaitEvent"},
    {RuntimeCall::SyncDevice, "cudaDeviceSynchronize cudaThreadSynchronize"},
    {RuntimeCall::SyncStream, "cudaStreamSynchronize"},
    {RuntimeCall::SyncEvent, "cudaEventSynchronize"},
    {RuntimeCall::SetDevice, "cudaSetDevice"},
    {RuntimeCall::LastError, "cudaGetLastError cudaPeekAtLastError"},
    {RuntimeCall::Harmless,
     "cudaMemPrefetchAsync* cudaMemAdvise* cudaSetDeviceFlags "
     "cudaGetErrorString cudaGetErrorName"},
};

RuntimeCall runtimeCallOf(const FunctionDecl *Function) {
  StringRef Name = nameOf(Function);
  if (!Name.starts_with("cu") || !isInNamespace(*Function, ""))
    return RuntimeCall::None;
  // With a default stream for each thread, macros add a suffix.
  if (!Name.consume_back("_ptds"))
    Name.consume_back("_ptsz");
  for (const auto &[What, Names] : RuntimeCalls)
    if (isListed(Name, Names))
      return What;
  return RuntimeCall::None;
}

bool replacesNew(const ASTContext &Context) {
  for (const OverloadedOperatorKind Kind : {OO_New, OO_Array_New})
    for (const NamedDecl *D : Context.getTranslationUnitDecl()->lookup(
             Context.DeclarationNames.getCXXOperatorName(Kind)))
      if (const auto *Function = dyn_cast<FunctionDecl>(D);
          Function && Function->isReplaceableGlobalAllocationFunction() &&
          !Function->isImplicit() && isUserCode(*Function))
        return true;
  return false;
}

bool allocatesOnHost(const FunctionDecl *Function) {
  if (Function && Function->isReplaceableGlobalAllocationFunction())
    return Function->getReturnType()->isPointerType() &&
           !replacesNew(Function->getASTContext());
  return isListed(nameOf(Function), "malloc calloc realloc aligned_alloc "
                                    "memalign _mm_malloc strdup strndup") &&
         isInNamespace(*Function, "") && !isUserCode(*Function);
}

static bool isCallable(QualType Type) {
  const CXXRecordDecl *Class = classOf(Type);
  return Type->isFunctionType() || Type->isFunctionPointerType() ||
         isListed(nameOf(Class),
                  "function _Bind* packaged_task thread jthread promise future "
                  "atomic* __atomic* mutex lock_guard unique_lock "
                  "scoped_lock condition_variable* barrier latch "
                  "counting_semaphore") ||
         (Class && isUserCode(*Class) && Class->hasDefinition() &&
          llvm::any_of(Class->methods(),
                       [](const CXXMethodDecl *Method) {
                         return Method->getOverloadedOperator() == OO_Call;
                       })) ||
         (Class && Class->isLambda());
}

bool mayRunUserCode(const Expr &Call) {
  const auto [Callee, Object, Arguments] = partsOf(Call);
  const auto *Method = dyn_cast_if_present<CXXMethodDecl>(Callee);
  // A manipulator such as `std::endl` is a function.
  if (Callee && (Callee->getOverloadedOperator() == OO_LessLess ||
                 runtimeCallOf(Callee) != RuntimeCall::None))
    return false;
  return isListed(nameOf(Callee), "pthread_* sem_* longjmp") ||
         (Method && isCallable(Method->getASTContext().getCanonicalTagType(
                        Method->getParent()))) ||
         llvm::any_of(Arguments,
                      [](const Expr *E) { return isCallable(E->getType()); });
}

} // namespace clang::cutidy
