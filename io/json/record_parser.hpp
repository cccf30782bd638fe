#pragma once

#include <span>
#include <string_view>

#include "core/batch.hpp"
#include "formats/read_options.hpp"
#include "json/layout.hpp"

namespace bitdoku::json {

// The records of one batch, as they were marked off. Each thread reuses one.
struct RecordTexts {
  RawVector<Position> positions;
  std::vector<std::string_view> values;
  std::vector<std::string_view> keys;  // with their quotes; for each record, or empty

  static RecordTexts& cleared();
};

// Adds exactly one record to the batch for each text.
void parse_records(const RecordTexts& texts, const Layout& layout, const ReadOptions& options,
                   Batch& batch);

}  // namespace bitdoku::json
