// Buffers that a batch reuses: growing them initialises nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

namespace bitdoku {

template <class T>
struct UninitializedAllocator : std::allocator<T> {
  template <class U, class... Arguments>
  void construct(U* place, Arguments&&... arguments) {
    if constexpr (sizeof...(Arguments) == 0) {
      ::new (static_cast<void*>(place)) U;
    } else {
      ::new (static_cast<void*>(place)) U(std::forward<Arguments>(arguments)...);
    }
  }
};

// A vector whose resize() and emplace_back() leave plain elements uninitialised.
template <class T>
using RawVector = std::vector<T, UninitializedAllocator<T>>;

// A growing run of bytes, which starts on a cache line. kPadding bytes past the end, of any value,
// may always be read or overwritten, which vector code and simdjson rely on.
class Bytes {
 public:
  static constexpr std::size_t kPadding = 128;

  Bytes() { grow(0); }

  char* data() { return storage_.get() + start_; }
  const char* data() const { return storage_.get() + start_; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  std::string_view view() const { return {data(), size_}; }

  void clear();
  void truncate(std::size_t size) { size_ = size; }

  // Room for `count` more bytes. commit() keeps what was written there, up to `end`.
  char* room(std::size_t count) {
    if (count > capacity_ - size_) grow(size_ + count);
    return data() + size_;
  }
  // The same in an empty buffer, for bytes from `offset` of a file. The two then start at the same
  // place in a cache line: on AMD Zen 3, the kernel's copy is several times slower at some others.
  char* room_aligned_with(std::uint64_t offset, std::size_t count);
  void commit(const char* end) { size_ = static_cast<std::size_t>(end - data()); }

  void append(std::string_view text) {
    if (text.empty()) return;
    std::memcpy(room(text.size()), text.data(), text.size());
    size_ += text.size();
  }
  void append(char byte) {
    *room(1) = byte;
    ++size_;
  }

 private:
  void grow(std::size_t needed);

  std::unique_ptr<char[]> storage_;
  std::size_t start_ = 0;  // in `storage_`, within its first cache line
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace bitdoku
