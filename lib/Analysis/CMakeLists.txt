cutidy_add_library(cutidyAnalysis
  BuildFlags.cpp
  DeviceCode.cpp
  ExecutionSpace.cpp
  Names.cpp
  UserCode.cpp
  Uses.cpp
  )
