#include "operations/jobs/variant_job.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "cells/spelling.hpp"
#include "rules/catalog.hpp"

namespace bitdoku::ops {
namespace {

struct Commission {
  std::uint64_t first = 0;
  std::size_t count = 0;
  std::vector<std::string> rules;  // for each record, or one that they all share
};

}  // namespace

VariantJob::VariantJob(const engine::VariantRequest& request, std::uint64_t count,
                       const engine::SolverChoice& choice)
    : request_(request), count_(count), choice_(choice) {
  request.check();
  origin_->name = "<generated>";
}

// Puzzles that share their rules need company to fill the lanes. The others are made one by one.
std::size_t VariantJob::good_batch_size() const {
  if (request_.variant > engine::Variant::kDiagonal) return 8;
  return request_.shape.side <= kSide ? 1024 : 64;
}

bool VariantJob::read(Batch& batch, std::size_t records) {
  if (started_ == count_) return false;
  auto& commission = batch.state<Commission>();
  commission.first = started_;
  commission.count = std::min<std::uint64_t>(records, count_ - started_);
  started_ += commission.count;
  batch.origin = origin_;
  batch.bytes_in = commission.count;
  return true;
}

void VariantJob::parse(Batch& batch) const {
  const auto& commission = batch.state<Commission>();
  const Notation notation = io::plain_notation(request_.shape.side);
  for (auto& made : generators_.local(request_, choice_).make(commission.first, commission.count)) {
    const auto record = static_cast<std::uint32_t>(batch.size());
    batch.positions.push_back({.line = record});
    batch.kinds.push_back(RecordKind::kGeneral);
    batch.puzzles.push_back(kPlaceholderGrid);
    batch.general.push_back(
        {record, std::move(made.puzzle), notation, {}, std::move(made.solution)});
  }
  batch.line_breaks = batch.size();
}

void VariantJob::run(Batch& batch) {
  batch.statuses.assign(batch.size(), Status::kUnique);
  batch.outcomes.assign(batch.size(), {.count = 1});
  batch.solutions.resize(batch.size());
  std::vector<std::string>& rules = batch.state<Commission>().rules;
  rules.clear();
  for (const GeneralRecord& general : batch.general) {
    rules.push_back(engine::rules_as_json(general.puzzle.rules));
    if (request_.variant <= engine::Variant::kDiagonal) break;
  }
}

const std::string& VariantJob::rules_of(const Batch& batch, std::size_t record) {
  const std::vector<std::string>& rules = batch.state<Commission>().rules;
  return rules[std::min(record, rules.size() - 1)];
}

}  // namespace bitdoku::ops
