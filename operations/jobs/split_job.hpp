#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "jobs/classifier.hpp"
#include "pipeline/stages.hpp"
#include "shim.hpp"

namespace bitdoku::ops {

// Draws a part for each class, from its key and the seed alone. So a class cannot straddle parts,
// nothing has to be remembered, and a record keeps its part when the corpus grows or is reordered.
// Malformed records, which have no class, go to the first part.
class SplitJob : public Job {
 public:
  // A class goes to a part with a chance in proportion to its ratio. They are positive.
  SplitJob(Classifier& classifier, std::span<const double> ratios, std::uint64_t seed);

  void run(Batch& batch) override;

  static std::size_t part_of(const Batch& batch, std::size_t record);  // from 0

  const std::vector<std::uint64_t>& part_sizes() const { return part_sizes_; }  // after the run

 private:
  std::size_t draw_part(const ClassKey& key) const;

  Classifier& classifier_;
  std::uint64_t seed_;
  std::vector<std::uint64_t> boundaries_;  // the lowest draw of each part but the first

  std::mutex mutex_;
  std::vector<std::uint64_t> part_sizes_;
};

}  // namespace bitdoku::ops
