#include "core/bytes.hpp"

#include <algorithm>

namespace bitdoku {

void Bytes::grow(std::size_t needed) {
  const std::size_t capacity = std::max(needed, capacity_ + capacity_ / 2);
  auto storage = std::make_unique_for_overwrite<char[]>(capacity + kPadding);
  if (size_ != 0) std::memcpy(storage.get(), storage_.get(), size_);
  storage_ = std::move(storage);
  capacity_ = capacity;
}

}  // namespace bitdoku
