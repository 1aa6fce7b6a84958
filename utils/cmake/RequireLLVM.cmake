# Finds LLVM and Clang. A clang-tidy plugin works only with the major version
# that it was built against, and Clang's C++ interfaces change with each one.
set(CUTIDY_LLVM_MAJOR 22)

set(remedy "Run utils/setup, or pass -DLLVM_DIR=<prefix>/lib/cmake/llvm. Without root:
  micromamba create -p ~/llvm -c conda-forge --file utils/conda-packages.txt
  export CUTIDY_CONDA_PREFIX=~/llvm
and configure a new build folder.")

find_package(LLVM CONFIG QUIET HINTS "/usr/lib/llvm-${CUTIDY_LLVM_MAJOR}")
if(NOT LLVM_FOUND)
  message(FATAL_ERROR "cutidy needs LLVM ${CUTIDY_LLVM_MAJOR}, and none was "
    "found. ${remedy}")
endif()
if(NOT LLVM_VERSION_MAJOR EQUAL CUTIDY_LLVM_MAJOR)
  message(FATAL_ERROR "cutidy needs LLVM ${CUTIDY_LLVM_MAJOR}, but ${LLVM_DIR} "
    "is LLVM ${LLVM_PACKAGE_VERSION}. ${remedy}")
endif()

# Debian's ClangConfig.cmake insists on every Clang tool being installed, so
# the few libraries that are needed are looked up by name.
function(cutidy_import_clang_library name)
  find_library(CUTIDY_${name}_LIBRARY ${name}
    PATHS "${LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH)
  if(NOT CUTIDY_${name}_LIBRARY)
    message(FATAL_ERROR "${LLVM_LIBRARY_DIR} has no ${name} library. Install "
      "libclang-${CUTIDY_LLVM_MAJOR}-dev and "
      "libclang-cpp${CUTIDY_LLVM_MAJOR}-dev, or run utils/setup.")
  endif()
  add_library(Clang::${name} UNKNOWN IMPORTED GLOBAL)
  set_target_properties(Clang::${name} PROPERTIES
    IMPORTED_LOCATION "${CUTIDY_${name}_LIBRARY}"
    INTERFACE_LINK_LIBRARIES "${ARGN}")
endfunction()

# The linker takes from these only what the programs reach.
file(GLOB archives "${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a"
  "${LLVM_LIBRARY_DIR}/libLLVM*.a")
list(FILTER archives EXCLUDE REGEX "libclang(Tidy|Daemon|Doc)[^/]*$")
# As one word, so that CMake keeps the group together.
list(JOIN archives "," archives)
add_library(Clang::archives INTERFACE IMPORTED GLOBAL)
target_link_libraries(Clang::archives INTERFACE
  "-Wl,--start-group,${archives},--end-group" ${CMAKE_DL_LIBS} rt)

if(CUTIDY_STANDALONE)
  target_link_libraries(Clang::archives INTERFACE
    "${LLVM_LIBRARY_DIR}/libz.a" "${LLVM_LIBRARY_DIR}/libzstd.a")
  set(clang Clang::archives)
else()
  cutidy_import_clang_library(clang-cpp LLVM)
  set(clang Clang::clang-cpp)
  # Loading the shared libraries takes longer than a run in which nothing has
  # changed, so a program may ask for the archives. Not every LLVM has them.
  if(archives MATCHES "libclangSema.*libLLVMSupport|libLLVMSupport.*libclangSema")
    target_link_directories(Clang::archives INTERFACE "${LLVM_LIBRARY_DIR}")
    target_link_libraries(Clang::archives INTERFACE -l:libz.so.1
      $<$<BOOL:${LLVM_ENABLE_ZSTD}>:-l:libzstd.so.1>
      $<$<BOOL:${LLVM_WITH_Z3}>:-l:libz3.so.4>)
    set(clang "$<IF:$<BOOL:$<TARGET_PROPERTY:PREFERS_ARCHIVES>>,Clang::archives,${clang}>")
  endif()
endif()
add_library(Clang::libraries INTERFACE IMPORTED GLOBAL)
target_link_libraries(Clang::libraries INTERFACE "${clang}")
cutidy_import_clang_library(clangTidy Clang::libraries)
