# --explain works wherever the program is copied, so it carries the pages.
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/checks/*.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(entries "")
foreach(page IN LISTS pages)
  get_filename_component(name "${page}" NAME_WE)
  file(READ "${page}" text)
  string(APPEND entries "{\"${name}\", R\"page(${text})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/include/cutidy/Driver/CheckPages.inc"
  CONTENT "@entries@" @ONLY)

cutidy_add_library(cutidyDriver
  Cache/CacheFolder.cpp
  Cache/ConditionGuess.cpp
  Cache/Dependencies.cpp
  Cache/EarlyHeaderCheck.cpp
  Cache/HeaderChains.cpp
  Cache/HeaderFlags.cpp
  Cache/HeaderPlan.cpp
  Cache/PrecompiledHeader.cpp
  Cache/ResultCache.cpp
  CheckPages.cpp
  Configuration.cpp
  Discover/BuildRecorder.cpp
  Discover/Changes.cpp
  Discover/Commands.cpp
  Discover/Database.cpp
  Discover/Discovery.cpp
  Discover/FolderWalk.cpp
  Discover/IncludeGraph.cpp
  Discover/Libraries.cpp
  Discover/LocalCompilers.cpp
  Discover/Ownership.cpp
  Discover/ProcessWatcher.cpp
  Fix/AtomicWrite.cpp
  Fix/EditSet.cpp
  Fix/FixLoop.cpp
  Fix/Mirror.cpp
  Fix/Preservation.cpp
  Fix/UnseenUsers.cpp
  Fix/Verifier.cpp
  Git.cpp
  OutputFile.cpp
  Paths.cpp
  Program.cpp
  Program/Census.cpp
  Program/Consent.cpp
  Program/FindingCollector.cpp
  Program/Linkage.cpp
  Program/Passes.cpp
  Program/Summarize.cpp
  Program/Summary.cpp
  Program/TargetTests.cpp
  Program/Verdicts.cpp
  RawJSON.cpp
  Run/Agreement.cpp
  Run/Analyzer.cpp
  Run/Baseline.cpp
  Run/BaselineFile.cpp
  Run/CheckAction.cpp
  Run/Compiler.cpp
  Run/Parse.cpp
  Run/ParseResult.cpp
  Run/ReportRoots.cpp
  Run/ResultJSON.cpp
  Run/Review.cpp
  Run/Run.cpp
  Run/Salvage.cpp
  Run/Shard.cpp
  Run/Workers.cpp
  Scratch.cpp
  Workload.cpp

  LINK cutidyChecks cutidyReport cutidyToolchain Clang::clangTidy
  )
