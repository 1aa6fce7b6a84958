cutidy_add_library(cutidySyntax
  Names.cpp
  )
