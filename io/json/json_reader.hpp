#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "formats/read_options.hpp"
#include "formats/reader.hpp"

namespace bitdoku {

// The reader for JSON or JSON Lines that begins with `head` (UTF-8, after any byte order mark), as
// `options.format` says or the content shows. Null if `head` ends before the first record does: the
// caller comes back with more. A longer head never changes the answer. The reader's cut() starts at
// the start of `head`. Throws Error if the input holds no puzzles.
std::shared_ptr<Reader> detect_json(const std::string& name, std::string_view head, bool at_end,
                                    const ReadOptions& options);

}  // namespace bitdoku
