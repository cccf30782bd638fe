#include "pipeline/write_behind.hpp"

#include <algorithm>
#include <utility>

namespace bitdoku {
namespace {

thread_local WriteBehind* current_keeper = nullptr;

bool lies_in(std::string_view part, std::string_view whole) {
  const std::less_equal<> is_at_most;
  return is_at_most(whole.data(), part.data()) &&
         is_at_most(part.data() + part.size(), whole.data() + whole.size());
}

}  // namespace

void WriteBehind::run(std::string_view borrowed, Work work) {
  const auto lends = [&](const Bytes& buffer) { return lies_in(borrowed, buffer.view()); };
  if (current_keeper != nullptr &&
      (borrowed.empty() || std::ranges::any_of(current_keeper->buffers_, lends))) {
    current_keeper->kept_.push_back(std::move(work));
  } else {
    work();
  }
}

WriteBehind::Scope::Scope(WriteBehind& keeper, std::span<const Bytes> buffers)
    : previous_(std::exchange(current_keeper, &keeper)) {
  keeper.buffers_ = buffers;
}

WriteBehind::Scope::~Scope() { current_keeper = previous_; }

void WriteBehind::finish() {
  for (const Work& work : std::exchange(kept_, {})) work();
}

}  // namespace bitdoku
