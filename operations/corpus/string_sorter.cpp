#include "operations/corpus/string_sorter.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "operations/corpus/spill_file.hpp"

namespace bitdoku::ops {
namespace {

// So many runs of one level are merged into one of the next, which bounds the open files.
constexpr std::ptrdiff_t kFanIn = 16;

// A string's place in a vector that may be growing, and the allocator's share.
constexpr std::size_t kOverhead = 3 * sizeof(std::string) + 16;

}  // namespace

struct StringSorter::SortedRun {
  SortedRun(const std::string& folder, int level) : file(folder), level(level) {}

  void write(const std::string& text) {
    file.write(text.size());
    file.write_bytes(text);
  }

  bool read_head() {
    std::size_t size = 0;
    if (!file.read(size)) return false;
    head.resize(size);
    file.read_exactly(head.data(), size);
    return true;
  }

  SpillFile file;
  int level;
  std::string head;
};

class StringSorter::Merge {
 public:
  using Runs = std::vector<std::unique_ptr<SortedRun>>;

  // Takes the last `count` of `runs`.
  Merge(Runs& runs, std::ptrdiff_t count) {
    for (; count > 0; --count, runs.pop_back()) {
      runs.back()->file.start_reading();
      if (runs.back()->read_head()) heap_.push_back(std::move(runs.back()));
    }
    std::ranges::make_heap(heap_, is_later);
  }

  bool take(std::string& text) {
    if (heap_.empty()) return false;
    std::ranges::pop_heap(heap_, is_later);
    text.swap(heap_.back()->head);
    if (heap_.back()->read_head()) {
      std::ranges::push_heap(heap_, is_later);
    } else {
      heap_.pop_back();
    }
    return true;
  }

 private:
  static bool is_later(const Runs::value_type& one, const Runs::value_type& other) {
    return one->head > other->head;
  }

  Runs heap_;
};

StringSorter::StringSorter(const SpillOptions& options) : options_(options) {}
StringSorter::~StringSorter() = default;

void StringSorter::add(std::string text) {
  bytes_ += text.capacity() + kOverhead;
  in_memory_.push_back(std::move(text));
  if (bytes_ >= options_.memory_bytes) spill();
}

void StringSorter::spill() {
  std::sort(in_memory_.begin(), in_memory_.end());
  runs_.push_back(std::make_unique<SortedRun>(options_.folder, 0));
  for (const std::string& text : in_memory_) runs_.back()->write(text);
  in_memory_.clear();
  bytes_ = 0;

  while (std::ssize(runs_) >= kFanIn && runs_.end()[-kFanIn]->level == runs_.back()->level) {
    auto merged = std::make_unique<SortedRun>(options_.folder, runs_.back()->level + 1);
    Merge merge(runs_, kFanIn);
    for (std::string text; merge.take(text);) merged->write(text);
    runs_.push_back(std::move(merged));
  }
}

bool StringSorter::take(std::string& text) {
  if (!runs_.empty()) {
    spill();
    last_merge_ = std::make_unique<Merge>(runs_, std::ssize(runs_));
  }
  if (last_merge_) return last_merge_->take(text);
  if (taken_ == in_memory_.size()) return false;
  if (taken_ == 0) std::sort(in_memory_.begin(), in_memory_.end());
  text = std::move(in_memory_[taken_++]);
  return true;
}

}  // namespace bitdoku::ops
