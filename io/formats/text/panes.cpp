#include "formats/text/panes.hpp"

#include "schema/field_names.hpp"

namespace bitdoku::io {

Panes panes_under(std::string_view heading) {
  constexpr std::string_view kNext = "  # ";
  Panes panes;
  if (!heading.starts_with("# ") || heading.find(kNext) == heading.npos) return panes;
  bool has_named_grid = false;
  for (Pane pane; pane.end != heading.npos; pane.begin = pane.end) {
    const std::size_t next = heading.find(kNext, pane.begin);
    pane.end = next == heading.npos ? next : next + kNext.find('#');
    const FieldRole role = role_of(pane.of(heading));
    if (pane.begin == 0 || role == FieldRole::kPuzzle) panes.puzzle = pane;
    if (role == FieldRole::kSolution) panes.solution = pane;
    has_named_grid |= role != FieldRole::kOther;
  }
  return has_named_grid ? panes : Panes{};
}

}  // namespace bitdoku::io
