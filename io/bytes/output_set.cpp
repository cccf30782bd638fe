#include "bytes/output_set.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "core/error.hpp"

namespace bitdoku::io {
namespace {

bool is_standard_stream(const std::string& path) { return path.empty() || path == "-"; }

// The same for every name of one regular file, present or to come; empty for devices and pipes,
// which can be shared.
std::string identity_of(const std::string& path, int standard_stream) {
  struct stat file{};
  if (is_standard_stream(path)) {
    if (fstat(standard_stream, &file) != 0) return "";
  } else if (stat(path.c_str(), &file) != 0) {
    std::error_code ignored;  // opening the file will report it
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path), ignored);
  }
  return S_ISREG(file.st_mode) ? fmt::format("{}:{}", file.st_dev, file.st_ino) : "";
}

bool is_in_folder(const std::string& file, const std::string& folder) {
  std::error_code failure;
  if (!std::filesystem::is_directory(folder, failure)) return false;
  const std::string inside = std::filesystem::canonical(folder, failure) / "";
  return std::filesystem::canonical(file, failure).native().starts_with(inside);
}

}  // namespace

Output& OutputSet::open(const std::string& path, OutputMode mode) {
  const std::string identity = identity_of(path, STDOUT_FILENO);
  if (!identity.empty()) {
    const std::string name = is_standard_stream(path) ? "<stdout>" : path;
    for (const std::string& input : inputs_) {
      if (identity_of(input, STDIN_FILENO) == identity || is_in_folder(path, input)) {
        throw Error(name + ": this output is also an input; write to another file");
      }
    }
    if (std::find(identities_.begin(), identities_.end(), identity) != identities_.end()) {
      throw Error(name + ": two outputs would go to this file; give each its own");
    }
    identities_.push_back(identity);
  }
  return *outputs_.emplace_back(open_output(path, mode));
}

void OutputSet::publish() {
  for (const auto& output : outputs_) output->complete();
  try {
    for (const auto& output : outputs_) output->publish();
  } catch (...) {
    for (const auto& output : outputs_) output->retract();
    throw;
  }
  outputs_.clear();
}

}  // namespace bitdoku::io
