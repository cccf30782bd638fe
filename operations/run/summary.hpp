#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bitslice/kernel.hpp"
#include "pipeline/pipeline.hpp"

namespace bitdoku::ops {

// Named counts, in the order in which they were first added.
class Counts {
 public:
  void add(std::string_view name, std::uint64_t count);
  void add_if_any(std::string_view name, std::uint64_t count) {
    if (count > 0) add(name, count);
  }
  std::uint64_t operator[](std::string_view name) const;  // 0 for a name that was never added
  Counts& operator+=(const Counts& other);

  auto begin() const { return counts_.begin(); }
  auto end() const { return counts_.end(); }

 private:
  std::vector<std::pair<std::string, std::uint64_t>> counts_;
};

// What a finished run says about itself. Those of a file's shards add up to that of the file.
struct Summary {
  RunTotals totals;
  engine::Isa isa = engine::Isa::kPortable;
  bool found_fault = false;  // the run ended, and something is wrong with the records
  Counts statuses;
  Counts findings;

  // An operation's own additions.
  Counts figures;                         // "rejected_records"
  std::map<std::string, Counts> groups;   // "clues", "stored_solutions"
  std::vector<std::uint64_t> part_sizes;  // of `split`

  Summary& operator+=(const Summary& other);
};

std::string_view program_version();

// The run report of docs/commands.md, which has all of a summary but `found_fault`.
std::string to_report(const Summary& summary);
Summary from_report(std::string_view report);

}  // namespace bitdoku::ops
