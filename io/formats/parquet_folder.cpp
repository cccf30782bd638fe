#include "formats/parquet_folder.hpp"

#include <algorithm>
#include <filesystem>

#include "bytes/output.hpp"
#include "core/error.hpp"
#include "formats/members.hpp"
#include "formats/sniff.hpp"
#include "records/reader.hpp"

namespace bitdoku::io {
namespace {

bool is_parquet_shard(const FolderMember& member) {
  return member.reason_to_skip.empty() && format_extension(member.path) == ".parquet";
}

bool holds_puzzles(const std::string& path, const ReadOptions& options) try {
  sniff(path, options);
  return true;
} catch (const NoPuzzles&) {
  return false;
}

}  // namespace

std::vector<std::string> shards_in_parquet_folder(const std::string& path,
                                                  const ReadOptions& options) {
  if (std::error_code ignored; !std::filesystem::is_directory(path, ignored)) return {};
  const std::vector<FolderMember> members = members_of_folder(path);
  if (std::ranges::none_of(members, is_parquet_shard)) return {};
  if (options.shard.value_or(Shard{}).count > 1) {
    throw Error("--shard cuts one file: run it on each file in turn");
  }
  std::vector<std::string> shards;
  for (const FolderMember& member : members) {
    std::string_view reason = member.reason_to_skip;
    if (reason.empty() && !is_parquet_shard(member) && !holds_puzzles(member.path, options)) {
      reason = "it holds no puzzles";
    }
    if (reason.empty()) {
      shards.push_back(member.path);
    } else if (options.on_skipped_member) {
      options.on_skipped_member(member.path, reason);
    }
  }
  return shards;
}

}  // namespace bitdoku::io
