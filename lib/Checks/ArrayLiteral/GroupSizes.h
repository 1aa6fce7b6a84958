//===- GroupSizes.h - The sizes of a group of containers ------------------===//

#ifndef CUTIDY_LIB_CHECKS_ARRAYLITERAL_GROUPSIZES_H
#define CUTIDY_LIB_CHECKS_ARRAYLITERAL_GROUPSIZES_H

#include "ContainerGroup.h"

namespace clang::cutidy::array_literal {

/// The fixed-size types that can stand for a `ContainerGroup`.
class GroupSizes {
public:
  struct Level {
    /// The number of elements, or the most that there can be.
    Extent Capacity;
    /// Whether the number differs between containers or over time.
    bool Varies = false;
  };

  GroupSizes(const ContainerGroup &Group, Analyses &Unit)
      : GroupSizes(Group, Unit, 0) {}

  /// Why there are none.
  const std::optional<Obstacle> &obstacle() const { return Blocked; }

  /// The level for containers of the type \p T.
  const Level &of(QualType T) const { return Levels[rankOf(T) - 1]; }
  ArrayRef<Level> levels() const { return Levels; }

  /// The size of the largest container.
  uint64_t bytes() const { return Bytes; }

private:
  using Operation = ContainerGroup::Operation;

  GroupSizes(const ContainerGroup &Group, Analyses &Unit, unsigned Depth);

  void allow(unsigned Rank, const Extent &Size);
  void addGrowth(unsigned Rank);
  std::optional<Extent> guardOf(const Operation &Growth) const;
  std::optional<Extent> timesRun(const Operation &Growth) const;
  std::optional<Extent> iterationsOf(const Stmt &Loop,
                                     const FunctionDecl &In) const;

  const ContainerGroup &Group;
  Analyses &Unit;
  /// How many other groups wait for this one to bound their loops.
  unsigned Depth;
  SmallVector<Level, 2> Levels;
  SmallVector<bool, 2> IsSized;
  uint64_t Bytes = 0;
  std::optional<Obstacle> Blocked;
};

} // namespace clang::cutidy::array_literal

#endif // CUTIDY_LIB_CHECKS_ARRAYLITERAL_GROUPSIZES_H
