#include "validation/html_page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/terminal.hpp"
#include "reports/page.hpp"
#include "validation/puzzle_picture.hpp"
#include "validation/summary.hpp"
#include "writers/escape.hpp"

namespace bitdoku::cli {
namespace {

constexpr std::size_t kMostBars = 24;

std::string tiles(std::uint64_t records, const engine::ValidationTotals& totals) {
  const char* style = totals.finding_count() == 0 ? "good" : "bad";
  std::string html =
      "<h2>Counts</h2><div class=\"cards\">\n" + tile("records", with_commas(records)) +
      tile("findings", with_commas(totals.finding_count()), style) +
      tile("records rejected", with_commas(totals.rejected_records), style) +
      tile("of the records are clean", format_share(records - totals.rejected_records, records));
  const engine::Accuracy& accuracy = totals.accuracy;
  if (accuracy.solutions > 0) {
    html += tile("of the stored solutions are valid",
                 format_share(accuracy.valid_solutions, accuracy.solutions)) +
            tile("cell accuracy", format_share(accuracy.right_cells, accuracy.cells)) +
            tile("accuracy on blank cells",
                 format_share(accuracy.right_blank_cells, accuracy.blank_cells));
  }
  return html + "</div>\n";
}

std::string findings_plot(const engine::ValidationTotals& totals) {
  const std::uint64_t most =
      std::max(*std::max_element(totals.findings.begin(), totals.findings.end()),
               *std::max_element(totals.allowed.begin(), totals.allowed.end()));
  if (most == 0) return "";
  std::string html = R"(<h2>Findings by kind</h2><div class="card"><table class="counts">)";
  for (std::size_t kind = 0; kind < engine::kFindingNames.size(); ++kind) {
    const std::uint64_t count = totals.findings[kind] + totals.allowed[kind];
    if (count == 0) continue;
    const bool is_allowed = totals.allowed[kind] > 0;
    html += fmt::format(
        "\n<tr class=\"{}\"><td>{}{}</td><td>{}</td>"
        "<td><div class=\"bar\" style=\"width:{}\"></div></td></tr>",
        is_allowed ? "soft" : "", engine::kFindingNames[kind], is_allowed ? " (allowed)" : "",
        with_commas(count), format_share(count, most));
  }
  return html + "</table></div>\n";
}

std::string clues_plot(const engine::ValidationTotals& totals) {
  constexpr double kWidth = 1000;
  constexpr double kBase = 190;
  constexpr double kTallest = 170;
  constexpr double kWidestSlot = 90;
  const std::vector<Bar> bars = clue_histogram(totals, kMostBars);
  if (bars.empty()) return "";

  const double slot = std::min(kWidestSlot, kWidth / static_cast<double>(bars.size()));
  const double scale = kTallest / static_cast<double>(tallest(bars));
  double middle = (kWidth - slot * static_cast<double>(bars.size() - 1)) / 2;
  std::string html =
      R"(<h2>Puzzles by number of clues</h2><div class="card">)"
      R"(<svg viewBox="0 0 1000 210" role="img" aria-label="Histogram of clue counts">)";
  for (const Bar& bar : bars) {
    html += fmt::format("\n<text x=\"{:.1f}\" y=\"205\">{}</text>", middle, bar.label);
    if (bar.count > 0) {
      const double height = std::max(1.0, static_cast<double>(bar.count) * scale);
      html += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>)",
                          middle - 0.4 * slot, kBase - height, 0.8 * slot, height);
      html += fmt::format(R"(<text x="{:.1f}" y="{:.1f}">{}</text>)", middle, kBase - height - 4,
                          with_commas(bar.count));
    }
    middle += slot;
  }
  return html + "</svg></div>\n";
}

std::string example_card(const ops::Example& example) {
  std::string html = fmt::format(
      R"(<div class="card{}"><h3 class="bad">{}</h3><p class="soft">{}, line {}</p><p>{}</p>)",
      example.rules.shape.side > kSide ? " wide" : "", name_of(example.finding.kind),
      io::escape_markup(example.file), example.line, io::escape_markup(example.finding.detail));
  if (!example.raw.empty()) html += "<code>" + io::escape_markup(example.raw) + "</code>";
  if (!example.givens.empty()) html += draw_puzzle(example);
  return html + "</div>\n";
}

std::string example_cards(const std::vector<ops::Example>& examples) {
  if (examples.empty()) return "";
  std::string html = fmt::format(
      "<h2>The first findings</h2><p class=\"soft\">Up to {} of each kind. Givens are bold, a "
      "stored "
      "solution is blue, and the cells at fault are marked.</p><div class=\"cards\">\n",
      ops::ValidationCollector::kExamplesPerKind);
  for (const ops::Example& example : examples) html += example_card(example);
  return html + "</div>\n";
}

}  // namespace

std::string validation_page(const std::vector<std::string>& inputs,
                            const ops::ValidateSummary& summary) {
  return page_top("validation", "Validation: " + validation_verdict(summary.validation), inputs) +
         tiles(summary.totals.records, summary.validation) + findings_plot(summary.validation) +
         clues_plot(summary.validation) + example_cards(summary.examples) + std::string(kPageEnd);
}

}  // namespace bitdoku::cli
