#include "operations/validation/rating_check.hpp"

#include <fmt/format.h>

#include <cmath>
#include <tuple>

#include "operations/jobs/classic_only.hpp"
#include "operations/validation/stated_rating.hpp"
#include "writers/escape.hpp"

namespace bitdoku::ops {
namespace {

using engine::rating_text;

constexpr std::size_t kLongestQuote = 40;

// Empty if they agree.
std::string difference(const StatedRating& stated, const engine::ErRating& ours, double tolerance) {
  const auto is_too_far = [&](int tenths) { return tenths > tolerance * 10 + 1e-6; };
  if (stated.grade) {
    const auto [least, most] = range_of(*stated.grade);
    if (!is_too_far(least - ours.er) && !is_too_far(ours.er - most)) return {};
    return fmt::format("the record says {} but the puzzle is {}, with ER {}",
                       name_of(*stated.grade), name_of(engine::grade_of(ours.er)),
                       rating_text(ours.er));
  }
  if (!stated.er && !stated.ep && !stated.ed) {
    const std::string problem =
        stated.text.empty() ? "the record has no rating"
                            : fmt::format("\"{}\" is no rating on the Sudoku Explainer scale",
                                          io::printable(stated.text.substr(0, kLongestQuote)));
    return fmt::format("{}; the puzzle has ER {}", problem, rating_text(ours.er));
  }

  std::vector<std::string> said, found;
  for (const auto& [name, theirs, own] :
       {std::tuple("ER", stated.er, ours.er), std::tuple("EP", stated.ep, ours.ep),
        std::tuple("ED", stated.ed, ours.ed)}) {
    if (!theirs || !is_too_far(std::abs(*theirs - own))) continue;
    said.push_back(fmt::format("{} {}", name, rating_text(*theirs)));
    found.push_back(fmt::format("{} {}", name, rating_text(own)));
  }
  if (said.empty()) return {};
  return fmt::format("the record says {} but the puzzle has {}", fmt::join(said, " and "),
                     fmt::join(found, " and "));
}

}  // namespace

RatingCheck::RatingCheck(const StatedRatings& stated, double timeout_seconds)
    : stated_(stated), rate_(timeout_seconds) {
  if (!(stated.tolerance >= 0)) throw Error("the rating tolerance must be 0 or more");
}

void RatingCheck::run(Batch& batch, std::vector<engine::Finding>& findings) {
  require_classic_only(batch, "--rating-field");
  // First, so that a misspelt field is refused before any slow work.
  std::vector<StatedRating> stated(batch.size());
  for (std::uint32_t record = 0; record < batch.size(); ++record) {
    if (batch.statuses[record] != Status::kUnique) continue;
    if (stated_.numbers.empty()) {
      stated[record] = stated_rating_of(batch, record, stated_.field);
    } else if (const double er = stated_.numbers[batch.first_ordinal + record]; !std::isnan(er)) {
      stated[record] = read_stated_rating(fmt::to_string(er));
    }
  }

  rate_.run(batch);
  for (std::uint32_t record = 0; record < batch.size(); ++record) {
    if (batch.statuses[record] != Status::kUnique) continue;
    const std::optional<engine::ErRating>& ours = ErJob::rating_of(batch, record);
    if (!ours) {
      findings.push_back(
          {record, engine::FindingKind::kUndecided, "the timeout ran out on the rating"});
    } else if (std::string detail = difference(stated[record], *ours, stated_.tolerance);
               !detail.empty()) {
      findings.push_back({record, engine::FindingKind::kRating, std::move(detail)});
    }
  }
}

}  // namespace bitdoku::ops
