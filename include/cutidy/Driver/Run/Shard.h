//===- Shard.h - A run in parts -------------------------------------------===//
//
// A shard hands over what each of its units found, before findings are merged
// or filtered. Joining shards therefore gives exactly the state that one run
// has after its first parses, and all that follows is the same code.
//
//===----------------------------------------------------------------------===//

#ifndef CUTIDY_DRIVER_RUN_SHARD_H
#define CUTIDY_DRIVER_RUN_SHARD_H

#include "cutidy/Driver/Program/Census.h"
#include "cutidy/Driver/Run/Run.h"

namespace clang::cutidy {

/// The places in `Work.Units` of a shard's units. Files are dealt out in the
/// order of their paths, each with all its configurations.
std::vector<size_t> unitsOfShard(const Workload &Work, ShardNumber Number);

/// The "shard" member of the JSON report. \p Units holds the shard's
/// units, and then their witnesses.
llvm::json::Value describeShard(const RunOptions &Options, const Workload &Work,
                                const Analyzer &Units,
                                const CensusRecord &Words);

struct JoinedShards {
  FileSelection Files;
  CheckSettings Checks;
  Workload Work;
  /// One for each unit.
  std::vector<ParseResult> Results;
  CensusRecord Words;
};

/// Reads the JSON reports of all shards of one run. They may come from other
/// checkouts, as long as those held the same text as \p Disk.
Expected<JoinedShards> joinShards(ArrayRef<std::string> Paths,
                                  SourceFiles &Disk);

} // namespace clang::cutidy

#endif // CUTIDY_DRIVER_RUN_SHARD_H
