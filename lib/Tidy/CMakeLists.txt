# clangTidy is left for each front end to link: the plugin has to use the copy
# inside the clang-tidy that loads it.
cutidy_add_library(cutidyTidy
  CheckGroup.cpp
  CheckedUnit.cpp
  CudaCheck.cpp
  EditorEmitter.cpp
  Finding.cpp
  FindingEmitter.cpp

  LINK cutidyEdit cutidyParse
  )
