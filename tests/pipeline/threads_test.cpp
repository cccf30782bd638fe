#include "pipeline/threads.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <latch>

#include "pipeline/slicer.hpp"
#include "support/files.hpp"

namespace bitdoku::test {
namespace {

class CpuQuota : public testing::Test {
 protected:
  void put(const std::string& path, std::string_view text) const {
    std::filesystem::create_directories(std::filesystem::path(root.path(path)).parent_path());
    root.write(path, text);
  }
  std::optional<int> quota() const { return cpu_quota(root.path("")); }

  ScratchFolder root;
};

TEST_F(CpuQuota, IsTheLeastOfAGroupAndThoseAboveIt) {
  put("proc/self/cgroup", "0::/jobs/mine\n");
  put("sys/fs/cgroup/jobs/mine/cpu.max", "max 100000\n");
  EXPECT_EQ(quota(), std::nullopt);
  put("sys/fs/cgroup/cpu.max", "800000 100000\n");
  put("sys/fs/cgroup/jobs/cpu.max", "250000 100000\n");
  EXPECT_EQ(quota(), 3);
}

TEST_F(CpuQuota, IsReadFromVersionOneToo) {
  put("proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/docker/abc\n");
  put("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(quota(), std::nullopt);
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(quota(), 1);
}

// It could not end unless five threads were at work at once.
TEST(Threads, AllOfARunTakePartHoweverFewCoresThereAre) {
  std::latch all_here(5);
  run_with_threads(5, [&] {
    Slicer(1).run(5, [&](std::size_t begin, std::size_t end) {
      EXPECT_EQ(end - begin, 1U);
      EXPECT_EQ(threads_in_run(), 5);
      all_here.arrive_and_wait();
    });
  });
}

}  // namespace
}  // namespace bitdoku::test
