#pragma once

#include "operations/run/run.hpp"
#include "operations/selection/excerpt.hpp"

namespace bitdoku::ops {

// Whether the request asks for records as rows of a table, and not as they were read.
bool converts_records(const Request& request);

// Sends the records that `wants` to the request's output: untouched, or converted.
void add_records(Run& run, io::CopySink::Filter wants, PlaceOf place_of = place_in_input);

}  // namespace bitdoku::ops
