cutidy_add_library(cutidyPlatform
  Library.cpp
  Limits.cpp

  LINK cutidySyntax
  )
