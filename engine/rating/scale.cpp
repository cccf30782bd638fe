#include "rating/scale.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/error.hpp"

namespace bitdoku::engine {

std::string rating_text(int tenths) {
  return std::to_string(tenths / 10) + '.' + static_cast<char>('0' + tenths % 10);
}

std::optional<int> rating_from_text(std::string_view text) {
  std::string number(text);
  std::ranges::replace(number, ',', '.');
  const char* const end = number.data() + number.size();
  double value = 0;
  const auto [stop, error] = std::from_chars(number.data(), end, value, std::chars_format::fixed);
  if (error != std::errc{} || stop != end) return std::nullopt;
  if (!(value >= 0 && value * 10 <= kNoCeiling)) return std::nullopt;
  // A rating that was once a float reads 7.199999809; but 7.25 is from another scale.
  if (std::abs(value * 10 - std::round(value * 10)) > 0.001) return std::nullopt;
  return static_cast<int>(std::lround(value * 10));
}

void check_er_range(ErRange range) {
  // Below the chains the scale has gaps, and nothing is a direct claiming before it is something
  // easier. From there on it has every tenth.
  constexpr std::array kPatternRatings = {0,  10, 12, 15, 17, 20, 23, 25, 26, 28, 30, 32,
                                          34, 36, 38, 40, 42, 44, 45, 46, 47, 48, 49, 50,
                                          51, 52, 53, 54, 56, 57, 58, 59, 60, 61, 62};
  constexpr ErRange kChainRatings = {65, 119};
  const std::string least = rating_text(range.least), most = rating_text(range.most);
  if (range.least > range.most) {
    throw Error(fmt::format("the range of ER runs backwards, from {} to {}", least, most));
  }
  if (range.least > kChainRatings.most) {
    throw Error(
        fmt::format("no puzzle is known with an ER above {}", rating_text(kChainRatings.most)));
  }
  if (range.most >= kChainRatings.least) return;
  if (std::ranges::any_of(kPatternRatings, [&](int er) { return range.contains(er); })) return;
  throw Error(fmt::format("no technique of the scale gives a puzzle an ER {}",
                          least == most ? "of " + least : "from " + least + " to " + most));
}

Grade grade_of(int er) {
  for (const Grade grade : {Grade::kEasy, Grade::kMedium, Grade::kHard, Grade::kDiabolical}) {
    if (range_of(grade).contains(er)) return grade;
  }
  return Grade::kExtreme;
}

std::optional<Grade> grade_named(std::string_view name) {
  const auto* const found = std::ranges::find(kGradeNames, name);
  if (found == kGradeNames.end()) return std::nullopt;
  return static_cast<Grade>(found - kGradeNames.begin());
}

}  // namespace bitdoku::engine
