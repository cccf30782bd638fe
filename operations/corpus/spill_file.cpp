#include "corpus/spill_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "core/error.hpp"
#include "shim.hpp"

namespace bitdoku::ops {
namespace {

constexpr std::size_t kBufferBytes = 64 << 10;

std::string default_folder() {
  const char* folder = std::getenv("TMPDIR");
  return folder != nullptr && *folder != '\0' ? folder : "/tmp";
}

int open_nameless(const std::string& folder) {
#ifdef O_TMPFILE
  const int nameless = ::open(folder.c_str(), O_TMPFILE | O_RDWR | O_EXCL | O_CLOEXEC, 0600);
  if (nameless >= 0) return nameless;
#endif
  // Some file systems have no nameless files. There the name exists for an instant.
  std::string path = folder + "/bitdoku-XXXXXX";
  const int descriptor = ::mkostemp(path.data(), O_CLOEXEC);
  if (descriptor >= 0) ::unlink(path.c_str());
  return descriptor;
}

}  // namespace

SpillFile::SpillFile(const std::string& folder)
    : folder_(folder.empty() ? default_folder() : folder),
      buffer_(std::make_unique_for_overwrite<char[]>(kBufferBytes)),
      stream_(nullptr, [](std::FILE* stream) { return std::fclose(stream); }) {
  const int descriptor = open_nameless(folder_);
  if (descriptor < 0) fail("create");
  stream_.reset(::fdopen(descriptor, "w+b"));
  if (!stream_) {
    ::close(descriptor);
    fail("open");
  }
  std::setvbuf(stream_.get(), buffer_.get(), _IOFBF, kBufferBytes);
}

void SpillFile::write_bytes(std::string_view bytes) {
  if (bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size()) fail("write");
  unread_ += bytes.size();
}

void SpillFile::start_reading() {
  if (std::fflush(stream_.get()) != 0) fail("write");
  if (std::fseek(stream_.get(), 0, SEEK_SET) != 0) fail("read");
}

void SpillFile::read_bytes(std::size_t size, Bytes& bytes) {
  bytes.clear();
  char* room = bytes.room(size);
  read_exactly(room, size);
  bytes.commit(room + size);
}

void SpillFile::read_exactly(char* bytes, std::size_t size) {
  if (size == 0) return;
  errno = EIO;  // for a file that ends early
  if (std::fread(bytes, 1, size, stream_.get()) != size) fail("read");
  unread_ -= size;
}

void SpillFile::fail(std::string_view action) const {
  throw Error(fmt::format(
      "cannot {} a temporary file in {}: {}; choose another --temp-dir, or allow more --memory",
      action, folder_, std::generic_category().message(errno)));
}

}  // namespace bitdoku::ops
