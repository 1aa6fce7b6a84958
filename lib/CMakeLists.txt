add_subdirectory(Toolchain)
add_subdirectory(Analysis)
add_subdirectory(Edit)
add_subdirectory(Checks)
