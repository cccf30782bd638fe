#include "formats/json/array_guesser.hpp"

#include "formats/json/scanner.hpp"

namespace bitdoku::io::json {

std::optional<std::size_t> ArrayGuesser::guess(std::string_view text) const {
  for (std::size_t at = text.find(','); at != text.npos; at = text.find(',', at + 1)) {
    if (skip_space(text.substr(at + 1)).starts_with(opening_)) return at;
  }
  return std::nullopt;
}

bool ArrayGuesser::mark_records(Records& batch) const {
  std::uint32_t line_breaks = 0;
  const std::size_t end = mark_elements(batch.text.view(), 0, line_breaks, batch.positions);
  batch.line_breaks = line_breaks;
  return end == batch.text.size();
}

}  // namespace bitdoku::io::json
