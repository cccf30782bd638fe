#pragma once

#include "core/batch.hpp"

namespace bitdoku::ops {

// Appends a puzzle that a job has made, and its only solution.
inline void add_new_record(Batch& batch, const Grid& puzzle, const Grid& solution) {
  batch.positions.push_back({.line = static_cast<std::uint32_t>(batch.size())});
  batch.kinds.push_back(RecordKind::kClassic);
  batch.puzzles.push_back(puzzle);
  batch.solutions.push_back(solution);
  batch.statuses.push_back(Status::kUnique);
  batch.outcomes.push_back({.count = 1});
  batch.bytes_in += kCells;
}

}  // namespace bitdoku::ops
