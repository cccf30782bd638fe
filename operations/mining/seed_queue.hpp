#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "core/grid.hpp"
#include "operations/corpus/class_set.hpp"
#include "operations/corpus/spill_file.hpp"

namespace bitdoku::ops {

// The seeds of this round of a search and of the next, on disk. One thread may take those of this
// round while another adds to the next.
class SeedQueue {
 public:
  SeedQueue(std::string folder, std::uint64_t rounds)
      : folder_(std::move(folder)), rounds_(rounds) {}

  // For the next round, if there is to be one.
  void add(const Grid& seed) {
    if (round_ == rounds_) return;
    if (!next_) next_ = std::make_unique<SpillFile>(folder_);
    next_->write(seed);
    ++added_;
  }

  // False if it would have no seed.
  bool start_next_round() {
    if (!next_) return false;
    this_round_ = std::move(next_);
    this_round_->start_reading();
    ++round_;
    advance();
    return true;
  }

  // None once the round has run out.
  const std::optional<Grid>& current() const { return current_; }

  void advance() {
    passed_ += current_ ? 1 : 0;
    if (!this_round_->read(current_.emplace())) current_.reset();
  }

  std::uint64_t round() const { return round_; }  // from 1
  std::uint64_t passed() const { return passed_; }
  std::uint64_t added() const { return added_; }

 private:
  std::string folder_;
  std::uint64_t rounds_;
  std::uint64_t round_ = 0;
  std::unique_ptr<SpillFile> this_round_;
  std::unique_ptr<SpillFile> next_;
  std::optional<Grid> current_;
  std::uint64_t passed_ = 0;
  std::atomic<std::uint64_t> added_ = 0;
};

// What a search remembers.
struct SearchState {
  ClassSet known;  // the seeds, the finds, and whatever else is to be left out
  SeedQueue seeds;
  std::uint64_t finds = 0;
};

}  // namespace bitdoku::ops
