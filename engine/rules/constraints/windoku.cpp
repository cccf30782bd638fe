// Windoku: extra regions in the shape of a box, one cell from the edge and from each other.
#include "rules/catalog.hpp"
#include "rules/json_forms.hpp"

namespace bitdoku::engine {
namespace {
namespace windoku {

void expand(const Clue& /*flag*/, const Rules& rules, std::vector<Clue>& parts) {
  const auto [side, height, width] = rules.shape;
  for (int top = 1; top + height < side; top += height + 1) {
    for (int left = 1; left + width < side; left += width + 1) {
      Clue& window = parts.emplace_back(Clue{&kWindoku});
      for (int place = 0; place < side; ++place) {
        window.cells.push_back((top + place / width) * side + left + place % width);
      }
    }
  }
}

void read(const Json& value, ClueReader& reader) {
  const Shape& shape = reader.rules().shape;
  if (!shape.has_boxes() || shape.box_rows != shape.box_columns) {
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
