// Archives and folders: each member is an input of its own.
#include <archive.h>
#include <archive_entry.h>
#include <gtest/gtest.h>

#include <filesystem>

#include "core/error.hpp"
#include "listing.hpp"
#include "support/files.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

using Members = std::vector<std::pair<std::string, std::string>>;

std::string archived(const char* format, const char* filter, const Members& members) {
  std::string bytes(1 << 20, '\0');
  std::size_t size = 0;
  archive* writer = archive_write_new();
  archive_write_set_format_by_name(writer, format);
  if (filter != nullptr) archive_write_add_filter_by_name(writer, filter);
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_write_open_memory(writer, bytes.data(), bytes.size(), &size);
  for (const auto& [name, content] : members) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, std::ssize(content));
    archive_write_header(writer, entry);
    archive_write_data(writer, content.data(), content.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes.substr(0, size);
}

std::string zip(const Members& members) { return archived("zip", nullptr, members); }
std::string tar(const Members& members) { return archived("ustar", nullptr, members); }

class Archives : public testing::Test {
 protected:
  // "member:records" for each that is read, and "member!reason" for each that is not.
  Strings account_of(const std::function<std::unique_ptr<Source>(const ReadOptions&)>& open) const {
    Strings account;
    const auto inner = [](const std::string& name) { return name.substr(name.find("set/") + 4); };
    const auto source = open({.on_skipped_member = [&](const std::string& name, auto reason) {
      account.push_back(inner(name) + "!" + std::string(reason));
    }});
    std::size_t records = 0;
    for (Batch batch; source->read(batch, 1000); batch.clear()) {
      source->parse(batch);
      records += batch.size();
      EXPECT_EQ(batch.origin->index, 0);
      if (!batch.ends_input) continue;
      account.push_back(inner(batch.origin->name) + ":" +
                        std::to_string(std::exchange(records, 0)));
    }
    return account;
  }

  std::string refusal_of_file(const std::string& bytes) const {
    return refusal_of(*open_inputs({folder.write("set", bytes)}, {}));
  }

  const Members members = {{"README.md", "For example:\n" + kLine},
                           {"data/.DS_Store", "\1\2"},
                           {"data/part-2.csv", "id,puzzle\n1," + kLine},
                           {"data/part-10.txt.gz", gzip(kLine + kLine)},
                           {"empty", ""},
                           {"info.json", R"({"title": "Puzzles", "rows": 6})"},
                           {"logo.png", "\x89PNG\r\n"},
                           {"more.zip", zip({{"a.txt", kLine + kLine + kLine}})},
                           {"notes.txt", "Collected over many years.\n"}};
  const Strings expected = {"README.md!it is documentation",
                            "data/.DS_Store!it is hidden",
                            "data/part-2.csv:1",
                            "data/part-10.txt.gz:2",
                            "empty!it is empty",
                            "info.json!it holds no puzzles",
                            "logo.png!it holds no puzzles",
                            "more.zip/a.txt:3",
                            "notes.txt!it holds no puzzles"};
  ScratchFolder folder;
};

TEST_F(Archives, GiveEachMemberOrSayWhyNot) {
  for (const std::string& bytes :
       {zip(members), tar(members), gzip(tar(members)), zstd(tar(members)),
        archived("gnutar", "xz", members), archived("pax", "bzip2", members)}) {
    const std::string path = folder.write("set", bytes);
    EXPECT_EQ(account_of([&](const auto& options) { return open_inputs({path}, options); }),
              expected);
    EXPECT_EQ(
        account_of([&](const auto& options) { return open_memory("set", bytes, options, 700); }),
        expected);
  }
}

TEST_F(Archives, AFolderIsReadLikeOne) {
  std::filesystem::create_directories(folder.path("set/data"));
  const std::string path = folder.path("set");
  EXPECT_THROW(open_inputs({path}, {}), Error);
  for (const auto& [name, content] : members) folder.write("set/" + name, content);
  EXPECT_EQ(account_of([&](const auto& options) { return open_inputs({path}, options); }),
            expected);
  std::filesystem::create_symlink("nowhere", folder.path("set/lost.csv"));
  EXPECT_THROW(open_inputs({path}, {}), Error);
}

TEST_F(Archives, JoinedTarsAreReadToTheEnd) {
  const std::string one = tar({{"a", kLine}});
  EXPECT_EQ(read_all(*open_memory("set", one + one, {})).puzzles.size(), 2);
}

TEST_F(Archives, XzAndBzip2AreOneStream) {
  for (const char* filter : {"xz", "bzip2"}) {
    const std::string bytes = archived("raw", filter, {{"data", kLine}});
    EXPECT_EQ(read_text(bytes + bytes).puzzles, Strings(2, kUniquePuzzle));
    EXPECT_EQ(read_text(archived("raw", filter, {{"data", ""}})).puzzles, Strings());
    for (std::size_t size = 4; size < bytes.size(); ++size) {
      EXPECT_HAS(refusal_of(bytes.substr(0, size)), "truncated") << filter << size;
    }
  }
}

TEST_F(Archives, CutAnywhereAreRefused) {
  const Members two = {{"a.txt", kLine}, {"b.txt", kLine}};
  const std::string zipped = zip(two);
  for (std::size_t size = 4; size < zipped.size(); size += 3) {
    EXPECT_HAS(refusal_of_file(zipped.substr(0, size)), "truncated") << size;
  }
  for (std::size_t size = 512; size <= 2048; size += 64) {
    EXPECT_HAS(refusal_of_file(tar(two).substr(0, size)), "truncated") << size;
  }
  const std::string compressed = gzip(tar(two));
  EXPECT_HAS(refusal_of_file(compressed.substr(0, compressed.size() - 1)), "truncated");
}

TEST_F(Archives, DamageIsFoundEvenInAMemberThatLooksSkippable) {
  std::string zipped = zip({{"a.txt", kLine}});
  zipped[zipped.find("PK\7\x08") - 9] ^= 4;
  EXPECT_HAS(refusal_of_file(zipped), "set/a.txt: the zip data is truncated, corrupt");

  std::string junk = gzip(join(Strings(30000, "no puzzle"), "\n"));
  junk[junk.size() - 6] ^= 1;
  EXPECT_HAS(refusal_of_file(tar({{"a.txt", kLine}, {"b.gz", junk}})), "set/b.gz: the gzip data");
}

TEST_F(Archives, DataThatCannotBeReadIsNeverSkipped) {
  EXPECT_HAS(refusal_of_file(zip({{"a.txt", kLine}, {"b.parquet", "PAR1...."}})),
             "set/b.parquet: this is a Parquet file");
  EXPECT_HAS(refusal_of_file(zip({{"[Content_Types].xml", "<Types/>"}})), "Excel workbook");
  EXPECT_HAS(refusal_of_file(zip({{"notes.txt", "Nothing here.\n"}})), "nothing in it holds");
  EXPECT_HAS(refusal_of_file(zip({})), "nothing in it holds");
  std::string nested = kLine;
  for (int depth = 0; depth < 4; ++depth) nested = zip({{"z", nested}});
  EXPECT_HAS(refusal_of_file(nested), "nested too deeply");
}

}  // namespace
}  // namespace bitdoku::test
