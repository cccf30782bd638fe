#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "operations/corpus/class_index.hpp"

namespace bitdoku::ops {

// Sorts strings by their bytes, in bounded memory: sorted runs go to disk, and are merged.
class StringSorter {
 public:
  explicit StringSorter(const SpillOptions& options);
  ~StringSorter();

  void add(std::string text);

  // After the last add(): the next in order. False after the last.
  bool take(std::string& text);

 private:
  struct SortedRun;
  class Merge;

  void spill();

  SpillOptions options_;
  std::vector<std::string> in_memory_;
  std::size_t bytes_ = 0;
  std::size_t taken_ = 0;
  std::vector<std::unique_ptr<SortedRun>> runs_;  // the largest first
  std::unique_ptr<Merge> last_merge_;
};

}  // namespace bitdoku::ops
