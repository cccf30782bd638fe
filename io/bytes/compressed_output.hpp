#pragma once

#include <memory>

#include "bytes/codec.hpp"
#include "bytes/output.hpp"

namespace bitdoku::io {

// Blocks are cut at fixed offsets of the text, so the bytes do not depend on how the writes are
// sized, nor on which threads compress them.
std::unique_ptr<Output> compress(const Codec& codec, std::unique_ptr<Output> destination);

}  // namespace bitdoku::io
