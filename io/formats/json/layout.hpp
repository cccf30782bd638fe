// Where an input's records are, and where each has its puzzle. See docs/json.md.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "formats/json/path.hpp"
#include "records/reader.hpp"

namespace bitdoku::io::json {

struct Layout : io::Layout {
  // ---- Within a record ----
  Path puzzle;  // empty: the record is the puzzle itself
  std::optional<Path> solution;
  std::optional<Path> regions;       // as in Roles
  bool are_keys_puzzles = false;     // and the record is the solution
  std::vector<std::string> columns;  // the names of a row's elements, as pandas lists them

  std::string_view name_of(const Step& step) const {
    return std::cmp_less(step.index, columns.size()) && step.is_index() ? columns[step.index]
                                                                        : step.key;
  }

  std::string_view field_name(std::string_view name) const;  // for one from for_each_field()

  // ---- The first record ----
  char opener = 0;      // its first byte
  std::string opening;  // as opening_of() gives it
  bool is_full = false;
  bool has_own_rules = false;      // so a tag on the whole file only describes them
  std::optional<std::string> key;  // if the records are an object's members
  std::string key_field = "key";   // the name under which --keep shows a record's key

  // ---- Around the records ----
  // Where the containers around the first record start in the input, outermost first.
  std::vector<std::uint64_t> containers;
  bool keeps_keys = false;  // in copies of the records: all seen so far have one, and no two alike
  bool has_records = true;  // or a list that is plainly empty
};

bool is_json(const Head& head, const ReadOptions& options);

[[noreturn]] void refuse_without_puzzles(const std::string& name, const ReadOptions& options);

// With the number of each column that the options name.
ReadOptions with_numbered_columns(ReadOptions options, const std::vector<std::string>& columns);

LayoutPtr sniff(const Head& head, const ReadOptions& options);
std::shared_ptr<Reader> make_reader(LayoutPtr layout, const ReadOptions& options);

}  // namespace bitdoku::io::json
