#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>
#include "operations/run/words.hpp"

namespace bitdoku::cli {

struct Flag {
  using Taker = std::function<void(const std::string& value)>;

  std::string names;       // "-o,--output", or a bare word for a positional argument
  std::string value_name;  // empty for a switch
  std::string help;
  std::string group;
  Taker take;
  std::vector<std::string> choices;
  bool repeats = false;
  bool is_given = false;

  bool is_positional() const { return !names.starts_with('-'); }
};

// A command's options, as data. CLI11 parses and prints them, and is compiled in one file only.
class Flags {
 public:
  // The heading in the help for the flags that follow.
  void group(std::string heading) { group_ = std::move(heading); }

  // An Error from `take` gets the flag's name in front.
  Flag& value(std::string names, std::string value_name, std::string help, Flag::Taker take);

  void toggle(std::string names, std::string help, bool& target, bool when_given = true);
  Flag& text(std::string names, std::string value_name, std::string help, std::string& target);
  // May be given several times; for a positional argument, all that are left.
  void texts(std::string names, std::string value_name, std::string help,
             std::vector<std::string>& target);

  template <std::integral Integer>
  void integer(std::string names, std::string help, Integer& target, std::uint64_t least = 0,
               std::uint64_t most = std::numeric_limits<Integer>::max()) {
    value(std::move(names), "N", std::move(help), [&target, least, most](const std::string& text) {
      target = static_cast<Integer>(ops::parse_integer(text, least, most));
    });
  }

  // `take` gets the place of the word in `choices`, which must outlive the flags.
  Flag& choice(std::string names, std::string value_name, const std::string& help,
               std::span<const std::string_view> choices, std::function<void(std::size_t)> take);

  // For an enum whose values are in the order of `choices`.
  template <class Enum>
  void enumeration(std::string names, std::string value_name, const std::string& help,
                   std::span<const std::string_view> choices, Enum& target) {
    choice(std::move(names), std::move(value_name), help, choices,
           [&target](std::size_t index) { target = static_cast<Enum>(index); });
  }

  // Gives a shared flag other help. `name` is the long one.
  void reword(std::string_view name, const std::string& help);

  // After parsing. `name` is the long one.
  bool is_given(std::string_view name) const;

  std::vector<Flag>& all() { return flags_; }

 private:
  std::string group_ = "Options";
  std::vector<Flag> flags_;
};

}  // namespace bitdoku::cli
