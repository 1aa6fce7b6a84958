# clangTidy is left for each front end to link: the plugin has to use the copy
# inside the clang-tidy that loads it.
cutidy_add_library(cutidyChecks
  CheckedUnit.cpp
  CheckGroup.cpp
  CudaCheck.cpp
  CudaModule.cpp
  Finding.cpp
  FindingEmitter.cpp
  RelaxedParse.cpp

  LINK cutidyAnalysis cutidyEdit
  )
