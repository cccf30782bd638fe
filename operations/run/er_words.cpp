#include "operations/run/er_words.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "operations/run/words.hpp"

namespace bitdoku::ops {
namespace {

// The same text twice if there is no hyphen.
std::pair<std::string_view, std::string_view> ends_of(std::string_view range) {
  const std::size_t hyphen = range.find('-');
  return {range.substr(0, hyphen), hyphen == range.npos ? range : range.substr(hyphen + 1)};
}

}  // namespace

int parse_er(std::string_view text) {
  if (const std::optional<int> tenths = engine::rating_from_text(text)) return *tenths;
  throw Error(fmt::format("\"{}\" is not a number with at most one decimal, like 0.2", text));
}

engine::ErRange parse_er_range(std::string_view text) {
  const auto [low, high] = ends_of(text);
  const std::optional<int> least = low.empty() ? 0 : engine::rating_from_text(low);
  const std::optional<int> most =
      high.empty() ? engine::kNoCeiling : engine::rating_from_text(high);
  if (least && most && !(low.empty() && high.empty())) return {*least, *most};
  throw Error(fmt::format("\"{}\" is not like 7.2, 5-8.9 or 9-", text));
}

engine::ErRange parse_grades(std::string_view text) {
  const auto range = [](std::string_view name) {
    return range_of(static_cast<engine::Grade>(parse_choice(name, engine::kGradeNames)));
  };
  const auto [low, high] = ends_of(text);
  return {range(low).least, range(high).most};
}

engine::ErRange parse_er_or_grade(std::string_view er, std::string_view grade) {
  if (er.empty()) return grade.empty() ? engine::ErRange{} : parse_grades(grade);
  if (!grade.empty()) throw Error("a grade is a range of ER: give one or the other");
  return parse_er_range(er);
}

}  // namespace bitdoku::ops
