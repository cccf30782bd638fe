#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include "bytes/output.hpp"

namespace bitdoku::io {

// A buffered file without a name, so the system frees it however the process ends. It is written
// first, and then read. Failures throw Error, which ends in `advice`.
class TemporaryFile : public Output {
 public:
  // An empty `folder` is TMPDIR, or /tmp.
  explicit TemporaryFile(const std::string& folder = "",
                         const char* advice = "set TMPDIR to another folder");

  void write(std::string_view bytes) override;
  void start_reading();
  void read_exactly(char* bytes, std::size_t size);
  bool is_at_end() const { return unread_ == 0; }

  // Unbuffered, for a file that is not used in the way above. Many threads may read at once, and
  // what lies past the end is left as it is in `bytes`.
  void write_at(std::uint64_t offset, std::string_view bytes);
  void read_at(std::uint64_t offset, char* bytes, std::size_t size) const;

  // For opening the file afresh, in this process or in a child that has not yet run exec.
  std::string path() const;
  std::uint64_t size() const;

 private:
  void check(bool has_succeeded, std::string_view action) const;

  std::string folder_;
  const char* advice_;
  std::unique_ptr<char[]> buffer_;  // outlives the stream
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_{nullptr, std::fclose};
  std::uint64_t unread_ = 0;
};

}  // namespace bitdoku::io
