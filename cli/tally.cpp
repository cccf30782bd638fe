#include "tally.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "jobs/solve_job.hpp"
#include "progress.hpp"
#include "shim.hpp"
#include "writers/escape.hpp"

namespace bitdoku::cli {
namespace {

constexpr std::uint64_t kAnnouncedPerStatus = 5;

bool has_status(const Batch& batch, std::size_t record, Status status) {
  if (status == Status::kMalformed) return batch.kinds[record] == RecordKind::kMalformed;
  return batch.statuses[record] == status;
}

}  // namespace

// The counting is done here, in parallel; the counts travel to write() as the formatted bytes.
void Tally::format(const Batch& batch, Bytes& out) const {
  StatusCounts counts{};
  auto left = static_cast<std::ptrdiff_t>(batch.statuses.size());
  for (std::size_t status = 0; status < counts.size() && left > 0; ++status) {
    const auto count = std::count(batch.statuses.begin(), batch.statuses.end(), Status(status));
    counts[status] = count;
    left -= count;
  }
  counts[static_cast<std::size_t>(Status::kMalformed)] = batch.causes.size();
  out.append({reinterpret_cast<const char*>(&counts), sizeof counts});
}

void Tally::write(const Batch& batch, const Bytes& formatted) {
  StatusCounts counts;
  std::memcpy(&counts, formatted.data(), sizeof counts);
  for (const Status status : announced_) {
    if (counts[static_cast<std::size_t>(status)] > 0) announce(batch, status);
  }
  for (std::size_t status = 0; status < counts.size(); ++status) counts_[status] += counts[status];
}

void Tally::announce(const Batch& batch, Status status) const {
  std::uint64_t shown = count(status);
  for (std::size_t record = 0; record < batch.size() && shown < kAnnouncedPerStatus; ++record) {
    if (!has_status(batch, record, status)) continue;
    host_.tell(printable(fmt::format("{}:{}: {}: {}", batch.origin->name, batch.line_of(record),
                                     name_of(status), describe_problem(batch, record))));
    ++shown;
  }
}

void Tally::end() {
  for (const Status status : announced_) {
    if (count(status) <= kAnnouncedPerStatus) continue;
    host_.tell(fmt::format("... and {} more {}", with_commas(count(status) - kAnnouncedPerStatus),
                           name_of(status)));
  }
}

}  // namespace bitdoku::cli
