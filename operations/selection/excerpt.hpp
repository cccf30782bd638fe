// Some records of a batch as a batch of their own, so that a job works on those alone.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/batch.hpp"
#include "writers/table.hpp"

namespace bitdoku::ops {

using RecordList = std::vector<std::uint32_t>;  // ascending

RecordList all_records(const Batch& batch);

// Where a record was read.
using PlaceOf = std::function<Place(const Batch&, std::size_t record)>;
Place place_in_input(const Batch& batch, std::size_t record);

// The excerpt has the puzzles and the fields but no text, and lasts no longer than `whole`.
void make_excerpt(const Batch& whole, std::span<const std::uint32_t> records, Batch& excerpt,
                  const PlaceOf& place_of = place_in_input);

// The columns of `analyze`, and a file, line and record that are right for an excerpt.
io::Table excerpt_table();

}  // namespace bitdoku::ops
