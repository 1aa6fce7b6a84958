# Defaults that have to be chosen before project(). The user's choice wins.

# Clang builds its own headers faster than GCC does.
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(CUTIDY_DEFAULT_CXX clang++-22)
  if(CUTIDY_DEFAULT_CXX)
    set(CMAKE_CXX_COMPILER "${CUTIDY_DEFAULT_CXX}")
  endif()
endif()

if(NOT DEFINED CMAKE_BUILD_TYPE AND NOT DEFINED ENV{CMAKE_BUILD_TYPE})
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build")
endif()

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
