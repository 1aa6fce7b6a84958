cutidy_add_library(cutidyParse
  BracedSizes.cpp
  DeviceCalls.cpp
  FunctionHook.cpp
  LambdaTraits.cpp
  NvccCompatibility.cpp
  PragmaMacros.cpp
  Rejections.cpp
  RelaxedParse.cpp
  RemovedNames.cpp
  SpacedChevrons.cpp
  Transcript.cpp
  UserCodeFocus.cpp

  LINK cutidyAnalysis
  )
