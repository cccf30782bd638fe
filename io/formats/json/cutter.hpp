// The serial stage of JSON: walks the wrappers, and marks off the records in them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/records.hpp"
#include "formats/json/layout.hpp"
#include "formats/json/scanner.hpp"
#include "formats/json/search.hpp"

namespace bitdoku::io::json {

class Cutter {
 public:
  // The arguments must outlive it.
  Cutter(const std::string& name, const Layout& layout, const ReadOptions& options);

  // As Reader::cut(). Fills the batch's positions, a record's key included, and its line breaks.
  std::size_t cut(Records& batch, bool at_end);
  const std::string& fault() const { return fault_; }

  // Passes a batch that mark_elements() has taken whole, if an array of records does go on here.
  bool pass_elements(const Records& batch);

 private:
  enum class Kind : std::uint8_t {
    kRecord,
    kCollection,  // its members are records
    kWrapper,     // records lie deeper
    kMetadata,
    kUndecided,  // until more text comes
  };

  // An open container, or the input itself.
  struct Frame {
    Kind kind;
    char closer;
    std::uint64_t line;
    bool is_after_value = false;
    int members = 0;
  };

  // Each returns false, having changed nothing, if it needs more text.
  bool step();
  bool take_comment();
  bool take_member();
  bool take_value(const Member& member, Kind kind);

  void pass_space();
  void pass(std::size_t size, bool may_span_lines);
  void open(const Member& member, Kind kind);
  void finish() const;

  Kind classify(const Member& member);
  Kind kind_by_sites(const Sites& sites, std::string_view value) const;
  Kind kind_without_puzzles(const Member& member, std::string_view value) const;
  bool changes_rules(const std::string& key, std::string_view value) const;
  void refuse_unpaired(const Sites& sites) const;
  bool is_plain_record(const Member& member) const;

  bool is_between_elements() const;
  bool is_top_level() const { return frames_.size() == 1; }
  std::uint64_t line() const { return first_line_ + line_breaks_; }
  std::uint64_t line_of(const char* at) const;
  [[noreturn]] void fail(std::uint64_t line, std::string_view cause) const;
  [[noreturn]] void fail_too_deep() const;
  [[noreturn]] void fail_in(std::string_view value, const Extent& extent, Kind kind) const;

  const std::string& name_;
  const Layout& layout_;
  const ReadOptions& options_;
  Search search_;

  std::vector<Frame> frames_;
  Path path_;  // of the innermost frame

  std::uint64_t first_line_ = 1;
  std::size_t awaited_ = 0;  // bytes without which another scan of a long value is a waste
  bool has_records_ = false;
  std::string fault_;

  // During cut().
  Records* batch_ = nullptr;
  std::string_view rest_;
  std::uint32_t line_breaks_ = 0;
  bool at_end_ = false;
};

}  // namespace bitdoku::io::json
