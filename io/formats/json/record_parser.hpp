#pragma once

#include <string>
#include <string_view>

#include "bytes/text_encoding.hpp"
#include "core/records.hpp"
#include "formats/json/layout.hpp"
#include "formats/json/stencil.hpp"
#include "records/record_builder.hpp"

namespace bitdoku::io::json {

// Turns the records of one batch into puzzles: through a stencil where they fit it, else through
// simdjson. The texts are parts of Records::text.
class RecordParser {
 public:
  RecordParser(Records& batch, const Layout& layout, const ReadOptions& options);

  // The length of the record that `text` starts with, if it is like the ones before; else 0.
  std::size_t fit(std::string_view text) { return stencil_.fit(text); }

  // Adds exactly one record. `is_fitted` if fit() has just found this value. `key` has its quotes.
  void add(Position position, std::string_view value, bool is_fitted, std::string_view key = {}) {
    // Windows-1252 in a kept field is converted on the way to simdjson.
    if (!is_fitted || (options_.keeps_fields && !is_utf8(value)))
      return parse(position, value, key);
    stencil_.add(position, builder_);
    misfits_ = 0;
    if (options_.keeps_fields) add_fields(key, value, layout_.puzzle);
  }

 private:
  void parse(Position position, std::string_view value, std::string_view key);
  void add_fields(std::string_view key, std::string_view record, const Path& puzzle);
  std::string_view lasting(std::string_view text);

  Records& batch_;
  const Layout& layout_;
  const ReadOptions& options_;
  RecordBuilder builder_;
  Stencil& stencil_;
  std::size_t misfits_ = 0;   // in a row
  std::size_t patience_ = 2;  // misfits that it takes to cut a new stencil
  std::string storage_;
};

}  // namespace bitdoku::io::json
