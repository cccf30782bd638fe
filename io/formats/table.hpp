#pragma once

#include <memory>
#include <string>

#include "records/reader.hpp"

namespace bitdoku::io {

// The reader that `options.format` names or the content calls for. Null if it takes a longer head,
// which never changes an answer. Throws Error if the input is in no format that can be read.
std::shared_ptr<Reader> detect_format(const std::string& name, Head head,
                                      const ReadOptions& options);

// Throws Error unless --from takes this name.
void check_format_name(const std::string& format);

}  // namespace bitdoku::io
