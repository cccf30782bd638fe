#include "bytes/output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <optional>
#include <utility>

#include "bytes/compressed_output.hpp"
#include "core/error.hpp"

namespace bitdoku::io {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kNewFileMode = 0666;
constexpr int kMostLinks = 40;

[[noreturn]] void fail(const std::string& name, int code = errno) {
  throw Error(fmt::format("{}: cannot write: {}", name, std::generic_category().message(code)));
}

class DescriptorOutput : public Output {
 public:
  DescriptorOutput(std::string name, int descriptor)
      : name_(std::move(name)), descriptor_(descriptor) {}
  ~DescriptorOutput() override {
    if (descriptor_ >= 0) close(descriptor_);
  }

  void write(std::string_view bytes) override {
    while (!bytes.empty()) {
      const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
      if (written >= 0) {
        bytes.remove_prefix(static_cast<std::size_t>(written));
      } else if (errno == EAGAIN) {  // the parent left a shared pipe non-blocking
        pollfd room = {.fd = descriptor_, .events = POLLOUT};
        poll(&room, 1, -1);
      } else if (errno != EINTR) {
        fail(name_);
      }
    }
  }

  // Network file systems report a full disk only when a descriptor is closed.
  void complete() override {
    if (close(dup(descriptor_)) != 0) fail(name_);
  }

 protected:
  std::string name_;
  int descriptor_;
};

// Written without a name where the file system can (O_TMPFILE), so that not even SIGKILL leaves
// anything behind; elsewhere under a hidden name beside the target.
class ReplacingOutput : public DescriptorOutput {
 public:
  ReplacingOutput(const std::string& path, const std::optional<struct stat>& old)
      : DescriptorOutput(path, -1), target_(behind_links(path)), replaces_(old.has_value()) {
    if (old && access(path.c_str(), W_OK) != 0) fail(name_);
    if (access("/proc/self/fd", X_OK) == 0) {
      descriptor_ =
          open(target_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, kNewFileMode);
    }
    if (descriptor_ < 0) {
      claim_hidden_name([&](const char* hidden) {
        return descriptor_ = open(hidden, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, kNewFileMode);
      });
    }
    if (old) {
      // Both are a courtesy that some users and file systems cannot extend.
      std::ignore = fchown(descriptor_, old->st_uid, old->st_gid);
      fchmod(descriptor_, old->st_mode & ACCESSPERMS);
    }
  }

  ~ReplacingOutput() override {
    if (!hidden_.empty()) unlink(hidden_.c_str());
  }

  void complete() override {
    // A power cut must not leave an empty file where the user had a full one.
    if (replaces_ && fsync(descriptor_) != 0 && errno != EINVAL) fail(name_);
    DescriptorOutput::complete();
  }

  void publish() override {
    if (hidden_.empty()) {
      const std::string unnamed = fmt::format("/proc/self/fd/{}", descriptor_);
      claim_hidden_name([&](const char* hidden) {
        return linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, hidden, AT_SYMLINK_FOLLOW);
      });
    }
    if (rename(hidden_.c_str(), target_.c_str()) != 0) fail(name_);
    hidden_.clear();
  }

 private:
  // A symbolic link stays a link, even one that leads to no file yet.
  static fs::path behind_links(const std::string& path) {
    fs::path target = fs::absolute(path);
    for (int hop = 0; hop < kMostLinks && fs::is_symlink(target); ++hop) {
      target = target.parent_path() / fs::read_symlink(target);
    }
    return target;
  }

  template <class Create>
  void claim_hidden_name(Create create) {
    for (int attempt = 0; hidden_.empty(); ++attempt) {
      const fs::path hidden =
          target_.parent_path() / fmt::format(".bitdoku-{}-{}.partial", getpid(), attempt);
      if (create(hidden.c_str()) >= 0) {
        hidden_ = hidden;
      } else if (errno != EEXIST) {
        fail(name_);
      }
    }
  }

  fs::path target_;
  fs::path hidden_;
  bool replaces_;
};

std::unique_ptr<Output> open_directly(const std::string& name, int descriptor) {
  if (descriptor < 0) fail(name);
  return std::make_unique<DescriptorOutput>(name, descriptor);
}

// Even where these lead to a regular file, the shell holds it open, so it cannot be replaced.
bool names_a_descriptor(std::string_view path) {
  return path == "/dev/stderr" || path.starts_with("/dev/fd/") || path.starts_with("/proc/");
}

std::unique_ptr<Output> open_destination(const std::string& path) {
  if (path.empty() || path == "-" || path == "/dev/stdout") {
    return open_directly("<stdout>", dup(STDOUT_FILENO));
  }
  struct stat old{};
  if (stat(path.c_str(), &old) != 0) {
    if (errno != ENOENT) fail(path);
    return std::make_unique<ReplacingOutput>(path, std::nullopt);
  }
  if (S_ISREG(old.st_mode) && !names_a_descriptor(path)) {
    return std::make_unique<ReplacingOutput>(path, old);
  }
  return open_directly(path, open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
}

std::string lower_case_extension(const fs::path& path) {
  std::string extension = path.extension();
  std::transform(extension.begin(), extension.end(), extension.begin(),
                 [](unsigned char letter) { return std::tolower(letter); });
  return extension;
}

}  // namespace

std::unique_ptr<Output> open_output(const std::string& path) {
  const std::string extension = lower_case_extension(path);
  if (extension == ".gz") return compress_with_gzip(open_destination(path));
  if (extension == ".zst") return compress_with_zstd(open_destination(path));
  for (const char* other : {".bz2", ".xz", ".zip", ".7z", ".lz4"}) {
    if (extension == other) {
      throw Error(fmt::format("{}: cannot write {} archives; use .gz or .zst", path, extension));
    }
  }
  return open_destination(path);
}

std::string format_extension(std::string_view path) {
  const std::string extension = lower_case_extension(path);
  const bool is_compressed = extension == ".gz" || extension == ".zst";
  return is_compressed ? lower_case_extension(fs::path(path).stem()) : extension;
}

}  // namespace bitdoku::io
