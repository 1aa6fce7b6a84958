# Indexing the standard library would take most of each test.
Index:
  StandardLibrary: false
# A fix may leave an include unused, which is not cutidy's to remove.
Diagnostics:
  UnusedIncludes: None
