cutidy_add_executable(cutidy-clangd CudaCommands.cpp Hooks.cpp Main.cpp
  LINK cutidyDriver)

# The functions that Hooks.cpp steps in for, each with its symbol.
set(defines "")
macro(hook name symbol)
  string(APPEND defines "#define CUTIDY_SYMBOL_${name} \"${symbol}\"\n")
  target_link_options(cutidy-clangd PRIVATE "LINKER:--wrap=${symbol}")
endmacro()
hook(BuildPreamble
  _ZN5clang19PrecompiledPreamble5BuildERKNS_18CompilerInvocationEPKN4llvm12MemoryBufferENS_14PreambleBoundsENS4_18IntrusiveRefCntPtrINS_17DiagnosticsEngineEEENS9_INS4_3vfs10FileSystemEEESt10shared_ptrINS_22PCHContainerOperationsEEbNS4_9StringRefERNS_17PreambleCallbacksE)
hook(IndexStorage
  _ZN5clang6clangd22BackgroundIndexStorage30createDiskBackedStorageFactoryESt8functionIFSt8optionalINS0_11ProjectInfoEEN4llvm9StringRefEEE)
hook(InferCommands
  _ZN5clang7tooling27inferMissingCompileCommandsESt10unique_ptrINS0_19CompilationDatabaseESt14default_deleteIS2_EE)
hook(IsFastCheck
  _ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE)
hook(IsSuppressed
  _ZN5clang6clangd22isDiagnosticSuppressedERKNS_10DiagnosticERKN4llvm9StringSetINS4_15MallocAllocatorEEERKNS_11LangOptionsE)
hook(MangleCommand
  _ZNK5clang6clangd14CommandManglerclERNS_7tooling14CompileCommandEN4llvm9StringRefE)
hook(ParseTidyConfig
  _ZN5clang4tidy27parseConfigurationWithDiagsEN4llvm15MemoryBufferRefENS1_12function_refIFvRKNS1_12SMDiagnosticEEEE)
hook(TidyOptions
  _ZN5clang6clangd21getTidyOptionsForFileEN4llvm12function_refIFvRNS_4tidy16ClangTidyOptionsENS1_9StringRefEEEES6_)
file(CONFIGURE OUTPUT HookSymbols.h CONTENT "${defines}")
target_include_directories(cutidy-clangd PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

foreach(name clangdMain clangDaemon clangDaemonTweaks clangdSupport
    clangIncludeCleaner clangQuery clangTidyUtils)
  cutidy_import_clang_library(${name})
endforeach()
# clangd offers all of clang-tidy's own checks as well.
file(GLOB tidy_modules "${LLVM_LIBRARY_DIR}/libclangTidy*Module.a")

# The archives depend on each other in circles, and the tweaks (refactorings)
# are only ever reached through their registration.
target_link_libraries(cutidy-clangd PRIVATE
  -Wl,--whole-archive "${CUTIDY_clangDaemonTweaks_LIBRARY}"
  -Wl,--no-whole-archive -Wl,--start-group
  Clang::clangdMain Clang::clangDaemon Clang::clangdSupport
  Clang::clangIncludeCleaner Clang::clangQuery Clang::clangTidyUtils
  "${CUTIDY_clangTidy_LIBRARY}" ${tidy_modules}
  -Wl,--end-group)
