#include "cells/answer.hpp"

#include <strings.h>

#include <cstddef>
#include <cstring>

namespace bitdoku::io {
namespace {

constexpr std::string_view kOpeningTag = "<answer>";
constexpr std::string_view kClosingTag = "</answer>";
constexpr std::string_view kBox = "\\boxed{";

bool starts_with_mark(std::string_view text, std::string_view mark) {
  return text.size() >= mark.size() && strncasecmp(text.data(), mark.data(), mark.size()) == 0;
}

// Cuts off all up to the end of the last `mark`, if there is one.
bool pass_last(std::string_view mark, std::string_view& text) {
  for (std::size_t end = text.size(); end > 0;) {
    const void* found = memrchr(text.data(), mark[0], end);
    if (found == nullptr) break;
    end = static_cast<std::size_t>(static_cast<const char*>(found) - text.data());
    if (!starts_with_mark(text.substr(end), mark)) continue;
    text.remove_prefix(end + mark.size());
    return true;
  }
  return false;
}

std::string_view before_closing_tag(std::string_view text) {
  std::size_t at = text.find('<');
  while (at != text.npos && !starts_with_mark(text.substr(at), kClosingTag)) {
    at = text.find('<', at + 1);
  }
  return text.substr(0, at);
}

std::string_view before_closing_brace(std::string_view text) {
  std::size_t depth = 1;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '{') ++depth;
    if (text[at] == '}' && --depth == 0) return text.substr(0, at);
  }
  return text;
}

}  // namespace

std::string_view marked_answer(std::string_view reply) {
  const bool has_tag = pass_last(kOpeningTag, reply);
  if (pass_last(kBox, reply)) return before_closing_brace(reply);
  return has_tag ? before_closing_tag(reply) : reply;
}

}  // namespace bitdoku::io
