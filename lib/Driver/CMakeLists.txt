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
  Agreement.cpp
  Analyzer.cpp
  AtomicWrite.cpp
  Baseline.cpp
  BaselineFile.cpp
  BuildRecorder.cpp
  Cache/CacheFolder.cpp
  Cache/Dependencies.cpp
  Cache/EarlyHeaderCheck.cpp
  Cache/HeaderChains.cpp
  Cache/HeaderFlags.cpp
  Cache/HeaderPlan.cpp
  Cache/PrecompiledHeader.cpp
  Cache/ResultCache.cpp
  Changes.cpp
  CheckAction.cpp
  CheckPages.cpp
  Commands.cpp
  Compiler.cpp
  Configuration.cpp
  Database.cpp
  Discovery.cpp
  EditSet.cpp
  FixLoop.cpp
  FolderWalk.cpp
  Git.cpp
  IncludeGraph.cpp
  LocalCompilers.cpp
  Mirror.cpp
  OutputFile.cpp
  Ownership.cpp
  Parse.cpp
  ParseResult.cpp
  Paths.cpp
  ProcessWatcher.cpp
  Program.cpp
  RawJSON.cpp
  ReportRoots.cpp
  Review.cpp
  Run.cpp
  Salvage.cpp
  Scratch.cpp
  Shard.cpp
  UnseenUsers.cpp
  Verifier.cpp
  Workers.cpp
  Workload.cpp

  LINK cutidyChecks cutidyReport cutidyToolchain Clang::clangTidy
  )
