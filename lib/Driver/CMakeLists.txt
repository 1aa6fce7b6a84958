cutidy_add_library(cutidyDriver
  Agreement.cpp
  Analyzer.cpp
  AtomicWrite.cpp
  Baseline.cpp
  Configuration.cpp
  Database.cpp
  Discovery.cpp
  EditSet.cpp
  FixLoop.cpp
  FolderWalk.cpp
  Git.cpp
  IncludeScanner.cpp
  Parse.cpp
  ParseResult.cpp
  Paths.cpp
  Program.cpp
  RawJSON.cpp
  Review.cpp
  Run.cpp
  Verifier.cpp
  Workers.cpp
  Workload.cpp

  LINK cutidyChecks cutidyReport cutidyToolchain Clang::clangTidy
  )
