// Drives the real binary from outside.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

namespace bitdoku::test {

struct Result {
  int exit_code;  // 128 + the signal, if one ended it
  std::string out;
  std::string err;

  std::vector<std::string> lines() const { return split(out); }
};

class ProgramTest : public testing::Test {
 protected:
  // Runs a bash script in the scratch folder, with `bitdoku` on its path, pipefail set, and `input`
  // on a pipe as its standard input.
  Result shell(const std::string& script, std::string_view input = "") const;

  // The script, given one good puzzle, must end in exit 2 and say `message`.
  void expect_refusal(const std::string& script, std::string_view message) const;

  void write(std::string_view name, std::string_view bytes) const { folder.write(name, bytes); }
  std::string read(std::string_view name) const { return read_file(folder.path(name)); }

  ScratchFolder folder;
};

// For EXPECT_TRUE; a failure shows the text.
testing::AssertionResult contains(std::string_view text, std::string_view part);

}  // namespace bitdoku::test
