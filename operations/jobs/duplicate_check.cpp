#include "jobs/duplicate_check.hpp"

#include <fmt/core.h>
#include "shim.hpp"

namespace bitdoku::ops {

void DuplicateCheck::run(Batch& batch, std::vector<Finding>& findings) {
  for (std::uint32_t record = 0; record < batch.size(); ++record) {
    const Place& first = batch.matches[record];
    if (!first) continue;
    findings.push_back(
        {record, FindingKind::kDuplicate,
         fmt::format("repeats record {} at {}:{}", first.record, *first.file, first.line)});
  }
}

}  // namespace bitdoku::ops
