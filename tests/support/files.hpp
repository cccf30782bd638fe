#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bitdoku::test {

// A folder that is removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::string& path() const { return path_; }
  std::string path(std::string_view name) const;

  // Returns the file's path.
  std::string write(std::string_view name, std::string_view bytes) const;
  std::vector<std::string> names() const;

 private:
  std::string path_;
};

std::string read_file(const std::string& path);

// The pieces between separators; a final empty piece is dropped.
std::vector<std::string> split(std::string_view text, char separator = '\n');

// A file of the outside reference data, if BITDOKU_REFERENCE_DATA names its folder. Tests that need
// one skip without it.
std::optional<std::string> reference_file(std::string_view name);

}  // namespace bitdoku::test
