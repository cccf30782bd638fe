#pragma once

#include <type_traits>

#include "bytes/temporary_file.hpp"
#include "core/bytes.hpp"

namespace bitdoku::ops {

// A temporary file of plain values that did not fit in memory.
class SpillFile {
 public:
  explicit SpillFile(const std::string& folder)
      : file_(folder, "choose another --temp-dir, or allow more --memory") {}

  void write_bytes(std::string_view bytes) { file_.write(bytes); }
  void start_reading() { file_.start_reading(); }
  void read_exactly(char* bytes, std::size_t size) { file_.read_exactly(bytes, size); }

  template <class Plain>
  void write(const Plain& value) {
    static_assert(std::has_unique_object_representations_v<Plain>);
    write_bytes({reinterpret_cast<const char*>(&value), sizeof value});
  }

  // Replaces `bytes` with the next `size` bytes.
  void read_bytes(std::size_t size, Bytes& bytes) {
    bytes.clear();
    read_exactly(bytes.room(size), size);
    bytes.commit(bytes.data() + size);
  }

  // False at the end of the file.
  template <class Plain>
  bool read(Plain& value) {
    if (file_.is_at_end()) return false;
    read_exactly(reinterpret_cast<char*>(&value), sizeof value);
    return true;
  }

 private:
  io::TemporaryFile file_;
};

}  // namespace bitdoku::ops
