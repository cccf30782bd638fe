#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace bitdoku {

// A vector whose clear() destroys nothing, so that the memory which its elements own serves again.
template <class T>
class RecycledList {
 public:
  using value_type = T;

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  T* data() { return items_.data(); }
  T* begin() { return data(); }
  T* end() { return data() + size_; }
  T& operator[](std::size_t index) { return items_[index]; }
  T& back() { return items_[size_ - 1]; }

  const T* data() const { return items_.data(); }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }
  const T& operator[](std::size_t index) const { return items_[index]; }
  const T& front() const { return items_.front(); }
  const T& back() const { return items_[size_ - 1]; }

  // Appends an element that may hold an old value: the caller assigns to all of it.
  T& append_used() {
    if (size_ == items_.size()) items_.emplace_back();
    return items_[size_++];
  }
  void push_back(T item) { append_used() = std::move(item); }
  void pop_back() { --size_; }

  void resize(std::size_t size) {
    while (size_ < size) push_back({});
    size_ = size;
  }
  void clear() { size_ = 0; }

 private:
  std::vector<T> items_;
  std::size_t size_ = 0;
};

}  // namespace bitdoku
