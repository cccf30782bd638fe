#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "cells/read_options.hpp"
#include "records/reader.hpp"

namespace bitdoku::io {

// A text format shows itself in the lines that start within this many bytes, or not at all.
inline constexpr std::size_t kLongestSurvey = std::size_t{8} << 20;

// The start of an input: decoded, and after any byte order mark.
struct Head {
  std::string_view text;
  bool at_end = false;
  bool can_look_ahead = false;  // unlike a pipe, whose first record must be answered at once
};

// The reader that `options.format` names or the content calls for. Null if it takes a longer head,
// which never changes an answer. Throws Error if the input is in no format that can be read.
std::shared_ptr<Reader> detect_format(const std::string& name, const Head& head,
                                      const ReadOptions& options);

// Throws Error unless --from takes this name.
void check_format_name(const std::string& format);

}  // namespace bitdoku::io
