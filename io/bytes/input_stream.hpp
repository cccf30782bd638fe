// Bytes on their way in: a file or a pipe, under whatever decompresses and decodes it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace bitdoku::io {

// Errors from here name the cause; the caller adds the input's name.
class InputStream {
 public:
  virtual ~InputStream() = default;

  // Waits for at least one byte, and returns how many there were; 0 at the end.
  virtual std::size_t read(char* out, std::size_t most) = 0;

  // Whether read() will return at once, now or within the time given.
  virtual bool is_ready(int milliseconds) = 0;
};

// An open file, pipe or terminal.
class InputFile {
 public:
  explicit InputFile(const std::string& path);  // "-" is standard input
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  int descriptor() const { return descriptor_; }

  // Of a regular file that is read from its start.
  std::optional<std::uint64_t> size() const { return size_; }

  // Thread-safe. Throws Error if the file no longer has those bytes.
  void read_at(std::uint64_t offset, char* out, std::size_t count) const;

 private:
  int descriptor_;
  std::optional<std::uint64_t> size_;
};

// Both add what they have handed over to `bytes_read`.
std::unique_ptr<InputStream> stream_of_file(std::shared_ptr<const InputFile> file,
                                            std::uint64_t& bytes_read);
std::unique_ptr<InputStream> stream_of_memory(std::string bytes, std::size_t read_size,
                                              std::uint64_t& bytes_read);

// `first`, and then the rest: for bytes that were read to see what they are.
std::unique_ptr<InputStream> put_back(std::string first, std::unique_ptr<InputStream> rest);

}  // namespace bitdoku::io
