// When a run cannot finish, it says why, and the user's files are as they were.
#include <fmt/core.h>

#include <csignal>

#include "cli/program.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

class Fault : public ProgramTest {
 protected:
  void SetUp() override {
    std::string lines;
    for (int line = 0; line < 5000; ++line) lines += kUniqueSolution + '\n';
    write("in.txt", lines);
    write("out.csv", "precious");
  }

  void expect_failure(const std::string& script, std::string_view message) const {
    const std::vector<std::string> before = folder.names();
    const Result result = shell(script);
    EXPECT_EQ(result.exit_code, 2) << script;
    EXPECT_TRUE(contains(result.err, message));
    EXPECT_EQ(read("out.csv"), "precious") << script;
    EXPECT_EQ(folder.names(), before) << script;
  }
};

TEST_F(Fault, FullDisk) {
  expect_failure("bitdoku solve in.txt -o /dev/full", "/dev/full: cannot write: No space left");
  expect_failure("bitdoku solve in.txt > /dev/full", "<stdout>: cannot write: No space left");
  expect_failure("ulimit -f 100; bitdoku solve in.txt -o out.csv",
                 "out.csv: cannot write: File too large");
}

TEST_F(Fault, OneOutputFailingReplacesNoOther) {
  expect_failure("bitdoku validate in.txt --clean out.csv --html /dev/full", "No space left");
  expect_failure("bitdoku solve in.txt -o out.csv --report no/such/r.json",
                 "no/such/r.json: cannot write");
}

TEST_F(Fault, TruncatedOrCorruptArchive) {
  for (const std::string extension : {".gz", ".zst"}) {
    ASSERT_EQ(shell("bitdoku solve in.txt -o whole" + extension).exit_code, 0);
    std::string bytes = read("whole" + extension);
    write("cut", bytes.substr(0, bytes.size() - 5));
    expect_failure("bitdoku solve cut -o out.csv", "bitdoku: cut: ");
    bytes[bytes.size() / 3] ^= 0x55;
    write("corrupt", bytes);
    expect_failure("bitdoku solve corrupt -o out.csv", "bitdoku: corrupt: ");
  }
}

TEST_F(Fault, JsonArrayCutShort) {
  write("cut.json", fmt::format("[\n\"{0}\",\n\"{0}\",\n", kUniquePuzzle));
  expect_failure("bitdoku solve cut.json -o out.csv", "bitdoku: cut.json:");
}

TEST_F(Fault, MissingSecondFile) {
  expect_failure("bitdoku solve in.txt absent.txt -o out.csv", "absent.txt: ");
  expect_failure("bitdoku solve in.txt absent.txt -o new.csv", "absent.txt: ");
}

TEST_F(Fault, RecordPastTheSizeLimit) {
  expect_failure("bitdoku solve -o out.csv < <(cat in.txt; tr '\\0' x < /dev/zero | head -c 2G)",
                 "MiB");
}

TEST_F(Fault, OutputThatIsAnInputOrAnotherOutput) {
  shell("ln -s out.csv link; ln out.csv twin");
  for (const std::string arguments :
       {"out.csv -o out.csv", "in.txt link -o ./out.csv", "twin --report out.csv",
        "-o out.csv < out.csv", "out.csv >> out.csv"}) {
    expect_failure("bitdoku solve " + arguments, "also an input");
  }
  expect_failure("bitdoku validate in.txt --clean new --rejects ./new", "two outputs");
}

// The input is more than a pipe holds, so the program is well under way when `cat` returns.
TEST_F(Fault, SignalsLeaveNoPartialFile) {
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    for (const char* output : {"out.csv", "new.csv"}) {
      const Result result = shell(fmt::format(R"(
        mkfifo feed
        env --default-signal bitdoku solve -o {} < feed &
        exec 3> feed
        cat in.txt >&3
        rm feed
        kill -{} $!
        wait $!)",
                                              output, signal));
      EXPECT_EQ(result.exit_code, 128 + signal);
      EXPECT_EQ(read("out.csv"), "precious");
      EXPECT_EQ(shell("ls").out, "in.txt\nout.csv\n");
    }
  }
}

TEST_F(Fault, ClosedPipeEndsQuietly) {
  const Result result = shell("trap '' PIPE; bitdoku solve in.txt | head -n 1");
  EXPECT_EQ(result.exit_code, 128 + SIGPIPE);
  EXPECT_EQ(result.err, "");
}

TEST_F(Fault, FifosAndDevicesAreWrittenToNotReplaced) {
  const Result result = shell(R"(
    mkfifo pipe
    wc -l < pipe &
    bitdoku solve in.txt -o pipe && wait && test -p pipe &&
      bitdoku solve in.txt -o /dev/null --report /dev/null && test -c /dev/null)");
  EXPECT_EQ(result.out, "5001\n");
  EXPECT_EQ(result.exit_code, 0);
}

TEST_F(Fault, ReplacingAFileKeepsItsModeAndTheLinksToIt) {
  EXPECT_EQ(
      shell(
          "chmod 640 out.csv; ln -s out.csv link; bitdoku solve in.txt -o link && test -L link && "
          "stat -c %a out.csv && wc -l < out.csv")
          .out,
      "640\n5001\n");
}

}  // namespace
}  // namespace bitdoku::test
