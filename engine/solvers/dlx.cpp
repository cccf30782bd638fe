// Sudoku as exact cover, solved by Knuth's Algorithm X with dancing links.
//
// An option puts a digit in a cell. The items are "this cell is filled" and "this unit has this
// digit", each to be covered exactly once, and "this cage has this digit", at most once.
//
//   root - item - item - item      the items still to cover, in a ring
//           |      |      |
//          node - node    |        an option: a ring of nodes, one in each of its items' rings
//           |             |
//          node -------- node
#include <vector>

#include "rules/digits.hpp"
#include "solvers/engine.hpp"

namespace bitdoku::engine {
namespace {

class DlxEngine final : public Engine {
 public:
  void search(const Puzzle& puzzle, const Layout& layout, SolutionCounter& counter) override {
    build(puzzle, layout);
    cells_ = puzzle.givens;
    extend(counter);
  }

 private:
  struct Node {
    int left, right, up, down;
    int item;  // the node at the head of its vertical ring
    int cell, digit;
  };

  // What the givens settle is left out: their items, and the options that clash with them.
  void build(const Puzzle& puzzle, const Layout& layout) {
    const int cells = layout.shape.cells();
    const int side = layout.shape.side;
    const auto item_of = [&](int group, int digit) { return cells + group * side + digit - 1; };
    root_ = item_of(layout.group_count(), 1);
    sizes_.assign(root_, 0);
    nodes_.clear();
    for (int item = 0; item <= root_; ++item) nodes_.push_back({item, item, item, item, item});

    const std::vector<DigitSet> given_in = digits_in_groups(layout, puzzle.givens);
    for (int cell = 0; cell < cells; ++cell) {
      if (puzzle.givens[cell] != 0) continue;
      insert_before(root_, cell);
      DigitSet open = puzzle.allowed(cell);
      for (const int group : layout.groups_of[cell]) open &= ~given_in[group];
      for (const int digit : Digits(open)) {
        const int first = add_node(cell, cell, digit);
        for (const int group : layout.groups_of[cell]) {
          insert_before(first, add_node(item_of(group, digit), cell, digit));
        }
      }
    }
    for (int unit = 0; unit < layout.unit_count; ++unit) {
      for (const int digit : Digits(layout.shape.all_digits() & ~given_in[unit])) {
        insert_before(root_, item_of(unit, digit));
      }
    }
  }

  int add_node(int item, int cell, int digit) {
    const int node = static_cast<int>(nodes_.size());
    const int last = nodes_[item].up;
    nodes_.push_back({node, node, last, item, item, cell, digit});
    nodes_[last].down = nodes_[item].up = node;
    ++sizes_[item];
    return node;
  }

  void insert_before(int next, int node) {
    nodes_[node].right = next;
    nodes_[node].left = nodes_[next].left;
    nodes_[nodes_[node].left].right = nodes_[next].left = node;
  }

  void extend(SolutionCounter& counter) {
    if (!counter.budget().spend_node()) return;
    if (nodes_[root_].right == root_) {
      counter.add(cells_);
      return;
    }
    const int item = scarcest_item();
    cover(item);
    for (int row = nodes_[item].down; row != item && !counter.is_closed(); row = nodes_[row].down) {
      cells_[nodes_[row].cell] = static_cast<std::uint8_t>(nodes_[row].digit);
      for (int at = nodes_[row].right; at != row; at = nodes_[at].right) cover(nodes_[at].item);
      extend(counter);
      for (int at = nodes_[row].left; at != row; at = nodes_[at].left) uncover(nodes_[at].item);
    }
    uncover(item);
  }

  int scarcest_item() const {
    int best = nodes_[root_].right;
    for (int item = best; item != root_ && sizes_[best] > 1; item = nodes_[item].right) {
      if (sizes_[item] < sizes_[best]) best = item;
    }
    return best;
  }

  // Takes out the item, and every option that has it. The nodes keep their own links...
  void cover(int item) {
    nodes_[nodes_[item].left].right = nodes_[item].right;
    nodes_[nodes_[item].right].left = nodes_[item].left;
    for (int row = nodes_[item].down; row != item; row = nodes_[row].down) {
      for (int at = nodes_[row].right; at != row; at = nodes_[at].right) {
        const Node& node = nodes_[at];
        nodes_[node.up].down = node.down;
        nodes_[node.down].up = node.up;
        --sizes_[node.item];
      }
    }
  }

  // ...which lead them back to their places, in the reverse order.
  void uncover(int item) {
    for (int row = nodes_[item].up; row != item; row = nodes_[row].up) {
      for (int at = nodes_[row].left; at != row; at = nodes_[at].left) {
        const Node& node = nodes_[at];
        nodes_[node.up].down = nodes_[node.down].up = at;
        ++sizes_[node.item];
      }
    }
    nodes_[nodes_[item].left].right = nodes_[nodes_[item].right].left = item;
  }

  std::vector<Node> nodes_;  // the items, the root, then the options
  std::vector<int> sizes_;   // options left in each item
  int root_ = 0;
  Cells cells_;
};

}  // namespace

const BackendEntry kDlxBackend = {
    .engine = EngineKind::kDlx, .obstacle = beyond_units, .make = make_engine<DlxEngine>};

}  // namespace bitdoku::engine
