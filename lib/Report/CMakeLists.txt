cutidy_add_library(cutidyReport
  Diff.cpp
  Progress.cpp
  Records.cpp
  SourceFiles.cpp
  Text.cpp
  )
