#pragma once

#include <sys/stat.h>

#include <cerrno>
#include <memory>
#include <string>

#include "bytes/output.hpp"

namespace bitdoku::io {

inline constexpr mode_t kNewFileMode = 0666;  // less the umask

// A regular file that is on the disk, whole, before it takes the place of `target`. `name` is for
// messages. `old` is the file that is there now, or null.
std::unique_ptr<Output> open_file_output(const std::string& name, const std::string& target,
                                         const struct stat* old);

[[noreturn]] void fail_to_write(const std::string& name, int code = errno);

}  // namespace bitdoku::io
