#pragma once

#include <cstddef>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include "core/bytes.hpp"
#include "shim.hpp"

namespace bitdoku::ops {

// A temporary file that is written once and then read once. It has no name, so the system frees it
// however the process ends. Failures throw Error.
class SpillFile {
 public:
  // An empty `folder` is TMPDIR, or /tmp.
  explicit SpillFile(const std::string& folder);

  void write_bytes(std::string_view bytes);

  template <class Plain>
  void write(const Plain& value) {
    static_assert(std::has_unique_object_representations_v<Plain>);
    write_bytes({reinterpret_cast<const char*>(&value), sizeof value});
  }

  void start_reading();

  void read_exactly(char* bytes, std::size_t size);

  // Replaces `bytes` with the next `size` bytes.
  void read_bytes(std::size_t size, Bytes& bytes);

  // False at the end of the file.
  template <class Plain>
  bool read(Plain& value) {
    if (unread_ == 0) return false;
    read_exactly(reinterpret_cast<char*>(&value), sizeof value);
    return true;
  }

 private:
  [[noreturn]] void fail(std::string_view action) const;

  std::string folder_;
  std::unique_ptr<char[]> buffer_;  // outlives the stream
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_;
  std::size_t unread_ = 0;
};

}  // namespace bitdoku::ops
