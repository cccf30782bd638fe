#include "operations/corpus/matching_job.hpp"

#include <utility>

namespace bitdoku::ops {
namespace {

struct Notes {
  engine::ClassKeys keys;
  Numbering numbering;  // of a held batch, which the last pass numbers anew
};

}  // namespace

MatchingJob::MatchingJob(std::unique_ptr<Source> inputs, Classifier& classifier, MatchWith scope,
                         const SpillOptions& spill, Job& inner)
    : inputs_(std::move(inputs)),
      classifier_(classifier),
      scope_(scope),
      folder_(spill.folder),
      inner_(inner),
      index_(spill) {}

bool MatchingJob::read(Batch& batch, std::size_t records) {
  if (is_last_pass_) return held_->pop(batch, batch.state<Notes>().numbering);
  return inputs_->read(batch, records);
}

void MatchingJob::parse(Batch& batch) const {
  if (!is_last_pass_) inputs_->parse(batch);
}

void MatchingJob::run(Batch& batch) {
  Notes& notes = batch.state<Notes>();
  if (is_last_pass_) {
    static_cast<Numbering&>(batch) = notes.numbering;
  } else {
    classifier_.classify(batch, notes.keys);
  }
  if (!is_holding_) inner_.run(batch);
}

void MatchingJob::run_in_order(Batch& batch) {
  if (is_last_pass_) {
    index_.recall(batch);
  } else if (!index_.take(batch, batch.state<Notes>().keys, role_of(batch))) {
    hold(batch);
    inner_.run(batch);  // so that its results, too, are those of an empty batch
  }
  inner_.run_in_order(batch);
}

bool MatchingJob::begin_last_pass() {
  if (!is_holding_) return false;
  index_.resolve();
  held_->start_reading();
  is_holding_ = false;
  is_last_pass_ = true;
  return true;
}

Role MatchingJob::role_of(const Batch& batch) const {
  if (scope_ == MatchWith::kEarlierRecords) return Role::kAddsAndAsks;
  return batch.origin->index == 0 ? Role::kAdds : Role::kAsks;
}

void MatchingJob::hold(Batch& batch) {
  if (!held_) held_.emplace(folder_);
  is_holding_ = true;
  held_->push_and_empty(batch);
}

}  // namespace bitdoku::ops
