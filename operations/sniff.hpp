#pragma once

#include <vector>

#include "formats/sniff.hpp"
#include "operations/run/context.hpp"

namespace bitdoku::ops {

struct SniffRequest : Request {};

// What reading would decide about each input, from its start.
std::vector<io::Sniffed> sniff(const SniffRequest& request, const Context& context);

}  // namespace bitdoku::ops
