# clangTidy is left for each front end to link: the plugin has to use the copy
# inside the clang-tidy that loads it.
cutidy_add_library(cutidyChecks
  CheckedUnit.cpp
  CheckGroup.cpp
  CrossKernelWait/Dependence.cpp
  CrossKernelWait/WriterFirst.cpp
  CrossKernelWaitCheck.cpp
  CudaCheck.cpp
  CudaModule.cpp
  EditorEmitter.cpp
  Finding.cpp
  FindingEmitter.cpp
  HostCall/Advice.cpp
  HostCall/Annotating.cpp
  HostCall/Chains.cpp
  HostCall/Families.cpp
  HostCall/FunctionObjects.cpp
  HostCall/Grouping.cpp
  HostCall/HostConstants.cpp
  HostCall/LibraryCalls.cpp
  HostCall/LibraryTable.cpp
  HostCall/Limits.cpp
  HostCall/MathCalls.cpp
  HostCall/Mending.cpp
  HostCall/Spellings.cpp
  HostCallCheck.cpp
  RelaxedParse.cpp
  RelaxedParse/DeviceCalls.cpp
  RelaxedParse/FunctionHook.cpp
  RelaxedParse/Redeclarations.cpp

  DeviceThrowCheck.cpp
  Exceptions/Accessors.cpp
  Exceptions/CheckText.cpp
  Exceptions/Coverage.cpp
  Exceptions/Helpers.cpp
  Exceptions/TrapEdits.cpp
  Exceptions/Traps.cpp
  ThrowingConstructorCheck.cpp
  ThrowingConstructor/CallSites.cpp
  ThrowingConstructor/Constructions.cpp
  ThrowingConstructor/DroppedChecks.cpp
  ThrowingConstructor/Families.cpp
  ThrowingConstructor/FamilyFix.cpp
  ThrowingConstructor/SharedBody.cpp
  ThrowingConstructor/Tags.cpp
  ThrowingConstructor/Twin.cpp

  TypeSwitch.cpp
  VectorizedCopyCheck.cpp
  VectorizedCopy/AlgorithmCall.cpp
  VectorizedCopy/Algorithms.cpp
  VectorizedCopy/AsLambda.cpp
  VectorizedCopy/AsStatements.cpp
  VectorizedCopy/DeviceCallees.cpp
  VectorizedCopy/Helpers.cpp
  VectorizedCopy/Invariance.cpp
  VectorizedCopy/LoopFixes.cpp
  VectorizedCopy/LoopWriter.cpp
  VectorizedCopy/Notation.cpp
  VectorizedCopy/Operands.cpp
  VectorizedCopy/Placement.cpp
  VectorizedCopy/Rewrite.cpp
  VectorizedCopy/RuntimeCalls.cpp

  LINK cutidyAnalysis cutidyEdit
  )
