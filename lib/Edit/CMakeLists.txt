cutidy_add_library(cutidyEdit
  Fix.cpp
  FreshNames.cpp
  Snippet.cpp
  SourceText.cpp
  Statements.cpp
  )
