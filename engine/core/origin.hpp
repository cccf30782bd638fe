#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.hpp"

namespace bitdoku {

enum class Encoding : std::uint8_t { kBytes, kUtf16LittleEndian, kUtf16BigEndian };

// What surrounds records in a valid file of the input's own format:
//
//   prefix  record  separator  record  ...  suffix
struct Framing {
  std::string prefix;  // a byte order mark (as UTF-8), a CSV header, "[", ...
  std::string separator;
  std::string suffix;
  std::string line_end;  // if not empty, goes after a record that does not end in a line break
  Encoding encoding = Encoding::kBytes;  // of the file; in memory, UTF-16 has become UTF-8

  friend bool operator==(const Framing&, const Framing&) = default;
};

// What an input's records are like.
struct InputTraits {
  std::string format;  // as --from spells it
  Framing framing;
  std::string arrangement;  // in words: what its records must share with others in one file
  std::vector<std::string> field_names;  // of the fields beside the puzzle, in the first record
  std::string solution_field;            // as --solution-field would name it
  bool has_stored_solutions = false;     // the header or the first record has one
  std::optional<std::uint64_t> stated_records;  // a count line
  std::uint64_t stated_records_line = 0;
  std::string unapplied_rules;  // what the text above the records says of a variant, and where
};

// The input that a batch came from. It is complete before the input's first batch is parsed, and
// does not change afterwards.
struct Origin : InputTraits {
  Origin() = default;
  Origin(const Origin&) = delete;
  Origin& operator=(const Origin&) = delete;
  virtual ~Origin() = default;

  // Lets go of the file, once every batch is parsed.
  virtual void close() const {}

  std::string name;          // as the user gave it, or "<stdin>"
  std::size_t index = 0;     // among the run's inputs
  std::size_t part = 0;      // the same, where each shard in a folder of Parquet counts
  bool is_columnar = false;  // its records have no text, and Batch::raw() only refers to them
};

}  // namespace bitdoku
