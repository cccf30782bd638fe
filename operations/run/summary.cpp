#include "operations/run/summary.hpp"

#include <algorithm>

namespace bitdoku::ops {

void Counts::add(std::string_view name, std::uint64_t count) {
  for (auto& [own_name, own_count] : counts_) {
    if (own_name != name) continue;
    own_count += count;
    return;
  }
  counts_.emplace_back(name, count);
}

std::uint64_t Counts::operator[](std::string_view name) const {
  for (const auto& [own_name, count] : counts_) {
    if (own_name == name) return count;
  }
  return 0;
}

Counts& Counts::operator+=(const Counts& other) {
  for (const auto& [name, count] : other) add(name, count);
  return *this;
}

Summary& Summary::operator+=(const Summary& other) {
  for (std::size_t stage = 0; stage < totals.stages.size(); ++stage) {
    totals.stages[stage].busy_seconds += other.totals.stages[stage].busy_seconds;
    totals.stages[stage].records += other.totals.stages[stage].records;
    totals.stages[stage].bytes += other.totals.stages[stage].bytes;
  }
  totals.serial_seconds += other.totals.serial_seconds;
  totals.seconds += other.totals.seconds;
  totals.records += other.totals.records;
  totals.line_breaks += other.totals.line_breaks;
  totals.threads = std::max(totals.threads, other.totals.threads);

  found_fault = found_fault || other.found_fault;
  statuses += other.statuses;
  findings += other.findings;
  figures += other.figures;
  for (const auto& [name, counts] : other.groups) groups[name] += counts;
  part_sizes.resize(std::max(part_sizes.size(), other.part_sizes.size()));
  for (std::size_t part = 0; part < other.part_sizes.size(); ++part) {
    part_sizes[part] += other.part_sizes[part];
  }
  return *this;
}

std::string_view program_version() { return BITDOKU_VERSION; }

}  // namespace bitdoku::ops
