#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "generate/variant_generator.hpp"
#include "pipeline/per_thread.hpp"
#include "pipeline/stages.hpp"

namespace bitdoku::ops {

// Makes puzzles of other sizes and variants. It is its own source: "reading" hands out a run of
// their numbers, and "parsing" makes those puzzles, with their solutions.
class VariantJob : public Source, public Job {
 public:
  // Throws Error as VariantRequest::check().
  VariantJob(const engine::VariantRequest& request, std::uint64_t count,
             const engine::SolverChoice& choice);

  std::size_t good_batch_size() const;

  bool read(Batch& batch, std::size_t records) override;
  void parse(Batch& batch) const override;
  std::optional<std::uint64_t> total_bytes() const override { return count_; }

  void run(Batch& batch) override;

  // As JSON.
  static const std::string& rules_of(const Batch& batch, std::size_t record);

 private:
  engine::VariantRequest request_;
  std::uint64_t count_;
  engine::SolverChoice choice_;
  std::shared_ptr<Origin> origin_ = std::make_shared<Origin>();
  std::uint64_t started_ = 0;
  mutable PerThread<engine::VariantGenerator> generators_;
};

}  // namespace bitdoku::ops
