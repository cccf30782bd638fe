#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/batch.hpp"
#include "operations/corpus/spill_file.hpp"

namespace bitdoku::ops {

// Parsed batches on disk. A pipe cannot be read twice, and not every format can be parsed twice.
class HeldBatches {
 public:
  explicit HeldBatches(const std::string& folder) : file_(folder) {}

  // Keeps the batch's text, all that parsing gave it, and its statuses. What is left of the batch
  // only moves the progress bar.
  void push_and_empty(Batch& batch);

  void start_reading() { file_.start_reading(); }

  // Fills a cleared batch. False after the last.
  bool pop(Batch& batch, Numbering& numbering);

 private:
  SpillFile file_;
  std::vector<std::shared_ptr<const Origin>> origins_;
};

// One record as bytes, with its text and fields, for this process alone to add to another batch.
void pack_record(const Batch& batch, std::size_t record, Bytes& out);
void unpack_record(std::string_view packed, Batch& batch);

}  // namespace bitdoku::ops
