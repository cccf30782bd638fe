#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>

#include "operations/corpus/class_index.hpp"
#include "operations/corpus/classifier.hpp"
#include "operations/corpus/held_batches.hpp"
#include "pipeline/stages.hpp"

namespace bitdoku::ops {

enum class MatchWith : std::uint8_t {
  kEarlierRecords,
  kFirstInput,  // whose own records match nothing
};

// Runs another job with each batch's Matches set, from that job's ordered step on.
//
// Once the index has spilled, a batch cannot be answered before the input ends. It then goes to
// disk and continues empty, and comes through the pipeline again in a last pass. So this is the
// source of its own run, too:
//
//   run_pipeline(matching, matching, sinks);
class MatchingJob : public Job, public Source {
 public:
  MatchingJob(std::unique_ptr<Source> inputs, Classifier& classifier, MatchWith scope,
              const SpillOptions& spill, Job& inner);

  bool read(Batch& batch, std::size_t records) override;
  void parse(Batch& batch) const override;
  std::optional<std::uint64_t> total_bytes() const override { return inputs_->total_bytes(); }

  void run(Batch& batch) override;
  bool has_ordered_step() const override { return true; }
  void run_in_order(Batch& batch) override;
  bool next_rows(Batch& batch) override { return inner_.next_rows(batch); }
  bool begin_last_pass() override;

 private:
  Role role_of(const Batch& batch) const;
  void hold(Batch& batch);

  std::unique_ptr<Source> inputs_;
  Classifier& classifier_;
  MatchWith scope_;
  std::string folder_;
  Job& inner_;

  ClassIndex index_;
  std::optional<HeldBatches> held_;
  std::atomic<bool> is_holding_ = false;
  bool is_last_pass_ = false;
};

}  // namespace bitdoku::ops
