#include "cli/program.hpp"

#include <sys/wait.h>

#include <cstdlib>

#include "support/puzzles.hpp"

namespace bitdoku::test {

Result ProgramTest::shell(const std::string& script, std::string_view input) const {
  const ScratchFolder streams;
  streams.write("in", input);
  streams.write("script", "set -o pipefail\nPATH=\"" BITDOKU_PROGRAM_FOLDER ":$PATH\"\ncd '" +
                              folder.path() + "'\n" + script + '\n');
  const std::string command = "cd '" + streams.path() + "' && cat in | bash script >out 2>err";
  const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
  return {WEXITSTATUS(status), read_file(streams.path("out")), read_file(streams.path("err"))};
}

void ProgramTest::expect_refusal(const std::string& script, std::string_view message) const {
  const Result result = shell(script, kUniquePuzzle + "\n");
  EXPECT_EQ(result.exit_code, 2) << script;
  EXPECT_TRUE(contains(result.err, message));
}

testing::AssertionResult contains(std::string_view text, std::string_view part) {
  if (text.find(part) != std::string_view::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << '"' << part << "\" is not in:\n" << text.substr(0, 2000);
}

}  // namespace bitdoku::test
