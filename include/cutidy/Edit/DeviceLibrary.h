//===- DeviceLibrary.h - Writing the names of libcu++ ---------------------===//

#ifndef CUTIDY_EDIT_DEVICELIBRARY_H
#define CUTIDY_EDIT_DEVICELIBRARY_H

#include "cutidy/Analysis/Analyses.h"

namespace clang::cutidy {

/// Spells the members of `cuda::std` so that they are found anywhere in the
/// user's code, which may have a namespace `cuda` of its own.
class DeviceLibrary {
public:
  explicit DeviceLibrary(Analyses &Unit);

  /// \p Name with its qualifier, such as "cuda::std::array".
  std::string qualify(StringRef Name) const;

private:
  bool IsHidden = false;
};

} // namespace clang::cutidy

#endif // CUTIDY_EDIT_DEVICELIBRARY_H
