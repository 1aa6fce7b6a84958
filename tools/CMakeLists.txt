add_subdirectory(cutidy)
add_subdirectory(cutidy-plugin)
add_subdirectory(cutidy-clangd)
