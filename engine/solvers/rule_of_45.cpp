#include "solvers/rule_of_45.hpp"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

namespace bitdoku::engine {
namespace {

// A sum of many cells costs time and rules nothing out.
constexpr int kLongestUseful = 6;

// What becomes of a cage that lies partly in a region.
enum class Straddlers : std::uint8_t {
  kLeft,         // its cells inside stay in the equation: "innies"
  kTaken,        // its sum goes, and its cells outside come in: "outies"
  kFewestCells,  // whichever leaves fewer
};

int size_of_equation(const Equation& equation) {
  return static_cast<int>(equation.added.size() + equation.subtracted.size());
}

auto key_of(const Equation& equation) {
  return std::make_tuple(size_of_equation(equation), std::cref(equation.added),
                         std::cref(equation.subtracted), equation.total);
}

class Deriver {
 public:
  explicit Deriver(const Layout& layout) : layout_(layout), cage_of_(layout.shape.cells(), -1) {}

  std::vector<Equation> derive(const std::vector<Sum>& sums) {
    if (sums.empty()) return {};
    const auto is_free = [&](int cell) { return cage_of_[cell] < 0; };
    for (const Sum& sum : sums) {
      add({sum.added, sum.subtracted, sum.total});
      if (!sum.subtracted.empty() || !std::ranges::all_of(sum.added, is_free)) continue;
      for (const int cell : sum.added) cage_of_[cell] = static_cast<int>(cages_.size());
      cages_.push_back(&sum);
    }
    const Shape& shape = layout_.shape;
    add_runs(0, 1, shape.side);
    add_runs(shape.side, 1, shape.side);
    if (shape.has_boxes()) {
      const int first_box = 2 * shape.side;
      const int across = shape.box_rows;
      const int down = shape.box_columns;
      for (int band = 0; band < down; ++band) add_runs(first_box + band * across, 1, across);
      for (int stack = 0; stack < across; ++stack) add_runs(first_box + stack, across, down);
    }
    std::ranges::sort(equations_, {}, key_of);
    const auto is_same = [](const Equation& a, const Equation& b) {
      return key_of(a) == key_of(b);
    };
    equations_.erase(std::unique(equations_.begin(), equations_.end(), is_same), equations_.end());
    return std::move(equations_);
  }

 private:
  // Takes each run of neighbours among `count` units that are `step` apart as a region.
  void add_runs(int first_unit, int step, int count) {
    for (int start = 0; start < count; ++start) {
      region_.clear();
      inside_.assign(cages_.size(), 0);
      for (int end = start; end < count; ++end) {
        for (const int cell : layout_.groups[first_unit + end * step]) add_to_region(cell);
        for (const auto way : {Straddlers::kLeft, Straddlers::kTaken, Straddlers::kFewestCells}) {
          if (choose_cages(way) <= std::max(kLongestUseful, layout_.shape.side * 2 / 3))
            add_remainder();
        }
      }
    }
  }

  void add_to_region(int cell) {
    region_.push_back(cell);
    if (cage_of_[cell] >= 0) ++inside_[cage_of_[cell]];
  }

  // Chooses the cages to take away from the region, and gives the number of cells that then remain.
  int choose_cages(Straddlers straddlers) {
    taken_.clear();
    int remaining = static_cast<int>(region_.size());
    for (std::size_t index = 0; index < inside_.size(); ++index) {
      const Sum& cage = *cages_[index];
      const int size = static_cast<int>(cage.added.size());
      const int inside = inside_[index];
      const bool is_taken = straddlers == Straddlers::kLeft    ? inside == size
                            : straddlers == Straddlers::kTaken ? inside > 0
                                                               : 2 * inside > size;
      if (!is_taken) continue;
      taken_.push_back(&cage);
      remaining += size - 2 * inside;
    }
    return remaining;
  }

  void add_remainder() {
    std::vector<int> factors(layout_.shape.cells());
    for (const int cell : region_) factors[cell] = 1;
    Equation equation{.total = static_cast<int>(region_.size()) * (layout_.shape.side + 1) / 2};
    for (const Sum* cage : taken_) {
      for (const int cell : cage->added) --factors[cell];
      equation.total -= cage->total;
    }
    for (int cell = 0; cell < layout_.shape.cells(); ++cell) {
      if (factors[cell] != 0)
        (factors[cell] > 0 ? equation.added : equation.subtracted).push_back(cell);
    }
    if (equation.added.empty()) {
      std::swap(equation.added, equation.subtracted);
      equation.total = -equation.total;
    }
    add(std::move(equation));
  }

  void add(Equation equation) {
    std::ranges::sort(equation.added);
    equation.is_distinct = equation.subtracted.empty() && are_all_peers(equation.added);
    equations_.push_back(std::move(equation));
  }

  bool are_all_peers(const std::vector<int>& cells) const {
    for (auto cell = cells.begin(); cell != cells.end(); ++cell) {
      const std::vector<int>& peers = layout_.peers_of[*cell];
      if (!std::includes(peers.begin(), peers.end(), cells.begin(), cell)) return false;
    }
    return true;
  }

  const Layout& layout_;
  std::vector<const Sum*> cages_;  // the sums that subtract nothing, and share no cell
  std::vector<int> cage_of_;       // for each cell; -1 for none
  std::vector<Equation> equations_;
  std::vector<int> region_;
  std::vector<int> inside_;  // how many cells of each cage the region has
  std::vector<const Sum*> taken_;
};

}  // namespace

std::vector<Equation> equations_of(const std::vector<Sum>& sums, const Layout& layout) {
  return Deriver(layout).derive(sums);
}

}  // namespace bitdoku::engine
