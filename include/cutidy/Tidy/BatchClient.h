//===- BatchClient.h - The checks' line to the batch driver ---------------===//

#ifndef CUTIDY_TIDY_BATCHCLIENT_H
#define CUTIDY_TIDY_BATCHCLIENT_H

#include "cutidy/Tidy/CheckedUnit.h"

namespace clang::cutidy {

/// While one exists, the checks run for the batch driver, which has one parse
/// at a time in each process. A fault whose check is off is then left alone,
/// and is not turned into a compiler error.
class BatchClient {
public:
  BatchClient() { Current = this; }
  virtual ~BatchClient() { Current = nullptr; }
  static BatchClient *current() { return Current; }

  /// Comes before the checks run over \p Unit.
  virtual void prepare(CheckedUnit &Unit) = 0;
  /// Says whether to emit \p F. A diagnostic cannot carry all that it has.
  virtual bool admit(StringRef Check, const Finding &F, CheckedUnit &Unit) = 0;
  /// Comes last. Says whether the checks are to run again, over a new unit.
  virtual bool finish(CheckedUnit &Unit) = 0;

private:
  static inline BatchClient *Current = nullptr;
};

} // namespace clang::cutidy

#endif // CUTIDY_TIDY_BATCHCLIENT_H
