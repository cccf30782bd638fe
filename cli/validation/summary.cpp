#include "validation/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "common/terminal.hpp"

namespace bitdoku::cli {
namespace {

constexpr std::size_t kMostTextBars = 16;
constexpr std::uint64_t kLongestBar = 40;

std::string findings_text(const engine::ValidationTotals& totals) {
  std::string text;
  for (std::size_t kind = 0; kind < engine::kFindingNames.size(); ++kind) {
    const std::uint64_t count = totals.findings[kind] + totals.allowed[kind];
    if (count == 0) continue;
    text += fmt::format("\n  {:<24}{:>13}{}", engine::kFindingNames[kind], with_commas(count),
                        totals.allowed[kind] > 0 ? "  (allowed)" : "");
  }
  return text.empty() ? "" : "\nFindings" + text + '\n';
}

std::string accuracy_text(const engine::Accuracy& accuracy) {
  if (accuracy.solutions == 0) return "";
  const auto line = [](std::string_view what, std::uint64_t part, std::uint64_t whole) {
    return fmt::format("  {:<24}{:>13}  ({} of {})\n", what, format_share(part, whole),
                       with_commas(part), with_commas(whole));
  };
  return "\nStored solutions\n" +
         line("valid solutions", accuracy.valid_solutions, accuracy.solutions) +
         line("cell accuracy", accuracy.right_cells, accuracy.cells) +
         line("on blank cells only", accuracy.right_blank_cells, accuracy.blank_cells);
}

std::string histogram_text(const engine::ValidationTotals& totals) {
  const std::vector<Bar> bars = clue_histogram(totals, kMostTextBars);
  std::string text = bars.empty() ? "" : "\nPuzzles by clues\n";
  const std::uint64_t most = tallest(bars);
  for (const Bar& bar : bars) {
    const std::size_t length = (bar.count * kLongestBar + most - 1) / most;
    text += fmt::format("  {:>9}{:>13}{}{}\n", bar.label, with_commas(bar.count),
                        length > 0 ? "  " : "", std::string(length, '#'));
  }
  return text;
}

}  // namespace

std::vector<Bar> clue_histogram(const engine::ValidationTotals& totals, std::size_t most_bars) {
  const std::vector<std::uint64_t>& counts = totals.puzzles_by_clues;
  std::size_t first = 0;
  while (first < counts.size() && counts[first] == 0) ++first;
  const std::size_t step = (counts.size() - first + most_bars - 1) / most_bars;

  std::vector<Bar> bars;
  for (std::size_t low = first; low < counts.size(); low += step) {
    const std::size_t high = std::min(low + step, counts.size()) - 1;
    bars.push_back({low == high ? std::to_string(low) : fmt::format("{}-{}", low, high),
                    std::accumulate(&counts[low], &counts[high] + 1, std::uint64_t{0})});
  }
  return bars;
}

std::uint64_t tallest(const std::vector<Bar>& bars) {
  std::uint64_t most = 1;
  for (const Bar& bar : bars) most = std::max(most, bar.count);
  return most;
}

std::string validation_verdict(const engine::ValidationTotals& totals) {
  const std::uint64_t findings = totals.finding_count();
  if (findings == 0) return "no findings";
  return fmt::format("{}, {} rejected", counted(findings, "finding"),
                     counted(totals.rejected_records, "record"));
}

std::string validation_details(const engine::ValidationTotals& totals) {
  std::string text =
      findings_text(totals) + accuracy_text(totals.accuracy) + histogram_text(totals);
  if (!text.empty()) text.pop_back();
  return text;
}

}  // namespace bitdoku::cli
