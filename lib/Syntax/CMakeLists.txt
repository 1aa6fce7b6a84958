cutidy_add_library(cutidySyntax
  Calls.cpp
  Directives.cpp
  Loops.cpp
  Names.cpp
  Nodes.cpp
  Parents.cpp
  )
