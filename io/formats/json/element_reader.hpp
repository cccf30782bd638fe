#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "formats/json/document.hpp"
#include "formats/json/grid_value.hpp"
#include "formats/json/layout.hpp"
#include "records/record_builder.hpp"
#include "schema/field_names.hpp"

namespace bitdoku::io::json {

// Finds the puzzle, its rules, its solution and its clue count in a record that simdjson parsed.
class ElementReader {
 public:
  struct Target {
    Records& batch;
    RecordBuilder& builder;
    const Layout& layout;
    const ReadOptions& options;
  };

  // Adds one record.
  void add(Position position, Element record, const Target& target);

  // Of the latest record: where its puzzle is, and whether it is as the layout says, without rules.
  const Path& puzzle_path() const { return *path_; }
  bool is_ordinary() const { return path_ != &other_path_ && !parts_.has_rules; }

 private:
  struct Meaning {
    std::string key;
    FieldRole role = FieldRole::kOther;
    Topic topic = Topic::kOther;
    bool is_watched = false;
  };

  struct Named {
    std::string_view key;
    Element value;
  };

  // What a record's members turned out to be.
  struct Parts {
    std::optional<Element> puzzle;
    std::optional<Named> solution;  // by its name
    std::optional<Element> clues;
    std::optional<Named> other_puzzle;  // under another of a puzzle's names
    bool has_rules = false;
    bool repeats_key = false;  // on the way to the puzzle
    std::size_t members = 0;
    StatedRules stated;
  };

  void find_parts(Element record, const Path& puzzle);
  std::optional<Element> read_members(Object object, std::string_view wanted);
  void note_member(std::string_view key, Element value);
  void note_role(FieldRole role, const Named& member);
  void note_columns(Array row, const Layout& layout);
  void settle_size(RecordBuilder& builder) const;
  void find_elsewhere(Element record, const Target& target);
  void add_grid(Position position, Element value, const Target& target);
  void add_stored(Element record, const Target& target);

  Parts parts_;
  bool follows_speakers_ = true;
  std::vector<Object> holders_;
  const Path* path_ = nullptr;
  Path other_path_;
  GridValue grid_;
  std::array<Meaning, 64> meanings_;  // by place: records mostly have the same keys in one order
};

}  // namespace bitdoku::io::json
