#include "operations/run/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "core/error.hpp"

namespace bitdoku::ops {
namespace {

template <class Number>
bool parse_whole(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

}  // namespace

std::uint64_t parse_integer(std::string_view text, std::uint64_t least, std::uint64_t most) {
  std::uint64_t number = 0;
  if (parse_whole(text, number) && number >= least && number <= most) return number;
  const bool is_unbounded = most == std::numeric_limits<std::uint64_t>::max();
  throw Error(fmt::format("\"{}\" is not a whole number from {} {}", text, least,
                          is_unbounded ? "up" : fmt::format("to {}", most)));
}

double parse_positive_real(std::string_view text) {
  double number = 0;
  if (parse_whole(text, number) && std::isfinite(number) && number > 0) return number;
  throw Error(fmt::format("\"{}\" is not a number above 0", text));
}

std::size_t parse_choice(std::string_view text, std::span<const std::string_view> choices) {
  const auto found = std::find(choices.begin(), choices.end(), text);
  if (found == choices.end())
    throw Error(fmt::format("\"{}\" is not one of {}", text, fmt::join(choices, ", ")));
  return static_cast<std::size_t>(found - choices.begin());
}

std::pair<std::string_view, std::string_view> split_pair(std::string_view text,
                                                         std::string_view separators,
                                                         std::string_view example) {
  const std::size_t at = text.find_first_of(separators);
  if (at == std::string::npos) throw Error(fmt::format("\"{}\" is not like {}", text, example));
  return {text.substr(0, at), text.substr(at + 1)};
}

Shape parse_box(std::string_view text) {
  const auto [rows, columns] = split_pair(text, "xX", "2x3");
  const Shape shape = Shape::boxed(static_cast<int>(parse_integer(rows, 2, kLargestSide / 2)),
                                   static_cast<int>(parse_integer(columns, 2, kLargestSide / 2)));
  if (shape.side > kLargestSide)
    throw Error(fmt::format("a box has at most {} cells", kLargestSide));
  return shape;
}

}  // namespace bitdoku::ops
