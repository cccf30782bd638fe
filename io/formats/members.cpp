#include "formats/members.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "cells/lines.hpp"
#include "core/error.hpp"

namespace bitdoku::io {
namespace {

namespace fs = std::filesystem;

bool is_hidden(const fs::path& name) {
  return (name.native().starts_with('.') && name != "." && name != "..") || name == "__MACOSX";
}

bool is_documentation(std::string name) {
  std::ranges::transform(name, name.begin(), to_lower);
  const std::string stem = name.substr(0, name.find('.'));
  return stem == "readme" || stem == "license" || stem == "licence" || stem == "copying" ||
         name.ends_with(".md");
}

void add_members(const fs::path& folder, std::vector<FolderMember>& members) {
  std::error_code failure;
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator entry(folder, failure), end; entry != end; entry.increment(failure)) {
    entries.push_back(*entry);
  }
  if (failure) throw Error(fmt::format("{}: cannot open: {}", folder.native(), failure.message()));
  std::ranges::sort(entries, [](const auto& one, const auto& other) {
    return strverscmp(one.path().c_str(), other.path().c_str()) < 0;
  });
  for (const fs::directory_entry& entry : entries) {
    std::string_view reason = reason_to_skip(entry.path().filename().native());
    // Links to files are followed, as Hugging Face's cache is made of them. One to a folder could
    // lead in a circle. One that leads nowhere is missing data, and fails when it is opened.
    if (reason.empty() && entry.is_directory(failure) && !entry.is_symlink(failure)) {
      add_members(entry.path(), members);
      continue;
    }
    if (reason.empty() && entry.exists(failure) && !entry.is_regular_file(failure)) {
      reason = kNotAFile;
    }
    members.push_back({entry.path(), reason});
  }
}

}  // namespace

std::string_view reason_to_skip(std::string_view path) {
  const fs::path parts(path);
  if (std::any_of(parts.begin(), parts.end(), is_hidden)) return "it is hidden";
  return is_documentation(parts.filename()) ? "it is documentation" : "";
}

std::vector<FolderMember> members_of_folder(const std::string& folder) {
  std::vector<FolderMember> members;
  add_members(folder, members);
  return members;
}

bool is_part_of_document(std::string_view path) {
  return path == "[Content_Types].xml" || path == "mimetype" || path.starts_with("_rels/") ||
         path.starts_with("xl/") || path.starts_with("docProps/");
}

}  // namespace bitdoku::io
