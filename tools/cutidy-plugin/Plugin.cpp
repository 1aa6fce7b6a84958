//===- Plugin.cpp - The checks, for clang-tidy --load ---------------------===//

#include "cutidy/Checks/CudaModule.h"

/// Loading the plugin has to run the module's registration, which nothing else
/// would pull out of the static library.
[[maybe_unused]] static const int Anchor = clang::cutidy::CudaModuleAnchor;
