#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "core/origin.hpp"
#include "core/records.hpp"

namespace bitdoku::io {

class InputFile;
struct Spelling;

// A longer record ends the run. The largest real ones, 64x64 grids with solutions, have 50 KiB.
inline constexpr std::size_t kLargestRecord = std::size_t{16} << 20;

// One input in one format. It is the Origin of that input's batches, which keep it alive.
class Reader : public Origin {
 public:
  // Serial. `batch.text` holds the bytes that no earlier call took, as UTF-8 or Windows-1252.
  // Returns the length of a prefix that holds only whole records and what lies between them, as
  // long as it can be; with `at_end`, all of it. The rest comes again, with more behind it. May
  // fill `batch.positions` for parse(). Throws Error if the input cannot be read on.
  virtual std::size_t cut(Records& batch, bool at_end) = 0;

  // Why the input cannot be read on after the latest cut(), whose records are still delivered.
  virtual std::string_view fault() const { return {}; }

  // Parallel. Fills the batch's records, through a RecordBuilder, and `batch.line_breaks`.
  virtual void parse(Records& batch) const = 0;

  // Whether parse() needs no cut() before it, given text that starts at a line which
  // starts_record(). Such a file is read by the parallel stage, and can be sharded.
  virtual bool cuts_without_state() const { return format == "jsonl"; }

  // Whether no record spans the start of this line, whatever came before it.
  virtual bool starts_record(std::string_view /*line*/) const { return true; }

  void close() const override { file.reset(); }

  // Where the batches' unread bytes are. It stays open as long as one of them needs it.
  mutable std::shared_ptr<const InputFile> file;

 protected:
  // Starts `arrangement`, and adds the fields that the spelling itself brings.
  void describe(const Spelling& spelling);
};

}  // namespace bitdoku::io
