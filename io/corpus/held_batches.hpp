#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "core/batch.hpp"
#include "corpus/spill_file.hpp"

namespace bitdoku {

// What the pipeline's number stage gave a batch.
struct Numbering {
  std::uint64_t first_line;
  std::uint64_t first_record;
  std::uint64_t first_ordinal;
};

// Batches on disk, as their source read them. A pipe cannot be read twice, and a file could change.
class HeldBatches {
 public:
  explicit HeldBatches(const std::string& folder) : file_(folder) {}

  // `cuts` are the positions that the batch had before it was parsed.
  void push(const Batch& batch, const RawVector<Position>& cuts);

  void start_reading() { file_.start_reading(); }

  // Fills a cleared batch for parsing, and gives it its statuses back. False after the last.
  bool pop(Batch& batch, Numbering& numbering);

 private:
  SpillFile file_;
  std::map<std::uint64_t, std::shared_ptr<const Origin>> origins_;  // by Origin::index
};

}  // namespace bitdoku
