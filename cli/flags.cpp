#include "flags.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/error.hpp"
#include "shim.hpp"

namespace bitdoku::cli {
namespace {

std::string join(std::span<const std::string_view> words) {
  std::string list;
  for (const std::string_view word : words) (list += list.empty() ? "" : ", ") += word;
  return list;
}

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
    throw Error(fmt::format("\"{}\" is not one of {}", text, join(choices)));
  return static_cast<std::size_t>(found - choices.begin());
}

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> pieces;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find(',', begin), text.size());
    std::string_view piece = text.substr(begin, end - begin);
    while (piece.starts_with(' ')) piece.remove_prefix(1);
    while (piece.ends_with(' ')) piece.remove_suffix(1);
    pieces.emplace_back(piece);
    begin = end + 1;
  }
  return pieces;
}

Flag& Flags::value(std::string names, std::string value_name, std::string help, Flag::Taker take) {
  const auto take_with_name = [name = names.substr(names.rfind(',') + 1),
                               take = std::move(take)](const std::string& text) {
    try {
      take(text);
    } catch (const Error& error) {
      throw Error(name + ": " + error.what());
    }
  };
  return flags_.emplace_back(
      Flag{std::move(names), std::move(value_name), std::move(help), group_, take_with_name});
}

void Flags::toggle(std::string names, std::string help, bool& target, bool when_given) {
  value(std::move(names), "", std::move(help),
        [&target, when_given](const std::string&) { target = when_given; });
}

Flag& Flags::text(std::string names, std::string value_name, std::string help,
                  std::string& target) {
  return value(std::move(names), std::move(value_name), std::move(help),
               [&target](const std::string& text) {
                 if (text.empty()) throw Error("the value is empty");
                 target = text;
               });
}

void Flags::texts(std::string names, std::string value_name, std::string help,
                  std::vector<std::string>& target) {
  value(std::move(names), std::move(value_name), std::move(help),
        [&target](const std::string& text) { target.push_back(text); })
      .repeats = true;
}

Flag& Flags::choice(std::string names, std::string value_name, const std::string& help,
                    std::span<const std::string_view> choices,
                    std::function<void(std::size_t)> take) {
  Flag& flag = value(std::move(names), std::move(value_name), help + ": " + join(choices),
                     [choices, take = std::move(take)](const std::string& text) {
                       take(parse_choice(text, choices));
                     });
  flag.choices.assign(choices.begin(), choices.end());
  return flag;
}

}  // namespace bitdoku::cli
