#include "common/flags.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.hpp"

namespace bitdoku::cli {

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

void Flags::reword(std::string_view name, const std::string& help) {
  for (Flag& flag : flags_) {
    if (flag.names.ends_with(name)) flag.help = help;
  }
}

bool Flags::is_given(std::string_view name) const {
  return std::ranges::any_of(
      flags_, [&](const Flag& flag) { return flag.is_given && flag.names.ends_with(name); });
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
  Flag& flag = value(std::move(names), std::move(value_name),
                     fmt::format("{}: {}", help, fmt::join(choices, ", ")),
                     [choices, take = std::move(take)](const std::string& text) {
                       take(ops::parse_choice(text, choices));
                     });
  flag.choices.assign(choices.begin(), choices.end());
  return flag;
}

}  // namespace bitdoku::cli
