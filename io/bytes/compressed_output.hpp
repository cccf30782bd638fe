#pragma once

#include <memory>

#include "bytes/output.hpp"

namespace bitdoku::io {

// One stream each, so the bytes do not depend on how the writes are sized.
std::unique_ptr<Output> compress_with_gzip(std::unique_ptr<Output> destination);
std::unique_ptr<Output> compress_with_zstd(std::unique_ptr<Output> destination);

}  // namespace bitdoku::io
