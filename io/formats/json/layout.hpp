// Where an input's records are, and where each has its puzzle. See docs/json.md.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cells/spelling.hpp"
#include "formats/detection.hpp"
#include "formats/json/path.hpp"

namespace bitdoku::io::json {

struct Layout {
  bool is_lines = false;

  // ---- Within a record ----
  Path puzzle;  // empty: the record is the puzzle itself
  std::optional<Path> solution;
  Spelling spelling;

  // ---- The first record ----
  char opener = 0;  // its first byte
  bool is_full = false;
  std::optional<std::string> key;        // if the records are an object's members
  std::vector<std::string> field_names;  // beside the puzzle
  std::string key_field = "key";         // the name under which --keep shows a record's key

  // ---- Around the records ----
  // Where the containers around the first record start in the input, outermost first.
  std::vector<std::uint64_t> containers;
  bool keeps_keys = false;  // in copies of the records: all seen so far have one, and no two alike
  bool has_records = true;  // or a list that is plainly empty
};

// Nothing if more text is needed; more never changes the answer. Throws Error if the options
// do not fit the first record, or its spelling is ambiguous.
std::optional<Layout> detect_layout(const std::string& name, const Head& head,
                                    const ReadOptions& options);

}  // namespace bitdoku::io::json
