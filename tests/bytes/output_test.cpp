// Files on their way out: when they appear, and who may then use them.
#include <fcntl.h>
#include <grp.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <filesystem>
#include <functional>

#include "bytes/output_set.hpp"
#include "core/error.hpp"
#include "pipeline/write_behind.hpp"
#include "support/files.hpp"

namespace {
std::function<void(int)> on_fsync;
}  // namespace

// Takes the place of the C library's.
extern "C" int fsync(
    int descriptor) {  // NOLINT(readability-inconsistent-declaration-parameter-name)
  if (on_fsync) on_fsync(descriptor);
  return static_cast<int>(syscall(SYS_fsync, descriptor));
}

namespace bitdoku::test {
namespace {

using namespace io;
using namespace std::string_literals;
using Names = std::vector<std::string>;

void replace(const std::string& path) {
  OutputSet outputs;
  outputs.open(path).write("new");
  outputs.publish();
}

TEST(FileOutput, IsOnTheDiskBeforeItAppears) {
  const ScratchFolder folder;
  off_t synced_size = 0;
  on_fsync = [&](int descriptor) {
    EXPECT_FALSE(std::filesystem::exists(folder.path("out")));
    synced_size = lseek(descriptor, 0, SEEK_END);
  };
  replace(folder.path("out"));
  on_fsync = nullptr;
  EXPECT_EQ(synced_size, 3);
}

TEST(FileOutput, KeepsNoRoomThatItDidNotNeed) {
  const ScratchFolder folder;
  OutputSet outputs;
  outputs.open(folder.path("out")).write(std::string(5 << 20, 'x'));
  outputs.publish();
  struct stat status{};
  ASSERT_EQ(stat(folder.path("out").c_str(), &status), 0);
  EXPECT_EQ(status.st_size, 5 << 20);
  EXPECT_LT(status.st_blocks * 512, 7 << 20);
}

TEST(WriteBehind, GivesTheSameBytesInWhateverOrderTheWorkIsDone) {
  const ScratchFolder folder;
  std::vector<Bytes> batches(3);
  std::string text;
  for (int number = 0; number < 90000; ++number) {
    batches[number / 30000].append(std::to_string(number) + "\n");
    text += std::to_string(number) + "\n";
  }
  for (const std::string extension : {".txt", ".gz", ".zst"}) {
    OutputSet outputs;
    outputs.open(folder.path("at-once" + extension)).write("header\n" + text);
    Output& output = outputs.open(folder.path("behind" + extension));
    std::vector<WriteBehind> kept(batches.size());
    for (std::size_t batch = 0; batch < batches.size(); ++batch) {
      const WriteBehind::Scope scope(kept[batch], {&batches[batch], 1});
      if (batch == 0) output.write("header\n"s);  // gone before any of the work is done
      output.write(batches[batch].view());
      EXPECT_FALSE(kept[batch].is_empty());
    }
    for (const int batch : {2, 0, 1}) kept[batch].finish();
    outputs.publish();
    EXPECT_TRUE(read_file(folder.path("behind" + extension)) ==
                read_file(folder.path("at-once" + extension)));
  }
}

TEST(OutputSet, PutsEverythingBackIfOneFileCannotBeReplaced) {
  const ScratchFolder folder;
  folder.write("old", "precious");
  {
    OutputSet outputs;
    for (const char* name : {"old", "fresh", "blocked"})
      outputs.open(folder.path(name)).write("new");
    std::filesystem::create_directory(folder.path("blocked"));
    EXPECT_THROW(outputs.publish(), Error);
  }
  EXPECT_EQ(read_file(folder.path("old")), "precious");
  EXPECT_EQ(folder.names(), (Names{"blocked", "old"}));
}

TEST(OutputSet, RefusesAFileThatAFolderBringsIn) {
  const ScratchFolder folder;
  OutputSet outputs({folder.path()});
  EXPECT_THROW(outputs.open(folder.write("there", "")), Error);
  EXPECT_NO_THROW(outputs.open(folder.path("not-yet")));
}

// These act as several users, on files of their own.
class Access : public testing::Test {
 protected:
  struct User {
    uid_t id;
    gid_t other_group;
  };
  static constexpr gid_t kTeam = 61000;
  static constexpr User kOwner{61001, 61001}, kColleague{61002, kTeam}, kAnother{61003, kTeam};
  static constexpr User kStranger{61004, 61004};

  void SetUp() override {
    if (chown(path.c_str(), kOwner.id, kTeam) != 0) GTEST_SKIP() << "needs to be root";
    chmod(folder.path().c_str(), 0777);
    chmod(path.c_str(), 0660);
    if (!may(kOwner, R_OK)) GTEST_SKIP() << "other users cannot reach the scratch folder";
    if (getxattr(path.c_str(), "system.posix_acl_access", nullptr, 0) < 0 && errno != ENODATA) {
      GTEST_SKIP() << "this file system has no access control lists";
    }
  }

  // Whether the action returns true, rather than false or an Error.
  static bool as(User user, const std::function<bool()>& action) {
    const pid_t child = fork();
    if (child == 0) {
      if (setgroups(1, &user.other_group) != 0 || setgid(user.id) != 0 || setuid(user.id) != 0) {
        _exit(2);
      }
      try {
        _exit(action() ? 0 : 1);
      } catch (const Error&) {
        _exit(1);
      }
    }
    int status = -1;
    waitpid(child, &status, 0);
    return status == 0;
  }

  bool may(User user, int use) const {
    return as(user, [&] { return access(path.c_str(), use) == 0; });
  }

  std::string rights() const {
    std::string all;
    for (const User user : {kOwner, kColleague, kAnother, kStranger, User{61005, kColleague.id}}) {
      all += {may(user, R_OK) ? 'r' : '-', may(user, W_OK) ? 'w' : '-', ' '};
    }
    return all;
  }

  void expect_same_after_replacing_as(User user) const {
    const std::string before = rights();
    EXPECT_TRUE(as(user, [&] { return replace(path), true; }));
    EXPECT_EQ(read_file(path), "new");
    EXPECT_EQ(rights(), before);
  }

  // user::rw- user:61002:rw- group::r-- mask::rw- other::---
  const std::string list =
      "\2\0\0\0\1\0\6\0\xff\xff\xff\xff\2\0\6\0\x4a\xee\0\0\4\0\4\0\xff\xff\xff\xff"
      "\x10\0\6\0\xff\xff\xff\xff\x20\0\0\0\xff\xff\xff\xff"s;
  ScratchFolder folder;
  std::string path = folder.write("out", "old");
};

TEST_F(Access, StaysWhenAColleagueReplacesAGroupFile) {
  ASSERT_EQ(rights(), "rw rw rw -- -- ");
  expect_same_after_replacing_as(kColleague);
}

TEST_F(Access, StaysWhenTheOwnerIsNotInTheGroup) { expect_same_after_replacing_as(kOwner); }

TEST_F(Access, StaysAsAListHasIt) {
  ASSERT_EQ(setxattr(path.c_str(), "system.posix_acl_access", list.data(), list.size(), 0), 0);
  ASSERT_EQ(rights(), "rw rw r- -- -- ");
  expect_same_after_replacing_as({0, 0});
  expect_same_after_replacing_as(kColleague);
}

TEST_F(Access, IsNotWidenedByTheFoldersDefault) {
  ASSERT_EQ(chown(path.c_str(), kOwner.id, kOwner.id), 0);
  const std::string& parent = folder.path();
  ASSERT_EQ(setxattr(parent.c_str(), "system.posix_acl_default", list.data(), list.size(), 0), 0);
  expect_same_after_replacing_as(kOwner);
}

TEST_F(Access, AnothersFileInAStickyFolderIsRefusedBeforeTheRun) {
  chmod(folder.path().c_str(), 01777);
  EXPECT_FALSE(as(kColleague, [&] { return open_output(path) != nullptr; }));
  EXPECT_TRUE(as(kOwner, [&] { return open_output(path) != nullptr; }));
}

}  // namespace
}  // namespace bitdoku::test
