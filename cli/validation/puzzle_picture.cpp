#include "validation/puzzle_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

#include "rules/catalog.hpp"
#include "rules/geometry.hpp"
#include "writers/escape.hpp"

namespace bitdoku::cli {
namespace {

using engine::Look;

constexpr double kCell = 24;  // pixels
constexpr std::string_view kInk = "var(--ink)";

struct Point {
  double x;
  double y;
};

std::string label_of(const Clue& clue, int side) {
  const auto label = clue.constraint->label;
  return label != nullptr ? label(clue, side) : fmt::format("{}", fmt::join(clue.values, " "));
}

class Picture {
 public:
  explicit Picture(int side) : side_(side) {}

  const std::string& svg() const { return svg_; }

  void fault(int cell) { svg_ += fmt::format(R"(<path class="fault" d="{}"/>)", square(cell, 11)); }

  void digit(int cell, std::string_view text, bool is_given) {
    write(centre(cell), text, is_given ? R"(class="given")" : "");
  }

  void cell_borders() {
    std::string path;
    for (int line = 0; line <= side_; ++line) {
      path += fmt::format("M0 {0}h{1}M{0} 0v{1}", line * kCell, side_ * kCell);
    }
    stroke(path, "var(--line)", 1);
    stroke(fmt::format("M0 0h{0}v{0}H0z", side_ * kCell), kInk, 2);
  }

  void thick_border(const std::vector<int>& cells) { stroke(border(cells, kCell / 2), kInk, 2); }

  void faint_line(std::span<const int> cells) { stroke(line(cells), "gray", 1); }

  void draw(const Clue& clue) {
    const std::string_view colour = clue.constraint->colour;
    const Look look = clue.constraint->look;
    const std::span<const int> cells = clue.cells;
    // One group, so that shapes which overlap are no darker there.
    const auto tint = [&](const std::string& area, const std::string& path) {
      svg_ += fmt::format(R"(<g opacity=".4"><path d="{0}" fill="{1}"/>)", area, colour);
      stroke(path, colour, 6);
      svg_ += "</g>";
    };
    switch (look) {
      case Look::kCaption: break;
      case Look::kRegion: thick_border(clue.cells); break;
      case Look::kCage: cage(clue); break;
      case Look::kShade: tint(each(cells, &Picture::square, kCell / 2), ""); break;
      case Look::kDiscs: tint(each(cells, &Picture::disc, 9), ""); break;
      case Look::kSquares:
        tint(each(cells, &Picture::square, 9), "");
        if (clue.constraint->label != nullptr) corner_label(cells.front(), label_of(clue, side_));
        break;
      case Look::kLine: tint("", line(cells)); break;
      case Look::kBulbLine: tint(disc(cells.front(), 10), line(cells)); break;
      case Look::kRingLine:
        stroke(disc(cells.front(), 10) + disc(cells.back(), 10) + line(cells), colour, 1.2);
        break;
      case Look::kArrow: arrow(clue); break;
      case Look::kBadge: badge(clue); break;
      case Look::kOutside: outside(clue); break;
    }
  }

 private:
  Point centre(int cell) const {
    const int row = cell / side_;
    return {(cell % side_ + 0.5) * kCell, (row + 0.5) * kCell};
  }

  // ---- Paths ----

  static std::string circle(Point at, double radius) {
    return fmt::format("M{0} {1}a{2} {2} 0 0 0 {3} 0a{2} {2} 0 0 0 -{3} 0", at.x - radius, at.y,
                       radius, 2 * radius);
  }
  std::string disc(int cell, double radius) const { return circle(centre(cell), radius); }

  std::string square(int cell, double reach) const {
    const Point at = centre(cell);
    return fmt::format("M{0} {1}h{2}v{2}h-{2}z", at.x - reach, at.y - reach, 2 * reach);
  }

  std::string each(std::span<const int> cells, std::string (Picture::*shape)(int, double) const,
                   double size) const {
    std::string path;
    for (const int cell : cells) path += (this->*shape)(cell, size);
    return path;
  }

  std::string line(std::span<const int> cells) const {
    std::string path;
    for (const int cell : cells)
      path += fmt::format("{}{} {}", path.empty() ? 'M' : 'L', centre(cell).x, centre(cell).y);
    return path;
  }

  // The sides that face other cells, `reach` from the centres.
  std::string border(const std::vector<int>& cells, double reach) const {
    std::string path;
    for (const int cell : cells) {
      const auto has = [&](int down, int right) {
        return std::ranges::count(cells, engine::step_from(cell, {down, right}, side_)) > 0;
      };
      for (const auto [down, right] : {engine::Offset{0, 1}, {1, 0}, {0, -1}, {-1, 0}}) {
        if (has(down, right)) continue;
        for (const int way : {-1, 1}) {
          const double along = way * (has(way * right, way * down) ? kCell / 2 : reach);
          path += fmt::format("{}{} {}", way < 0 ? 'M' : 'L',
                              centre(cell).x + right * reach + down * along,
                              centre(cell).y + down * reach + right * along);
        }
      }
    }
    return path;
  }

  // Two barbs at `tip`, for something that comes from `from`.
  static std::string arrowhead(Point from, Point tip) {
    const double angle = std::atan2(from.y - tip.y, from.x - tip.x);
    std::string path;
    for (const double turn : {-0.6, 0.6}) {
      path += fmt::format("M{} {}l{:.1f} {:.1f}", tip.x, tip.y, 5 * std::cos(angle + turn),
                          5 * std::sin(angle + turn));
    }
    return path;
  }

  // ---- Elements ----

  void stroke(const std::string& path, std::string_view colour, double width,
              std::string_view more = "") {
    if (path.empty()) return;
    svg_ += fmt::format("\n<path d=\"{}\" fill=\"none\" style=\"stroke:{};stroke-width:{}{}\"/>",
                        path, colour, width, more);
  }

  void write(Point at, std::string_view text, std::string_view attributes) {
    svg_ += fmt::format(R"(<text x="{}" y="{}" {}>{}</text>)", at.x, at.y, attributes,
                        io::escape_markup(text));
  }

  void corner_label(int cell, const std::string& text) {
    write({centre(cell).x - 6, centre(cell).y - 7}, text, R"(class="label")");
  }

  void cage(const Clue& clue) {
    stroke(border(clue.cells, 10), clue.constraint->colour, 0.8, ";stroke-dasharray:2");
    corner_label(std::ranges::min(clue.cells), label_of(clue, side_));
  }

  void arrow(const Clue& clue) {
    const std::span<const int> cells = clue.cells;
    const int bulb = clue.values.front();
    stroke(each(cells.first(bulb), &Picture::disc, 10) + line(cells) +
               arrowhead(centre(cells[cells.size() - 2]), centre(cells.back())),
           clue.constraint->colour, 1.2);
  }

  void badge(const Clue& clue) {
    const Point first = centre(clue.cells.front());
    const Point last = centre(clue.cells.back());
    const Point at = {(first.x + last.x) / 2, (first.y + last.y) / 2};
    std::string label = label_of(clue, side_);
    if (side_ <= kSide) std::erase(label, ' ');
    const std::string_view colour = clue.constraint->colour;
    const double radius = label.empty() ? 3 : clue.cells.size() > 2 ? 8 : 4.5;
    svg_ += fmt::format(R"(<path d="{}" fill="{}" stroke="gray"/>)", circle(at, radius), colour);
    write(at, label,
          fmt::format(R"(style="font-size:6px;fill:{}")", colour == "black" ? "white" : "black"));
  }

  // A clue for one cell stands in the nearest corner's direction.
  void outside(const Clue& clue) {
    const Point first = centre(clue.cells.front());
    const auto inward = [&](double at) { return at < side_ * kCell / 2 ? at + kCell : at - kCell; };
    const Point next =
        clue.cells.size() > 1 ? centre(clue.cells[1]) : Point{inward(first.x), inward(first.y)};
    const auto behind = [&](double cells) {
      return Point{first.x + (first.x - next.x) * cells, first.y + (first.y - next.y) * cells};
    };
    write(behind(1), label_of(clue, side_),
          fmt::format(R"(style="font-size:11px;fill:{}")", clue.constraint->colour));
    if (first.x != next.x && first.y != next.y)
      stroke(arrowhead(behind(1), behind(0.5625)), "gray", 1);
  }

  int side_;
  std::string svg_;
};

}  // namespace

std::string draw_puzzle(const ops::Example& example) {
  const Rules& rules = example.rules;
  const int side = rules.shape.side;
  Picture picture(side);
  picture.cell_borders();
  for (const int cell : std::set(example.finding.cells.begin(), example.finding.cells.end()))
    picture.fault(cell);
  for (const std::vector<int>& box : engine::regions_of({rules.shape})) picture.thick_border(box);
  if (rules.main_diagonal) picture.faint_line({{0, side * side - 1}});
  if (rules.anti_diagonal) picture.faint_line({{side - 1, side * side - side}});

  std::set<std::string_view> titles;
  double margin = 2;
  for (const Clue& clue : engine::expanded_clues(rules)) {
    picture.draw(clue);
    titles.insert(clue.constraint->title);
    if (clue.constraint->look == Look::kOutside) margin = kCell;
  }
  for (int cell = 0; cell < side * side; ++cell) {
    const int digit = example.stored.empty() ? example.givens[cell] : example.stored[cell];
    if (digit != 0) picture.digit(cell, example.notation.spell(digit), example.givens[cell] != 0);
  }
  const std::string caption =
      titles.empty() ? "" : fmt::format(R"(<p class="soft">With {}</p>)", fmt::join(titles, ", "));
  return fmt::format(
      R"(<svg class="grid" role="img" aria-label="The grid" viewBox="-{0} -{0} {1} {1}" style="max-width:{1}px">{2}</svg>{3})",
      margin, side * kCell + 2 * margin, picture.svg(), caption);
}

}  // namespace bitdoku::cli
