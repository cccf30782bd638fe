// Each allocation, write and thread start of a run is made to fail in turn.
#include <fmt/core.h>

#include "cli/program.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

class Injection : public ProgramTest {
 protected:
  void SetUp() override {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "the sanitizer replaces the same functions";
#endif
    write("in.csv", fmt::format("puzzle,id\n{},1\n{},2\nbad,3\n", kUniquePuzzle, kMultiplePuzzle));
  }

  // A run either fails, with both outputs as they were, or gets by and gives them whole. Returns a
  // line for each call: "failed", "coped", or what went wrong.
  std::vector<std::string> fail_each(std::string_view kind, std::string_view command) const {
    return shell(fmt::format(R"(
      {1}; cp one want-one; cp two.gz want-two; echo old > old
      for ((at = 1; ; ++at)); do
        echo old > one; echo old > two.gz; : > log
        LD_PRELOAD={2} BITDOKU_FAIL_KIND={0} BITDOKU_FAIL_AT=$at BITDOKU_FAIL_MARK=mark.$at {1} 2> log
        code=$?
        [ -e mark.$at ] || break
        if [ $code = 2 ] && [ -s log ] && read -r a < one && read -r b < two.gz && [ "$a$b" = oldold ]; then echo failed
        elif [ $code -lt 2 ] && cmp -s one want-one && cmp -s two.gz want-two; then echo coped
        else echo "call $at: exit code $code"
        fi
      done | sort -u; ls -A | grep partial)",
                             kind, command, BITDOKU_FAILING_CALLS))
        .lines();
  }
};

constexpr std::string_view kValidate =
    "bitdoku validate in.csv -q -j 3 --batch-size 1 --require distinct -o one --clean two.gz";

TEST_F(Injection, Allocations) {
  std::vector<std::string> ends = fail_each("allocation", kValidate);
  std::erase(ends, "coped");
  EXPECT_EQ(ends, std::vector<std::string>{"failed"});
}

TEST_F(Injection, Writes) {
  EXPECT_EQ(fail_each("write", kValidate), std::vector<std::string>{"failed"});
}

TEST_F(Injection, ThreadStartsLeaveFewerThreads) {
  EXPECT_EQ(fail_each("thread", kValidate), std::vector<std::string>{"coped"});
}

}  // namespace
}  // namespace bitdoku::test
