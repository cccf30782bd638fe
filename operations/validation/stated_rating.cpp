#include "operations/validation/stated_rating.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "core/error.hpp"
#include "formats/line/line_format.hpp"
#include "writers/escape.hpp"

namespace bitdoku::ops {
namespace {

constexpr std::string_view kTag = "ED=";
constexpr std::string_view kAfterPuzzle = io::kBesideFields[1];

std::string lowered(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = std::tolower(static_cast<unsigned char>(letter));
  return lower;
}

// In a text without a point, a comma is the decimal mark.
std::vector<std::string_view> words_of(std::string_view text) {
  const char* const gaps = text.find('.') == text.npos ? " \t\r/;|#[]()" : " \t\r/;|#[](),";
  std::vector<std::string_view> words;
  for (std::size_t at = text.find_first_not_of(gaps); at != text.npos;) {
    const std::size_t end = text.find_first_of(gaps, at);
    words.push_back(text.substr(at, end - at));
    at = text.find_first_not_of(gaps, end);
  }
  return words;
}

// A column without a header is "column_3".
bool is_named(std::string_view name, std::string_view wanted) {
  return lowered(name) == lowered(wanted) || name == fmt::format("column_{}", wanted);
}

}  // namespace

StatedRating read_stated_rating(std::string_view text, std::string_view field_name) {
  const std::size_t tag = text.find(kTag);
  const auto words = words_of(tag == text.npos ? text : text.substr(tag + kTag.size()));
  if (words.empty() || text == "null") return {};
  StatedRating stated{.text = std::string(text), .grade = engine::grade_named(lowered(words[0]))};

  // Whole numbers after a rating are more often a count of clues or a serial number.
  const auto is_rating = [&](std::string_view word) {
    return engine::rating_from_text(word) &&
           (tag != text.npos || word.find_first_of(".,") != word.npos);
  };
  const std::optional<int> first = engine::rating_from_text(words[0]);
  if (first && words.size() >= 3 && is_rating(words[1]) && is_rating(words[2])) {
    stated.er = first;
    stated.ep = engine::rating_from_text(words[1]);
    stated.ed = engine::rating_from_text(words[2]);
  } else {
    const std::string name = lowered(field_name);
    (name == "ep" ? stated.ep : name == "ed" ? stated.ed : stated.er) = first;
  }
  return stated;
}

StatedRating stated_rating_of(const Batch& batch, std::size_t record, std::string_view wanted) {
  const std::span<const Field> fields = batch.fields_of(record);
  const auto first_where = [&](auto test) { return std::ranges::find_if(fields, test); };
  const auto is_wanted = [&](std::string_view name) { return is_named(name, wanted); };
  auto field = first_where([&](const Field& each) { return is_wanted(each.name); });
  if (field != fields.end()) return read_stated_rating(field->value, field->name);

  const std::vector<std::string>& names = batch.origin->field_names;
  if (std::ranges::any_of(names, is_wanted)) return {};
  field = first_where([](const Field& each) { return each.name == kAfterPuzzle; });
  if (field == fields.end()) {
    field = first_where([](const Field& each) { return each.value.find(kTag) != each.value.npos; });
  }
  if (field != fields.end()) return read_stated_rating(field->value);
  if (std::ranges::find(names, kAfterPuzzle) != names.end()) return {};
  throw Error(io::printable(
      fmt::format("{}:{}: --rating-field: there is no field \"{}\"; beside the puzzle there is {}",
                  batch.origin->name, batch.line_of(record), wanted,
                  names.empty() ? "nothing" : fmt::to_string(fmt::join(names, ", ")))));
}

}  // namespace bitdoku::ops
