add_subdirectory(cutidy-plugin)
