cutidy_add_library(cutidyEdit
  AnnotationStyle.cpp
  Annotations.cpp
  DeviceLibrary.cpp
  Fix.cpp
  FreshNames.cpp
  Reorder.cpp
  Sides.cpp
  Snippet.cpp
  SourceText.cpp
  Statements.cpp

  LINK cutidyAnalysis
  )
