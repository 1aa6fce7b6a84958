//===- Precondition.h - What a rewrite has to show ------------------------===//

#ifndef CUTIDY_EDIT_PRECONDITION_H
#define CUTIDY_EDIT_PRECONDITION_H

#include "llvm/ADT/StringRef.h"

namespace clang::cutidy {

/// A rewrite lists those that it needs. The page of each check says what they
/// come to for its fixes.
enum class Precondition {
  /// Every use of what changes is in view, and suits the change.
  Uses,
  /// Nothing that has an effect is repeated, dropped or moved.
  Effects,
  /// The new text computes what the old did, in types at least as wide.
  Meaning,
  /// No code relies on a layout, an alignment or an address that changes.
  Layout,
  /// The stack and the registers suffice.
  Resources,
  /// The new launch runs each index of the old once, and others do nothing.
  Work,
  /// nvcc allows the result on the device.
  Device,
  /// In the new order, every read sees the write that was meant for it.
  Order,
};

/// Completes "assumes that ...".
inline llvm::StringRef describe(Precondition What) {
  static constexpr llvm::StringLiteral Texts[] = {
      "every use suits the change",
      "no effect is repeated, dropped or moved",
      "the new code computes the same",
      "nothing relies on the old layout",
      "the stack and the registers suffice",
      "the new launch does the same work",
      "the result is valid device code",
      "the new order changes no data"};
  return Texts[static_cast<size_t>(What)];
}

} // namespace clang::cutidy

#endif // CUTIDY_EDIT_PRECONDITION_H
