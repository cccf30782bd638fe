#include "bytes/temporary_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "core/error.hpp"

namespace bitdoku::io {

TemporaryFile::TemporaryFile(const std::string& folder, const char* advice)
    : folder_(folder), advice_(advice) {
  const char* usual = std::getenv("TMPDIR");
  if (folder_.empty()) folder_ = usual != nullptr && *usual != '\0' ? usual : "/tmp";
  constexpr std::size_t kBufferSize = 64 << 10;
  buffer_ = std::make_unique_for_overwrite<char[]>(kBufferSize);
  std::string name = folder_ + "/bitdoku-XXXXXX";
  const int created = mkostemp(name.data(), O_CLOEXEC);
  check(created >= 0, "create");
  unlink(name.c_str());
  // A child process is handed its files as the first few descriptors, which would replace this one.
  constexpr int kLowestDescriptor = 10;
  stream_.reset(fdopen(fcntl(created, F_DUPFD_CLOEXEC, kLowestDescriptor), "w+b"));
  close(created);
  check(stream_ != nullptr, "open");
  std::setvbuf(stream_.get(), buffer_.get(), _IOFBF, kBufferSize);
}

void TemporaryFile::write(std::string_view bytes) {
  check(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, stream_.get()) == 1, "write");
  unread_ += bytes.size();
}

void TemporaryFile::start_reading() { check(std::fseek(stream_.get(), 0, SEEK_SET) == 0, "write"); }

void TemporaryFile::read_exactly(char* bytes, std::size_t size) {
  errno = EIO;  // for a file that ends early
  check(size == 0 || std::fread(bytes, size, 1, stream_.get()) == 1, "read");
  unread_ -= size;
}

void TemporaryFile::write_at(std::uint64_t offset, std::string_view bytes) {
  errno = ENOSPC;  // for a write that stops short
  const auto at = static_cast<off_t>(offset);
  check(pwrite(fileno(stream_.get()), bytes.data(), bytes.size(), at) == std::ssize(bytes),
        "write");
}

void TemporaryFile::read_at(std::uint64_t offset, char* bytes, std::size_t size) const {
  check(pread(fileno(stream_.get()), bytes, size, static_cast<off_t>(offset)) >= 0, "read");
}

std::string TemporaryFile::path() const {
  check(std::fflush(stream_.get()) == 0, "write");
  return fmt::format("/proc/self/fd/{}", fileno(stream_.get()));
}

std::uint64_t TemporaryFile::size() const { return std::filesystem::file_size(path()); }

void TemporaryFile::check(bool has_succeeded, std::string_view action) const {
  if (has_succeeded) return;
  throw Error(fmt::format("cannot {} a temporary file in {}: {}; {}", action, folder_,
                          std::generic_category().message(errno), advice_));
}

}  // namespace bitdoku::io
