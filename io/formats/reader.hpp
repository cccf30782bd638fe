#pragma once

#include <cstddef>

#include "core/batch.hpp"
#include "core/origin.hpp"

namespace bitdoku {

// One input in one format. It is the Origin of that input's batches, which keep it alive.
class Reader : public Origin {
 public:
  // Serial. `batch.text` holds the bytes that no earlier call took, as UTF-8 or Windows-1252.
  // Returns the length of a prefix that holds only whole records and what lies between them, as
  // long as it can be; with `at_end`, all of it. The rest comes again, with more behind it. May
  // fill `batch.positions` for parse(). Throws Error if the input cannot be read on.
  virtual std::size_t cut(Batch& batch, bool at_end) = 0;

  // Parallel. Fills the batch's records, through a RecordBuilder, and `batch.line_breaks`.
  virtual void parse(Batch& batch) const = 0;
};

}  // namespace bitdoku
