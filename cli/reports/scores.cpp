#include "reports/scores.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/terminal.hpp"
#include "reports/page.hpp"
#include "writers/escape.hpp"

namespace bitdoku::cli {
namespace {

// Only all is 100%, and only none is 0%.
std::string percent(double share) {
  if (std::isnan(share)) return "-";
  return fmt::format("{:.1f}%",
                     std::clamp(100 * share, share > 0 ? 0.1 : 0, share < 1 ? 99.9 : 100));
}

std::string interval(const ops::Rate& rate) {
  return std::isnan(rate.value) ? "" : percent(rate.low) + " to " + percent(rate.high);
}

std::string title_of(const ops::Rate& rate) {
  std::string title(rate.name);
  std::ranges::replace(title, '_', ' ');
  return title;
}

std::string group_title(const std::string& label) { return label.empty() ? "(none)" : label; }

// A bar up to the rate, under a line that spans its interval.
std::string plot_row(std::string_view label, std::uint64_t answers, const ops::Rate& rate) {
  if (std::isnan(rate.value)) return "";
  return fmt::format(
      "\n<tr><td>{}</td><td>{}</td><td class=\"soft\">{}, of {}</td><td><div class=\"track\">"
      "<div class=\"bar plain\" style=\"width:{:.2f}%\"></div>"
      "<div class=\"reach\" style=\"left:{:.2f}%;width:{:.2f}%\"></div></div></td></tr>",
      io::escape_markup(label), percent(rate.value), interval(rate), with_commas(answers),
      100 * rate.value, 100 * rate.low, 100 * (rate.high - rate.low));
}

std::string plot(const std::string& heading, const std::string& rows) {
  return fmt::format("<h2>{}</h2><div class=\"card\"><table class=\"counts\">{}</table></div>\n",
                     io::escape_markup(heading), rows);
}

}  // namespace

std::string score_verdict(const ops::Scores& scores) {
  return fmt::format("{} of {} valid", with_commas(scores.outcomes.front()),
                     counted(scores.answers, "answer"));
}

std::string score_details(const ops::ScoreRequest& request, const ops::ScoreSummary& summary) {
  if (summary.overall.answers == 0) return "";
  std::string text = fmt::format("\n{:<20}{:>11}{:>9}  95% interval", "", "answers", "rate");
  const std::vector<ops::Rate> rates = summary.overall.rates();
  for (std::size_t index = 0; index < rates.size(); ++index) {
    const bool is_outcome = index < ops::kOutcomeNames.size();
    text += fmt::format("\n  {:<18}{:>11}{:>9}  {}", title_of(rates[index]),
                        is_outcome ? with_commas(summary.overall.outcomes[index]) : "",
                        percent(rates[index].value), interval(rates[index]));
  }
  if (summary.by_group.empty()) return text;
  text += fmt::format("\n\n{:<20}{:>11}{:>9}  {:<18}blank accuracy",
                      "By " + io::printable(request.group_by), "answers", "valid", "95% interval");
  for (const auto& [label, scores] : summary.by_group) {
    const std::vector<ops::Rate> own = scores.rates();
    text += fmt::format("\n  {:<18}{:>11}{:>9}  {:<18}{:>14}", io::printable(group_title(label)),
                        with_commas(scores.answers), percent(own.front().value),
                        interval(own.front()), percent(own.back().value));
  }
  return text;
}

std::string score_page(const ops::ScoreRequest& request, const ops::ScoreSummary& summary) {
  std::string rows;
  for (const ops::Rate& rate : summary.overall.rates()) {
    rows += plot_row(title_of(rate), summary.overall.answers, rate);
  }
  std::string html = page_top("scores", score_verdict(summary.overall), request.inputs()) +
                     plot("Rates, with 95% confidence intervals", rows);
  if (!summary.by_group.empty()) {
    std::string valid;
    std::string accuracy;
    for (const auto& [label, scores] : summary.by_group) {
      valid += plot_row(group_title(label), scores.answers, scores.rates().front());
      accuracy += plot_row(group_title(label), scores.answers, scores.rates().back());
    }
    html += plot("Valid answers by " + request.group_by, valid) +
            plot("Accuracy on blank cells by " + request.group_by, accuracy);
  }
  return html.append(kPageEnd);
}

}  // namespace bitdoku::cli
