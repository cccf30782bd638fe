#include "core/bytes.hpp"

#include <algorithm>
#include <cassert>

namespace bitdoku {
namespace {

constexpr std::size_t kCacheLine = 64;

std::size_t distance_to(std::uint64_t offset, const char* from) {
  return (offset - reinterpret_cast<std::uintptr_t>(from)) % kCacheLine;
}

}  // namespace

void Bytes::clear() {
  size_ = 0;
  start_ = distance_to(0, storage_.get());
}

char* Bytes::room_aligned_with(std::uint64_t offset, std::size_t count) {
  assert(empty());
  room(count);
  start_ = distance_to(offset, storage_.get());
  return data();
}

void Bytes::grow(std::size_t needed) {
  const std::size_t capacity = std::max(needed, capacity_ + capacity_ / 2);
  auto storage = std::make_unique_for_overwrite<char[]>(kCacheLine + capacity + kPadding);
  const std::size_t start = distance_to(0, storage.get());
  if (size_ != 0) std::memcpy(storage.get() + start, data(), size_);
  storage_ = std::move(storage);
  start_ = start;
  capacity_ = capacity;
}

}  // namespace bitdoku
