//===- LibraryWalk.h - Following calls through library code ---------------===//

#ifndef CUTIDY_LIB_ANALYSIS_DEVICE_LIBRARYWALK_H
#define CUTIDY_LIB_ANALYSIS_DEVICE_LIBRARYWALK_H

#include "cutidy/Analysis/BuildFlags.h"
#include "cutidy/Analysis/Device/DeviceCode.h"
#include <vector>

namespace clang::cutidy {

/// Whether the user wrote the body of \p Function, rather than a library or the
/// compiler.
bool isWrittenByUser(const FunctionDecl &Function);

/// Whether the device cannot do \p U, whatever its target goes on to do.
bool isHostOnly(const Use &U, const BuildFlags &Flags);

/// Finds where a call into a library comes out again: in a function of the
/// user's, or at something that the device cannot do.
class LibraryWalk {
public:
  using Path = SmallVector<Use, 0>;

  explicit LibraryWalk(Analyses &Unit)
      : AllUses(Unit.get<Uses>()), Flags(Unit.get<BuildFlags>()) {}

  /// Calls \p Visit for each place at which \p U, a use in the device function
  /// \p In, ends up: itself, or the ways out of the library that it calls.
  void trace(const FunctionDecl &In, const Use &U,
             llvm::function_ref<void(Fault)> Visit);

  /// The ways out of \p Function when device code calls it. Of those that end
  /// inside the library, only the shortest is listed.
  ArrayRef<Path> fromDevice(const FunctionDecl &Function);

  /// The same for the kernels that \p Function launches when the host calls it.
  ArrayRef<Path> fromHost(const FunctionDecl &Function);

private:
  /// How much of a function's body counts.
  enum class Mode {
    /// It runs on the host, and matters for the kernels that it names.
    Host,
    /// It was not written for the device, so every use counts.
    Suspect,
    /// A library annotated it, or a caller of it. Such code has host paths that
    /// the device never takes, so only what the user passed in counts.
    Trusted,
  };

  std::vector<Path> walk(const FunctionDecl &Start, Mode StartMode);

  Uses &AllUses;
  const BuildFlags &Flags;
  llvm::DenseMap<const FunctionDecl *, std::vector<Path>> FromDevice, FromHost;
};

} // namespace clang::cutidy

#endif // CUTIDY_LIB_ANALYSIS_DEVICE_LIBRARYWALK_H
