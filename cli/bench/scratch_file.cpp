#include "bench/scratch_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "core/error.hpp"
#include "shim.hpp"

namespace bitdoku::cli::bench {
namespace {

// Above the descriptors that a peer is given, which would otherwise replace this one in the child.
constexpr int kLowestDescriptor = 10;

std::string scratch_folder() {
  const char* folder = std::getenv("TMPDIR");
  return folder != nullptr && *folder != '\0' ? folder : "/tmp";
}

[[noreturn]] void fail(const std::string& folder, int code) {
  throw Error(fmt::format("{}: cannot write a scratch file: {}; set TMPDIR to another folder",
                          folder, std::generic_category().message(code)));
}

int create_unnamed(const std::string& folder) {
  std::string name = folder + "/bitdoku-XXXXXX";
  const int created = mkstemp(name.data());
  if (created < 0) fail(folder, errno);
  unlink(name.c_str());
  const int moved = fcntl(created, F_DUPFD_CLOEXEC, kLowestDescriptor);
  const int code = errno;
  close(created);
  if (moved < 0) fail(folder, code);
  return moved;
}

}  // namespace

ScratchFile::ScratchFile()
    : folder_(scratch_folder()),
      descriptor_(create_unnamed(folder_)),
      path_(fmt::format("/proc/self/fd/{}", descriptor_)) {}

ScratchFile::~ScratchFile() { close(descriptor_); }

void ScratchFile::write(std::string_view bytes) {
  try {
    if (!output_) output_ = open_output(path_);
    output_->write(bytes);
  } catch (const Error& error) {
    throw Error(fmt::format("a scratch file in {}: {}; set TMPDIR to another folder", folder_,
                            error.what()));
  }
}

std::uint64_t ScratchFile::size() const {
  struct stat status{};
  return fstat(descriptor_, &status) == 0 ? status.st_size : 0;
}

}  // namespace bitdoku::cli::bench
