find_package(GTest QUIET)
add_custom_target(cutidy-unit-tests)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# cutidy_add_unit_test(<name>Tests <source>... [LINK <library>...])
# lit runs every program in this folder whose name ends in "Tests".
function(cutidy_add_unit_test name)
  if(NOT GTest_FOUND)
    return()
  endif()
  cutidy_add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main)
  set_target_properties(${name} PROPERTIES
    EXCLUDE_FROM_ALL ON
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test/Unit")
  add_dependencies(cutidy-unit-tests ${name})
endfunction()
cutidy_add_unit_test(EditTests Edit/EditTest.cpp LINK cutidyEdit)
cutidy_add_unit_test(AnalysisTests
  Analysis/LaunchLimitsTest.cpp Analysis/FlowTest.cpp LINK cutidyAnalysis)

# The check in the manual is compiled as it stands there.
set(manual "${PROJECT_SOURCE_DIR}/docs/architecture.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manual}")
file(READ "${manual}" example)
string(REGEX REPLACE ".*```cpp\n([^`]*)```.*" "\\1" example "${example}")
file(CONFIGURE OUTPUT ExampleCheck.inc CONTENT "${example}" @ONLY)
include_directories("${CMAKE_CURRENT_BINARY_DIR}")
cutidy_add_unit_test(CheckTests Checks/ExampleCheckTest.cpp LINK cutidyDriver)

cutidy_add_unit_test(ToolchainTests
  Toolchain/CommandTest.cpp Toolchain/ToolkitTest.cpp LINK cutidyDriver)
cutidy_add_unit_test(DriverTests
  Driver/DriverTest.cpp Report/ReportTest.cpp LINK cutidyDriver)

# Coverage needs -DCMAKE_CXX_FLAGS=-fsanitize=address,fuzzer-no-link as well.
option(CUTIDY_BUILD_FUZZERS "Build the libFuzzer programs" OFF)
if(CUTIDY_BUILD_FUZZERS)
  cutidy_add_executable(cutidy-command-fuzzer Toolchain/CommandFuzzer.cpp
    LINK cutidyDriver -fsanitize=fuzzer)
  cutidy_add_executable(cutidy-baseline-fuzzer Driver/BaselineFuzzer.cpp
    LINK cutidyDriver -fsanitize=fuzzer)
endif()
