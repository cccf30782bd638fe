#pragma once

#include <memory>
#include <optional>
#include <string>

#include "formats/detection.hpp"

namespace bitdoku::io {

// The reader for JSON or JSON Lines, as `options.format` says or the content shows. Null if it
// takes a longer head, which never changes the answer.
std::shared_ptr<Reader> detect_json(const std::string& name, const Head& head,
                                    const ReadOptions& options);

// Whether an input that starts with no bracket is JSON all the same, under comments or a
// broken line. Nothing if it takes a longer head, but a line that could be a puzzle never does.
std::optional<bool> turns_into_json(const Head& head);

}  // namespace bitdoku::io
