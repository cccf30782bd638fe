#pragma once

#include <string>
#include <vector>

#include "formats/sniff.hpp"
#include "operations/run/context.hpp"

namespace bitdoku::ops {

struct SniffRequest : Request {};

// What reading would decide about each input, from its start.
std::vector<io::Sniffed> sniff(const SniffRequest& request, const Context& context);

// An array, with an object for each.
std::string to_json(const std::vector<io::Sniffed>& decisions);

}  // namespace bitdoku::ops
