// Windoku: extra regions in the shape of a box, one cell from the edge and from each other.
#include <cmath>

#include "rules/catalog.hpp"
#include "rules/json_forms.hpp"

namespace bitdoku::engine {
namespace {
namespace windoku {

// 0 if the side is no square.
int window_length(int side) {
  const auto length = static_cast<int>(std::sqrt(side));
  return length * length == side ? length : 0;
}

void expand(const Clue& /*flag*/, const Rules& rules, std::vector<Clue>& parts) {
  const int side = rules.shape.side;
  const int length = window_length(side);
  for (int top = 1; length > 0 && top + length < side; top += length + 1) {
    for (int left = 1; left + length < side; left += length + 1) {
      Clue& window = parts.emplace_back(Clue{&kWindoku});
      for (int place = 0; place < side; ++place) {
        window.cells.push_back((top + place / length) * side + left + place % length);
      }
    }
  }
}

void read(const Json& value, ClueReader& reader) {
  if (window_length(reader.side()) == 0) {
    throw Error("windoku needs square boxes: state its windows as extra_regions");
  }
  read_flag(value, reader);
}

}  // namespace windoku
}  // namespace

const Constraint kWindoku = {.key = "windoku",
                             .aliases = "hyper",
                             .noun = "window",
                             .title = "Windoku",
                             .read = windoku::read,
                             .write = write_flag,
                             .expand = windoku::expand,
                             .is_distinct = true,
                             .look = Look::kShade};

}  // namespace bitdoku::engine
