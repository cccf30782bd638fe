#include "operations/census.hpp"

#include <fmt/core.h>

#include <optional>

#include "cells/spelling.hpp"
#include "core/error.hpp"

namespace bitdoku::ops {
namespace {

// The one record of an input.
Puzzle read_grid(const std::string& input, const io::ReadOptions& options, Storage& storage) {
  const std::unique_ptr<Source> source = storage.open_inputs({input}, options);
  std::optional<Puzzle> grid;
  for (Batch batch; source->read(batch, 2); batch.clear()) {
    source->parse(batch);
    if (batch.size() == 0) continue;
    if (grid || batch.size() > 1) throw Error(input + ": a census takes one grid, not several");
    if (batch.kinds[0] == RecordKind::kMalformed) {
      throw Error(fmt::format("{}: {}", input, remark_on(batch.causes, 0)));
    }
    grid = batch.kinds[0] == RecordKind::kClassic ? Puzzle::classic(batch.puzzles[0])
                                                  : batch.general_record(0).puzzle;
  }
  if (!grid) throw Error(input + ": there is no grid in it");
  const Rules& rules = grid->rules;
  if (rules.has_extras() || !grid->pencilmarks.empty()) {
    throw Error(input + ": a census cannot take diagonals, variant clues or pencilmarks");
  }
  return *grid;
}

Shape stated_shape(const CensusRequest& request) {
  if (request.read.box) return *request.read.box;
  return io::plain_spelling(request.size == 0 ? kSide : request.size, request.read).rules.shape;
}

Puzzle stated_grid(const CensusRequest& request, Storage& storage) {
  if (request.files.empty()) throw Error("`census colorings` needs a puzzle");
  Puzzle grid = read_grid(request.files.front(), request.read, storage);
  const int side = grid.rules.shape.side;
  if (request.size != 0 && request.size != side) {
    throw Error(fmt::format("--size is {0}, but the grid is {1}x{1}", request.size, side));
  }
  return grid;
}

}  // namespace

Census census(const CensusRequest& request, const Context& context) {
  using Question = CensusRequest::Question;
  if (request.question == Question::kGrids) {
    const Shape shape = stated_shape(request);
    return {shape,
            request.is_distinct ? engine::count_distinct_grids(shape) : engine::count_grids(shape)};
  }
  if (request.question == Question::kPuzzles && request.files.empty()) {
    const Shape shape = stated_shape(request);
    return {shape, engine::count_puzzles_of_all_grids(shape)};
  }
  const Puzzle grid = stated_grid(request, context.storage);
  const Shape& shape = grid.rules.shape;
  if (request.question == Question::kColorings) {
    return {shape, engine::chromatic_polynomial(shape, grid.givens)};
  }
  if (engine::can_count_puzzles(shape)) return {shape, engine::count_puzzles(shape, grid.givens)};
  return {shape, engine::estimate_puzzles(shape, grid.givens, request.samples, request.seed)};
}

}  // namespace bitdoku::ops
