add_library(cutidy-plugin MODULE Plugin.cpp)
set_target_properties(cutidy-plugin PROPERTIES PREFIX "")
cutidy_configure_target(cutidy-plugin cutidyChecks)
