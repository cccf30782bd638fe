// Essentially different grids by Burnside's lemma, after Russell and Jarvis: their number is the
// mean, over all symmetries, of the number of grids that the symmetry leaves alone. Conjugate
// symmetries leave equally many, so one of each class is enough.
//
// Without its labels, a grid is a partition of the cells into templates: the cells of one digit.
// A symmetry leaves it alone if it permutes those templates. So the grids to count are the exact
// covers of the cells by pieces, each piece a cycle of disjoint templates under the symmetry.
#include <algorithm>
#include <numeric>
#include <span>

#include "census/grids.hpp"
#include "core/error.hpp"
#include "core/random.hpp"
#include "rules/digits.hpp"

namespace bitdoku::engine {
namespace {

using CellSet = __uint128_t;
using Permutation = std::vector<int>;  // of lines or of cells

Permutation identity(int size) {
  Permutation result(size);
  std::iota(result.begin(), result.end(), 0);
  return result;
}

// `by`, after `of`, after the inverse of `by`.
Permutation conjugate(const Permutation& of, const Permutation& by) {
  Permutation result(of.size());
  for (std::size_t line = 0; line < of.size(); ++line) result[by[line]] = by[of[line]];
  return result;
}

// A conjugacy class of the permutations that keep rows in their bands, or columns in their stacks.
struct LineClass {
  Permutation member;
  std::uint64_t size;
  std::vector<Permutation> commuting;  // a few that commute with the member
};

std::vector<LineClass> line_classes(int side, int lines_in_band) {
  std::vector<Permutation> group;
  Permutation lines = identity(side);
  do {
    const auto stays_with_band = [&](int line) {
      return lines[line] / lines_in_band == lines[line - line % lines_in_band] / lines_in_band;
    };
    if (std::ranges::all_of(lines, stays_with_band)) group.push_back(lines);
  } while (std::next_permutation(lines.begin(), lines.end()));

  std::vector<LineClass> classes;
  std::vector<bool> is_classed(group.size());
  Random random(0);
  for (std::size_t index = 0; index < group.size(); ++index) {
    if (is_classed[index]) continue;
    std::vector<Permutation> commuting;
    for (const Permutation& by : group) {
      const Permutation other = conjugate(group[index], by);
      is_classed[std::ranges::lower_bound(group, other) - group.begin()] = true;
      if (other == group[index]) commuting.push_back(by);
    }
    const std::uint64_t size = group.size() / commuting.size();
    // A few at random mostly generate them all. If not, the count is slower, and just as right.
    random.shuffle(commuting);
    commuting.resize(std::min<std::size_t>(commuting.size(), 5));
    classes.push_back({group[index], size, commuting});
  }
  return classes;
}

Permutation move_lines(const Permutation& rows, const Permutation& columns) {
  Permutation cells;
  for (const int row : rows) {
    for (const int column : columns) cells.push_back(row * static_cast<int>(rows.size()) + column);
  }
  return cells;
}

Permutation transpose_and_move_rows(const Permutation& rows) {
  const int side = static_cast<int>(rows.size());
  Permutation cells(rows.size() * rows.size());
  for (int cell = 0; cell < side * side; ++cell)
    cells[cell] = rows[cell % side] * side + cell / side;
  return cells;
}

CellSet image_of(CellSet cells, const Permutation& symmetry) {
  CellSet image = 0;
  for (const int offset : {0, 64}) {
    for (auto bits = static_cast<std::uint64_t>(cells >> offset); bits != 0; bits &= bits - 1) {
      image |= CellSet{1} << symmetry[offset + first_bit(bits)];
    }
  }
  return image;
}

class FixedGrids {
 public:
  explicit FixedGrids(const Shape& shape) : shape_(shape), fitting_(shape.side + 1) {
    add_templates(0, 0, 0, 0);
  }

  // Pieces that the `commuting` symmetries turn into each other are in equally many covers.
  BigCount count(const Permutation& symmetry, const std::vector<Permutation>& commuting) {
    std::vector<Piece> pieces;
    std::vector<std::size_t> piece_of(templates_.size());
    for (std::size_t index = 0; index < templates_.size(); ++index) {
      add_piece(index, symmetry, pieces, piece_of);
    }
    std::vector<CellSet> covers(pieces.size());
    std::ranges::transform(pieces, covers.begin(), &Piece::cells);
    std::ranges::sort(covers, std::greater());

    const Orbits orbits = find_orbits(pieces.size(), commuting.size(), [&](auto piece, auto by) {
      return piece_of[index_of(image_of(pieces[piece].first_template, commuting[by]))];
    });
    // Each grid is met once for each of its templates.
    BigCount meetings = 0;
    const CellSet all_cells = (CellSet{1} << shape_.cells()) - 1;
    for (const auto [first, size] : orbits.list) {
      const Piece& piece = pieces[first];
      meetings +=
          BigCount{size} * piece.templates * count_covers(all_cells ^ piece.cells, covers, 0);
    }
    return meetings / shape_.side;
  }

 private:
  struct Piece {
    CellSet cells;
    CellSet first_template;
    int templates;
  };

  // From the last row up, and from the left, which makes the list ascending.
  void add_templates(int rows_done, CellSet cells, DigitSet columns, DigitSet boxes) {
    if (rows_done == shape_.side) {
      templates_.push_back(cells);
      return;
    }
    const int row = shape_.side - 1 - rows_done;
    for (const int column : Digits(shape_.all_digits() & ~columns)) {
      const int box = row - row % shape_.box_rows + (column - 1) / shape_.box_columns + 1;
      if ((boxes & only(box)) != 0) continue;
      add_templates(rows_done + 1, cells | CellSet{1} << (row * shape_.side + column - 1),
                    columns | only(column), boxes | only(box));
    }
  }

  std::size_t index_of(CellSet cells) const {
    return std::ranges::lower_bound(templates_, cells) - templates_.begin();
  }

  // Adds the template's cycle, if its templates are disjoint and this is the lowest of them.
  void add_piece(std::size_t index, const Permutation& symmetry, std::vector<Piece>& pieces,
                 std::vector<std::size_t>& piece_of) const {
    const CellSet first = templates_[index];
    Piece piece{first, first, 1};
    for (CellSet next = image_of(first, symmetry); next != first; next = image_of(next, symmetry)) {
      if (next < first || (next & piece.cells) != 0) return;
      piece.cells |= next;
      ++piece.templates;
    }
    CellSet member = first;
    for (int step = 0; step < piece.templates; ++step, member = image_of(member, symmetry)) {
      piece_of[index_of(member)] = pieces.size();
    }
    pieces.push_back(piece);
  }

  // The pieces are descending, so those with the highest open cell come first.
  std::uint64_t count_covers(CellSet open, std::span<const CellSet> pieces, int depth) {
    if (open == 0) return 1;
    std::vector<CellSet>& fitting = fitting_[depth];
    fitting.clear();
    CellSet coverable = 0;
    for (const CellSet piece : pieces) {
      if ((piece & ~open) != 0) continue;
      fitting.push_back(piece);
      coverable |= piece;
    }
    if (coverable != open) return 0;

    const auto others =
        std::ranges::find_if(fitting, [&](CellSet piece) { return piece < (open ^ piece); });
    std::uint64_t covers = 0;
    for (const CellSet piece : std::span(fitting.begin(), others)) {
      covers += count_covers(open ^ piece, {others, fitting.end()}, depth + 1);
    }
    return covers;
  }

  Shape shape_;
  std::vector<CellSet> templates_;
  std::vector<std::vector<CellSet>> fitting_;  // for each depth of count_covers()
};

}  // namespace

BigCount count_distinct_grids(const Shape& shape) {
  if (std::min(shape.box_rows, shape.box_columns) <= 1) {
    throw Error(
        "essentially different grids are counted only for boxes of 2x2 and larger, not for "
        "Latin squares");
  }
  const BigCount unlabelled_grids = count_grids(shape) / factorial(shape.side);
  const std::vector<LineClass> row_classes = line_classes(shape.side, shape.box_rows);
  const std::vector<LineClass> column_classes = line_classes(shape.side, shape.box_columns);
  const bool is_square = shape.box_rows == shape.box_columns;
  const Permutation still = identity(shape.side);

  FixedGrids fixed(shape);
  BigCount symmetries = 0;
  BigCount fixed_grids = 0;
  for (const LineClass& rows : row_classes) {
    for (const LineClass& columns : column_classes) {
      // Transposing makes one class of two.
      if (is_square && rows.member > columns.member) continue;
      const int twins = is_square && rows.member < columns.member ? 2 : 1;
      const BigCount size = BigCount{rows.size} * columns.size * twins;
      std::vector<Permutation> commuting;
      commuting.reserve(rows.commuting.size() + columns.commuting.size());
      for (const Permutation& by : rows.commuting) commuting.push_back(move_lines(by, still));
      for (const Permutation& by : columns.commuting) commuting.push_back(move_lines(still, by));
      const bool is_identity = rows.member == still && columns.member == still;
      symmetries += size;
      fixed_grids +=
          size * (is_identity ? unlabelled_grids
                              : fixed.count(move_lines(rows.member, columns.member), commuting));
    }
  }
  if (!is_square) return fixed_grids / symmetries;

  // As many again transpose. Their class depends only on the product of their two permutations.
  std::uint64_t line_permutations = 0;
  for (const LineClass& rows : row_classes) line_permutations += rows.size;
  for (const LineClass& rows : row_classes) {
    std::vector<Permutation> commuting;
    commuting.reserve(rows.commuting.size());
    for (const Permutation& by : rows.commuting) commuting.push_back(move_lines(by, by));
    fixed_grids += fixed.count(transpose_and_move_rows(rows.member), commuting) * rows.size *
                   line_permutations;
  }
  return fixed_grids / (2 * symmetries);
}

}  // namespace bitdoku::engine
