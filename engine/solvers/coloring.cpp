// Sudoku as graph colouring: cells are vertices, peers are neighbours and digits are colours.
// Brélaz's DSATUR completes the partial colouring. It always takes the vertex that has the most
// colours ruled out (its saturation), and among those the one with the most uncoloured neighbours.
#include <utility>
#include <vector>

#include "rules/digits.hpp"
#include "solvers/engine.hpp"

namespace bitdoku::engine {
namespace {

class ColoringEngine final : public Engine {
 public:
  void search(const Puzzle& puzzle, const Layout& layout, SolutionCounter& counter) override {
    layout_ = &layout;
    colors_ = puzzle.givens;
    vertices_.clear();
    saturated_.clear();
    const std::vector<DigitSet> given_in = digits_in_groups(layout, puzzle.givens);
    for (int vertex = 0; vertex < layout.shape.cells(); ++vertex) {
      DigitSet free = puzzle.allowed(vertex);
      for (const int group : layout.groups_of[vertex]) free &= ~given_in[group];
      int degree = 0;
      for (const int neighbor : layout.peers_of[vertex]) degree += colors_[neighbor] == 0;
      vertices_.push_back({free, layout.shape.side - size_of(free), degree});
    }
    extend(counter);
  }

 private:
  struct Vertex {
    DigitSet free_colors;
    int saturation;
    int uncolored_neighbors;

    std::pair<int, int> urgency() const { return {saturation, uncolored_neighbors}; }
  };
  static constexpr int kNone = -1;

  void extend(SolutionCounter& counter) {
    if (!counter.budget().spend_node()) return;
    const int vertex = most_saturated();
    if (vertex == kNone) {
      counter.add(colors_);
      return;
    }
    for (const int color : Digits(vertices_[vertex].free_colors)) {
      const std::size_t mark = saturated_.size();
      paint(vertex, color);
      extend(counter);
      erase(vertex, mark);
      if (counter.is_closed()) return;
    }
  }

  int most_saturated() const {
    int best = kNone;
    for (int vertex = 0; vertex < layout_->shape.cells(); ++vertex) {
      if (colors_[vertex] != 0) continue;
      if (best == kNone || vertices_[vertex].urgency() > vertices_[best].urgency()) best = vertex;
    }
    return best;
  }

  void paint(int vertex, int color) {
    colors_[vertex] = static_cast<std::uint8_t>(color);
    for (const int neighbor : layout_->peers_of[vertex]) {
      Vertex& other = vertices_[neighbor];
      --other.uncolored_neighbors;
      if (colors_[neighbor] != 0 || (other.free_colors & only(color)) == 0) continue;
      other.free_colors ^= only(color);
      ++other.saturation;
      saturated_.push_back(neighbor);
    }
  }

  void erase(int vertex, std::size_t mark) {
    for (; saturated_.size() > mark; saturated_.pop_back()) {
      Vertex& other = vertices_[saturated_.back()];
      other.free_colors |= only(colors_[vertex]);
      --other.saturation;
    }
    for (const int neighbor : layout_->peers_of[vertex]) ++vertices_[neighbor].uncolored_neighbors;
    colors_[vertex] = 0;
  }

  const Layout* layout_ = nullptr;
  Cells colors_;  // 0 for none yet
  std::vector<Vertex> vertices_;
  std::vector<int> saturated_;  // the vertices that lost a colour, in order, for erase()
};

}  // namespace

const BackendEntry kColoringBackend = {
    .engine = EngineKind::kColoring, .obstacle = beyond_units, .make = make_engine<ColoringEngine>};

}  // namespace bitdoku::engine
