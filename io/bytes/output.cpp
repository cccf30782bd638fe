#include "bytes/output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <filesystem>
#include <optional>
#include <utility>

#include "bytes/compressed_output.hpp"
#include "bytes/file_output.hpp"
#include "core/error.hpp"

namespace bitdoku::io {
namespace {

namespace fs = std::filesystem;

// A pipe, a device, or a file that someone else holds open.
class DirectOutput : public Output {
 public:
  DirectOutput(std::string name, int descriptor) : name_(std::move(name)), descriptor_(descriptor) {
    if (descriptor < 0) fail_to_write(name_);
  }
  DirectOutput(const DirectOutput&) = delete;
  DirectOutput& operator=(const DirectOutput&) = delete;
  ~DirectOutput() override { close(descriptor_); }

  void write(std::string_view bytes) override {
    while (!bytes.empty()) {
      const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
      if (written >= 0) {
        bytes.remove_prefix(static_cast<std::size_t>(written));
      } else if (errno == EAGAIN) {  // the parent left a shared pipe non-blocking
        pollfd room = {.fd = descriptor_, .events = POLLOUT};
        poll(&room, 1, -1);
      } else if (errno != EINTR) {
        fail_to_write(name_);
      }
    }
  }

  // Network file systems report a full disk only when a descriptor is closed.
  void complete() override {
    if (close(dup(descriptor_)) != 0) fail_to_write(name_);
  }

 private:
  std::string name_;
  int descriptor_;
};

// A copy shares the offset, so what we write falls in line with what others write there.
std::unique_ptr<Output> share_descriptor(const std::string& name, int descriptor) {
  return std::make_unique<DirectOutput>(name, fcntl(descriptor, F_DUPFD_CLOEXEC, 3));
}

// Follows symbolic links, even to no file yet, so that a link stays a link. Those under /proc stand
// for open files, and are not followed.
fs::path behind_links(const std::string& path) {
  constexpr int kMostLinks = 40;
  std::error_code ignored;  // opening the file will report it
  fs::path target = fs::absolute(path, ignored);
  for (int hop = 0; hop < kMostLinks; ++hop) {
    const fs::path folder = fs::canonical(target.parent_path(), ignored);
    if (!folder.empty()) target = folder / target.filename();
    if (target.native().starts_with("/proc/") || !fs::is_symlink(target, ignored)) break;
    target = target.parent_path() / fs::read_symlink(target, ignored);
  }
  return target;
}

std::optional<int> own_descriptor(const fs::path& target) {
  std::error_code ignored;
  if (target.parent_path() != fs::canonical("/proc/self/fd", ignored)) return std::nullopt;
  const std::string number = target.filename();
  int descriptor = -1;
  std::from_chars(number.data(), number.data() + number.size(), descriptor);
  return descriptor;
}

std::unique_ptr<Output> open_destination(const std::string& path, OutputMode mode) {
  if (path.empty() || path == "-" || path == "/dev/stdout") {
    return share_descriptor("<stdout>", STDOUT_FILENO);
  }
  const fs::path target = behind_links(path);
  const bool is_held_open = target.native().starts_with("/proc/");
  if (const auto descriptor = is_held_open ? own_descriptor(target) : std::nullopt) {
    return share_descriptor(path, *descriptor);
  }
  if (mode != OutputMode::kWhenWhole && !is_held_open) {
    const int start = mode == OutputMode::kAppended ? O_APPEND : O_TRUNC;
    const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | start, kNewFileMode);
    return std::make_unique<DirectOutput>(path, descriptor);
  }
  struct stat old{};
  if (stat(path.c_str(), &old) != 0) {
    if (errno != ENOENT) fail_to_write(path);
    return open_file_output(path, target, nullptr);
  }
  if (S_ISREG(old.st_mode) && !is_held_open) return open_file_output(path, target, &old);
  const int descriptor = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  return std::make_unique<DirectOutput>(path, descriptor);
}

std::string lower_case_extension(const fs::path& path) {
  std::string extension = path.extension();
  std::transform(extension.begin(), extension.end(), extension.begin(),
                 [](unsigned char letter) { return std::tolower(letter); });
  return extension;
}

const Codec* codec_for(const std::string& extension) {
  for (const Codec* codec : {&kGzip, &kZstd}) {
    if (codec->extension == extension) return codec;
  }
  return nullptr;
}

}  // namespace

std::unique_ptr<Output> open_output(const std::string& path, OutputMode mode) {
  const std::string extension = lower_case_extension(path);
  if (const Codec* codec = codec_for(extension))
    return compress(*codec, open_destination(path, mode));
  for (const char* other : {".bz2", ".xz", ".zip", ".7z", ".lz4"}) {
    if (extension == other) {
      throw Error(fmt::format("{}: cannot write {} archives; use .gz or .zst", path, extension));
    }
  }
  return open_destination(path, mode);
}

bool is_compressed_name(const std::string& path) {
  return format_extension(path) != lower_case_extension(path);
}

void reserve_standard_descriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) >= 0) continue;
    // It is the lowest that is free. Opened the wrong way round, any use of it fails.
    open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

std::string format_extension(std::string_view path) {
  const std::string extension = lower_case_extension(path);
  return codec_for(extension) != nullptr ? lower_case_extension(fs::path(path).stem()) : extension;
}

}  // namespace bitdoku::io
