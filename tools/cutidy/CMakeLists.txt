cutidy_add_executable(cutidy
  CommandLine.cpp
  Main.cpp

  LINK cutidyDriver
  )
set_target_properties(cutidy PROPERTIES PREFERS_ARCHIVES ON)
