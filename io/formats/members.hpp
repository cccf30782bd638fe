// What a folder or an archive holds beside its data.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bitdoku::io {

// Why a member is skipped unread, going by its path in the folder or archive; empty if it is read.
// A README often shows a puzzle as an example, which is not one of the set.
std::string_view reason_to_skip(std::string_view path);

struct FolderMember {
  std::string path;
  std::string_view reason_to_skip;
};

// The files in a folder and below it, by name, with numbers in their order: part-2 before part-10.
// Throws Error if a folder cannot be listed.
std::vector<FolderMember> members_of_folder(const std::string& folder);

// Whether this member shows that its zip archive is a spreadsheet or another office document.
bool is_part_of_document(std::string_view path);

inline constexpr std::string_view kNotAFile = "it is not a regular file";

}  // namespace bitdoku::io
