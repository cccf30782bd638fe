#include "writers/json_writer.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "writers/escape.hpp"

namespace bitdoku::io {

void JsonWriter::break_line() {
  out_.append('\n');
  out_.append(std::string(2 * closers_.size(), ' '));
}

void JsonWriter::start_item() {
  if (std::exchange(follows_key_, false) || closers_.empty()) return;
  if (!std::exchange(is_first_, false)) out_.append(',');
  break_line();
}

JsonWriter& JsonWriter::begin(char opener, char closer) {
  start_item();
  out_.append(opener);
  closers_ += closer;
  is_first_ = true;
  return *this;
}

JsonWriter& JsonWriter::end() {
  const char closer = closers_.back();
  closers_.pop_back();
  if (!std::exchange(is_first_, false)) break_line();
  out_.append(closer);
  if (closers_.empty()) out_.append('\n');
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  out_.append(": ");
  follows_key_ = true;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
  start_item();
  append_json_string(out_, text);
  return *this;
}

JsonWriter& JsonWriter::value(double number) {
  return literal(std::isfinite(number) ? fmt::format("{}", number) : "null");
}

JsonWriter& JsonWriter::literal(std::string_view json) {
  start_item();
  out_.append(json);
  return *this;
}

}  // namespace bitdoku::io
