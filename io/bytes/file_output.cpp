#include "bytes/file_output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <utility>

#include "bytes/file_access.hpp"
#include "core/error.hpp"
#include "pipeline/write_behind.hpp"

namespace bitdoku::io {
namespace {

// The file is given room, and sent to the disk, this much at a time.
constexpr off_t kStretch = off_t{4} << 20;

// Written without a name where the file system can (O_TMPFILE), so that not even SIGKILL leaves
// anything behind; elsewhere under a hidden name beside the target.
class FileOutput : public Output {
 public:
  FileOutput(std::string name, const std::string& target)
      : name_(std::move(name)),
        target_(target),
        folder_(std::filesystem::path(target).parent_path()) {}
  FileOutput(const FileOutput&) = delete;
  FileOutput& operator=(const FileOutput&) = delete;

  ~FileOutput() override {
    if (!hidden_.empty()) unlink(hidden_.c_str());
    if (descriptor_ >= 0) close(descriptor_);
  }

  void create(const struct stat* old) {
    if (old != nullptr) check_replaceable(*old);
    // Nobody else may open it before it has the old file's rights.
    const mode_t mode = old != nullptr ? S_IRUSR | S_IWUSR : kNewFileMode;
    if (access("/proc/self/fd", X_OK) == 0) {
      descriptor_ = open(folder_.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    }
    if (descriptor_ < 0) {
      claim_hidden_name([&](const char* hidden) {
        return descriptor_ = open(hidden, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
      });
    }
    if (old != nullptr) copy_access(target_, *old, descriptor_);
  }

  void write(std::string_view bytes) override {
    if (bytes.empty()) return;
    const off_t offset = std::exchange(size_, size_ + std::ssize(bytes));
    WriteBehind::run(bytes, [this, bytes, offset] { write_at(offset, bytes); });
  }

  void complete() override {
    // This gives back the room that was not needed.
    if (size_ >= kStretch && ftruncate(descriptor_, size_) != 0) fail_to_write(name_);
    // A power cut must not leave a file that only seems finished.
    if (fsync(descriptor_) != 0 && errno != EINVAL) fail_to_write(name_);
  }

  // The old file takes the hidden name in exchange, and so can be put back.
  void publish() override {
    if (hidden_.empty()) {
      const std::string unnamed = fmt::format("/proc/self/fd/{}", descriptor_);
      claim_hidden_name([&](const char* hidden) {
        return linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, hidden, AT_SYMLINK_FOLLOW);
      });
    }
    struct stat old{};
    const bool replaces = lstat(target_.c_str(), &old) == 0;
    if (replaces && S_ISREG(old.st_mode) && exchange()) {
      undo_ = Undo::kExchange;
      return;
    }
    if (rename(hidden_.c_str(), target_.c_str()) != 0) fail_to_write(name_);
    hidden_.clear();
    if (!replaces) undo_ = Undo::kRemove;
  }

  void retract() noexcept override {
    if (undo_ == Undo::kExchange) exchange();
    if (undo_ == Undo::kRemove) unlink(target_.c_str());
    undo_ = Undo::kNone;
  }

 private:
  enum class Undo : std::uint8_t { kNone, kExchange, kRemove };

  // So that the run fails before its work, and not after.
  void check_replaceable(const struct stat& old) const {
    if (access(target_.c_str(), W_OK) != 0) fail_to_write(name_);
    struct stat folder{};
    const uid_t user = geteuid();
    if (stat(folder_.c_str(), &folder) == 0 && (folder.st_mode & S_ISVTX) != 0 && user != 0 &&
        user != old.st_uid && user != folder.st_uid) {
      throw Error(name_ + ": cannot write: in this folder only its owner may replace a file");
    }
  }

  // Parallel.
  void write_at(off_t offset, std::string_view bytes) const {
    const off_t first_stretch = offset / kStretch;
    while (!bytes.empty()) {
      const ssize_t written = pwrite(descriptor_, bytes.data(), bytes.size(), offset);
      if (written < 0 && errno == EINTR) continue;
      if (written < 0) fail_to_write(name_);
      bytes.remove_prefix(static_cast<std::size_t>(written));
      offset += written;
    }
    // Both are hints. Writing into room that is allotted costs a quarter less, and the disk works
    // while we do, instead of at the fsync.
    const off_t stretch = offset / kStretch;
    if (stretch == first_stretch) return;
    fallocate(descriptor_, FALLOC_FL_KEEP_SIZE, (stretch + 1) * kStretch, kStretch);
    sync_file_range(descriptor_, first_stretch * kStretch, (stretch - first_stretch) * kStretch,
                    SYNC_FILE_RANGE_WRITE);
  }

  bool exchange() const {
    return renameat2(AT_FDCWD, hidden_.c_str(), AT_FDCWD, target_.c_str(), RENAME_EXCHANGE) == 0;
  }

  template <class Create>
  void claim_hidden_name(Create create) {
    for (int attempt = 0; hidden_.empty(); ++attempt) {
      std::string hidden = fmt::format("{}/.bitdoku-{}-{}.partial", folder_, getpid(), attempt);
      if (create(hidden.c_str()) >= 0) {
        hidden_ = std::move(hidden);
      } else if (errno != EEXIST) {
        fail_to_write(name_);
      }
    }
  }

  std::string name_;
  std::string target_;
  std::string folder_;
  std::string hidden_;
  int descriptor_ = -1;
  off_t size_ = 0;  // with what is still to be written
  Undo undo_ = Undo::kNone;
};

}  // namespace

std::unique_ptr<Output> open_file_output(const std::string& name, const std::string& target,
                                         const struct stat* old) {
  auto output = std::make_unique<FileOutput>(name, target);
  output->create(old);
  return output;
}

void fail_to_write(const std::string& name, int code) {
  throw Error(fmt::format("{}: cannot write: {}", name, std::generic_category().message(code)));
}

}  // namespace bitdoku::io
