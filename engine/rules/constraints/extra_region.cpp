// The cells of an extra region hold different digits, besides the boxes.
#include "rules/catalog.hpp"
#include "rules/json_forms.hpp"

namespace bitdoku::engine {
namespace {
namespace extra_region {

void read(const Json& value, ClueReader& reader) {
  for_each_line(value, reader, false, [](StatedLine region, ClueReader& to) {
    expect_distinct(region.cells, to);
    to.add(std::move(region.cells));
  });
}

}  // namespace extra_region
}  // namespace

const Constraint kExtraRegion = {.key = "extra_regions",
                                 .aliases = "extraregion",
                                 .noun = "extra region",
                                 .title = "extra regions",
                                 .read = extra_region::read,
                                 .write = write_lines,
                                 .is_distinct = true,
                                 .look = Look::kShade};

}  // namespace bitdoku::engine
