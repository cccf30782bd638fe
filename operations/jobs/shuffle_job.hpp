#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include "operations/jobs/solve_job.hpp"

namespace bitdoku::ops {

// A row for each of `copies` random isomorphs of a record, and one row for a record that has none:
// a variant, pencilmarks or a malformed one. A row's solution is the image of the record's stored
// solution if that is right, and otherwise of the solver's.
class ShuffleJob : public Job {
 public:
  static constexpr std::size_t kRowsPerPage = 16384;

  struct Copy {
    std::uint64_t number;  // from 1; 0, and no grids, if the record has no isomorphs
    std::span<const std::uint8_t> puzzle;
    std::span<const std::uint8_t> solution;  // if the record's status has one
  };

  ShuffleJob(const engine::SolverChoice& choice, double timeout_seconds, std::uint64_t copies,
             std::uint64_t seed);

  void run(Batch& batch) override;
  bool next_rows(Batch& batch) override;

  static Copy copy_in_row(const Batch& batch, std::size_t row);

  std::uint64_t unshuffled_records() const { return unshuffled_records_; }  // malformed ones aside
  std::uint64_t wrong_stored_solutions() const { return wrong_stored_solutions_; }

 private:
  void adopt_stored_solutions(Batch& batch);
  void add_copy(const Batch& batch, std::size_t record, std::uint64_t number, Bytes& grids) const;

  SolveJob solver_;
  std::uint64_t copies_;
  std::uint64_t seed_;
  std::atomic<std::uint64_t> unshuffled_records_ = 0;
  std::atomic<std::uint64_t> wrong_stored_solutions_ = 0;
};

}  // namespace bitdoku::ops
