#include "bytes/input_stream.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "core/error.hpp"
#include "core/interruption.hpp"

namespace bitdoku::io {
namespace {

constexpr int kInterruptionCheckMilliseconds = 50;
constexpr const char* kShrank = "the file shrank while it was being read";

[[noreturn]] void fail_with_errno(const char* what) {
  const int code = errno;
  throw Error(std::string(what) + ": " + std::generic_category().message(code));
}

class FileStream : public InputStream {
 public:
  FileStream(std::shared_ptr<const InputFile> file, std::uint64_t& bytes_read)
      : file_(std::move(file)), bytes_read_(bytes_read) {}

  std::size_t read(char* out, std::size_t most) override {
    // A terminal that has ended would wait for more.
    while (!has_ended_) {
      // Where a signal does not end the process, a quiet pipe must not keep the run from stopping.
      while (Interruption::current() != nullptr && !is_ready(kInterruptionCheckMilliseconds)) {
        Interruption::throw_if_requested();
      }
      const ssize_t count = ::read(file_->descriptor(), out, most);
      if (count > 0) {
        bytes_read_ += count;
        return count;
      }
      if (count == 0) {
        if (bytes_read_ < file_->size().value_or(0)) throw Error(kShrank);
        has_ended_ = true;
      } else if (errno == EAGAIN) {
        is_ready(-1);
      } else if (errno != EINTR) {
        fail_with_errno("cannot read");
      }
    }
    return 0;
  }

  bool is_ready(int milliseconds) override {
    pollfd wanted{file_->descriptor(), POLLIN, 0};
    return has_ended_ || file_->size() || ::poll(&wanted, 1, milliseconds) > 0;
  }

 private:
  std::shared_ptr<const InputFile> file_;
  std::uint64_t& bytes_read_;
  bool has_ended_ = false;
};

class MemoryStream : public InputStream {
 public:
  MemoryStream(std::string bytes, std::size_t read_size, std::uint64_t& bytes_read)
      : bytes_(std::move(bytes)), read_size_(read_size), bytes_read_(bytes_read) {}

  std::size_t read(char* out, std::size_t most) override {
    const std::size_t count = bytes_.copy(out, std::min(most, read_size_), taken_);
    taken_ += count;
    bytes_read_ += count;
    return count;
  }

  // Each read stands for all that a slow pipe has.
  bool is_ready(int milliseconds) override { return milliseconds > 0 || taken_ == bytes_.size(); }

 private:
  std::string bytes_;
  std::size_t read_size_;
  std::size_t taken_ = 0;
  std::uint64_t& bytes_read_;
};

class PutBackStream : public InputStream {
 public:
  PutBackStream(std::string first, std::unique_ptr<InputStream> rest)
      : first_(std::move(first)), rest_(std::move(rest)) {}

  std::size_t read(char* out, std::size_t most) override {
    if (taken_ == first_.size()) return rest_->read(out, most);
    const std::size_t count = first_.copy(out, most, taken_);
    taken_ += count;
    return count;
  }

  bool is_ready(int milliseconds) override {
    return taken_ < first_.size() || rest_->is_ready(milliseconds);
  }

 private:
  std::string first_;
  std::size_t taken_ = 0;
  std::unique_ptr<InputStream> rest_;
};

}  // namespace

InputFile::InputFile(const std::string& path)
    : descriptor_(path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                              : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) fail_with_errno("cannot open");
  struct stat status{};
  if (::fstat(descriptor_, &status) != 0) return;
  if (S_ISREG(status.st_mode) && ::lseek(descriptor_, 0, SEEK_CUR) == 0) size_ = status.st_size;
#ifdef F_SETPIPE_SZ
  // A pipe that holds a whole batch lets its writer run ahead. It works without, too.
  if (S_ISFIFO(status.st_mode)) ::fcntl(descriptor_, F_SETPIPE_SZ, 1 << 20);
#endif
}

InputFile::~InputFile() { ::close(descriptor_); }

void InputFile::read_at(std::uint64_t offset, char* out, std::size_t count) const {
  for (std::size_t done = 0; done < count;) {
    const ssize_t got =
        ::pread(descriptor_, out + done, count - done, static_cast<off_t>(offset + done));
    if (got == 0) throw Error(kShrank);
    if (got < 0 && errno != EINTR) fail_with_errno("cannot read");
    if (got > 0) done += got;
  }
}

std::unique_ptr<InputStream> stream_of_file(std::shared_ptr<const InputFile> file,
                                            std::uint64_t& bytes_read) {
  return std::make_unique<FileStream>(std::move(file), bytes_read);
}

std::unique_ptr<InputStream> stream_of_memory(std::string bytes, std::size_t read_size,
                                              std::uint64_t& bytes_read) {
  return std::make_unique<MemoryStream>(std::move(bytes), read_size, bytes_read);
}

std::unique_ptr<InputStream> put_back(std::string first, std::unique_ptr<InputStream> rest) {
  return std::make_unique<PutBackStream>(std::move(first), std::move(rest));
}

}  // namespace bitdoku::io
