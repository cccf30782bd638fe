// Lets threads share a file whose records can be told apart only from its start, as a JSON array's.
//
//   read (serial)     guesses, from a few bytes, where a record ends
//   try_cut           finds the batch's records, as if the guess before it were right
//   settle (serial)   knows whether it was; if not, Reader::cut() does the work
//
// So a wrong guess costs time, and changes no result.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string_view>

#include "core/records.hpp"

namespace bitdoku::io {

class Reader;

class CutGuesser : public GuessedCut {
 public:
  explicit CutGuesser(Reader& reader) : reader_(reader) {}

  // Where a record seems to end in `text`, which is from anywhere in the file.
  virtual std::optional<std::size_t> guess(std::string_view text) const = 0;

  void try_cut(Records& batch) const final;
  void settle(Records& batch) final;

 private:
  // Fills the batch's positions and line breaks as Reader::cut() would, after a record. False if
  // the text is anything but further records of the same list.
  virtual bool mark_records(Records& batch) const = 0;

  // Takes marked records in place of Reader::cut(), unless its last call ended anywhere else.
  virtual bool take_marked(const Records& batch) = 0;

  void cut_again(Records& batch);

  Reader& reader_;
  Bytes held_;  // what the last cut left
  std::uint64_t offset_ = 0;
  std::exception_ptr failure_;  // held until the records before it are out
};

}  // namespace bitdoku::io
