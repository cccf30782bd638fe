#pragma once

#include <cstdint>

#include "pipeline/stages.hpp"
#include "shim.hpp"

namespace bitdoku::ops {

// A row for each record that has one of Batch::matches.
class MatchRowsJob : public Job {
 public:
  void run(Batch& /*batch*/) override {}

  bool has_ordered_step() const override { return true; }
  void run_in_order(Batch& batch) override {
    batch.has_own_rows = true;
    for (std::uint32_t record = 0; record < batch.size(); ++record) {
      if (batch.matches[record]) batch.row_records.push_back(record);
    }
    rows_ += batch.row_records.size();
  }

  std::uint64_t rows() const { return rows_; }

 private:
  std::uint64_t rows_ = 0;
};

}  // namespace bitdoku::ops
