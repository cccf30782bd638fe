#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/records.hpp"
#include "formats/json/document.hpp"

namespace bitdoku::io::json {

// The cells in a JSON value: a string, a number, an array of cells, or an array of rows. Whether
// they make a puzzle is for RecordBuilder to say.
class GridValue {
 public:
  // False, with a cause(), if the value has no such form.
  bool read(Element value);

  // Whether every cell was a number or null, so that digits() has them.
  bool has_digits() const { return has_digits_; }
  std::span<const int> digits() const { return digits_; }
  std::string_view text();
  int side() const { return side_; }  // that an array's brackets show; 0 for a string
  const std::string& cause() const { return cause_; }

 private:
  bool read_array(Array array);
  bool read_row_strings(Array rows);
  bool read_digits(Array array, bool has_rows);
  bool read_characters(Array array, bool has_rows);
  bool read_symbols(Array array, bool has_rows);
  bool add_symbol(Element cell);
  bool fail(std::string cause);

  bool has_digits_ = false;
  int side_ = 0;
  RawVector<int> digits_;
  std::string_view text_;
  std::string spelled_;
  std::string cause_;
};

}  // namespace bitdoku::io::json
