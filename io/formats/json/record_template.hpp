// Programs write every record alike, so one that simdjson has accepted is a template for the next:
//
//   record     {"id": 17, "puzzle": "4..1 ... 9.", "level": "easy"}
//   template   {"id": __, "puzzle": "#### ... ##", "level": ______}
//              '-run-'  '------------- run ----------------'      'run'
//
// A run has a fixed length and a range for each byte; a hole takes one plain JSON value. What fits
// is valid JSON of the same shape, and is read several times faster than it can be parsed.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/grid.hpp"
#include "formats/json/layout.hpp"
#include "records/record_builder.hpp"

namespace bitdoku::io::json {

class RecordTemplate {
 public:
  // Takes its shape from a valid record without rules. Fits nothing afterwards, unless the record
  // has a 9x9 puzzle of one byte a cell where the layout says.
  void learn(std::string_view record, const Layout& layout, bool reads_stored);
  void clear() { runs_.clear(); }

  // The length of the record that `text` starts with, or 0 if it does not fit. Reads up to
  // Bytes::kPadding past the text.
  std::size_t fit(std::string_view text);

  // Adds the record that last fitted.
  void add(Position position, RecordBuilder& builder);

 private:
  enum class Hole : std::uint8_t { kNone, kScalar, kCount };

  struct Run {
    std::uint32_t begin = 0;  // in `lowest_` and `spans_`
    std::uint32_t size = 0;
    Hole hole = Hole::kNone;       // that follows
    const char* fitted = nullptr;  // where it lay in the latest record
  };

  struct GridPlace {
    std::size_t run = 0;
    std::array<std::uint16_t, kCells> offsets;  // in the run
  };

  class Learner;

  std::string_view cells_at(const GridPlace& place);

  std::vector<Run> runs_;
  // Byte i fits if it exceeds lowest_[i] by at most spans_[i]. Runs are padded to whole vectors.
  std::vector<char> lowest_;
  std::vector<char> spans_;
  std::optional<GridPlace> puzzle_;
  std::optional<GridPlace> solution_;
  std::optional<std::size_t> run_before_clues_;
  std::array<char, kCells> cells_;
};

}  // namespace bitdoku::io::json
