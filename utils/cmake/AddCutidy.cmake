# Settings that all of cutidy's targets share.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

# Nearly all of a run is spent inside Clang, so higher levels only make the
# build slower.
string(REPLACE "-O3" "-O1" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

add_library(cutidyOptions INTERFACE)
target_include_directories(cutidyOptions INTERFACE
  "${PROJECT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/include")
target_include_directories(cutidyOptions SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
# -fPIC is spelled out because CMake would give executables -fPIE, and the
# precompiled header serves only targets with the same flags.
target_compile_options(cutidyOptions INTERFACE
  -fPIC -fno-exceptions -fvisibility-inlines-hidden
  -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers
  # libstdc++ 12's stable_sort calls a function that it deprecates itself.
  -Wno-deprecated-declarations
  $<$<BOOL:${CUTIDY_WERROR}>:-Werror>
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)
target_link_libraries(cutidyOptions INTERFACE Clang::libraries)

file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/Precompiled.cpp" CONTENT "")
add_library(cutidyPrecompiled OBJECT "${PROJECT_BINARY_DIR}/Precompiled.cpp")
target_link_libraries(cutidyPrecompiled PRIVATE cutidyOptions)
target_precompile_headers(cutidyPrecompiled PRIVATE
  "${PROJECT_SOURCE_DIR}/lib/Precompiled.h")

# Most of a source file's compile time goes to the Clang templates that it
# instantiates. A unity build pays that once for several files of one folder.
function(cutidy_combine_sources target)
  get_target_property(sources ${target} SOURCES)
  list(SORT sources)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${target}/${folder}" folder)
    list(APPEND in_${folder} ${source})
    list(LENGTH in_${folder} position)
    math(EXPR part "(${position} - 1) / 16")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}${part})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# cutidy_configure_target(<target> [<library>...])
function(cutidy_configure_target target)
  target_link_libraries(${target} PUBLIC ${ARGN} cutidyOptions)
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM cutidyPrecompiled)
  endif()
endfunction()

# cutidy_add_library(<name> <source>... [LINK <library>...])
function(cutidy_add_library name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  if(CUTIDY_UNITY_BUILD)
    cutidy_combine_sources(${name})
  endif()
  cutidy_configure_target(${name} ${ARG_LINK})
endfunction()

# cutidy_add_executable(<name> <source>... [LINK <library>...])
function(cutidy_add_executable name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  cutidy_configure_target(${name} ${ARG_LINK})
endfunction()
