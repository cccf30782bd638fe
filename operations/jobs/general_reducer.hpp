#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "core/batch.hpp"
#include "generate/reduction.hpp"
#include "pipeline/per_thread.hpp"
#include "pipeline/slicer.hpp"

namespace bitdoku::ops {

// Finds the givens that other sizes and variants can do without.
class GeneralReducer {
 public:
  // Called from many threads, once for each record.
  using Done = std::function<void(std::size_t record, engine::Reduction& reduction)>;

  // Without a seed, the givens take their turns in the order of their cells.
  GeneralReducer(const engine::SolverChoice& choice, double timeout_seconds,
                 engine::Reduction::Aim aim, std::optional<std::uint64_t> seed = {})
      : choice_(choice), timeout_seconds_(timeout_seconds), aim_(aim), seed_(seed) {}

  // Takes each unique general record of a solved batch, unless it has pencilmarks.
  void run(const Batch& batch, const Done& done);

 private:
  engine::SolverChoice choice_;
  double timeout_seconds_;
  engine::Reduction::Aim aim_;
  std::optional<std::uint64_t> seed_;
  PerThread<engine::Solver> solvers_;
  Slicer slicer_{1};
};

// Those of a solved batch for its dense arrays, where a general record is only a placeholder.
RawVector<Status> classic_statuses(const Batch& batch);

// Throws Error at a record with pencilmarks, whose clues are not givens.
void refuse_pencilmarks(const Batch& batch, std::string_view command);

}  // namespace bitdoku::ops
