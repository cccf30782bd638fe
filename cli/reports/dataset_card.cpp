#include "reports/dataset_card.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "common/terminal.hpp"
#include "reports/page.hpp"
#include "writers/escape.hpp"

namespace bitdoku::cli {
namespace {

constexpr std::uint64_t kLongestBar = 30;

std::vector<std::pair<std::string, std::string>> figures_of(const ops::DatasetCard& card) {
  std::vector<std::pair<std::string, std::string>> figures = {
      {"records", with_commas(card.totals.records)}};
  for (auto [name, count] : card.figures) {
    std::ranges::replace(name, '_', ' ');
    figures.emplace_back(name, with_commas(count));
  }
  return figures;
}

struct Line {
  std::string label;
  std::string count;
  std::string share;  // of all records
  double length;      // of its bar, where the longest is 1
};

std::vector<Line> lines_of(const ops::Histogram& histogram, std::uint64_t records) {
  std::uint64_t most = 1;
  for (const auto& [label, count] : histogram.counts) most = std::max(most, count);
  std::vector<Line> lines;
  lines.reserve(histogram.counts.size());
  for (const auto& [label, count] : histogram.counts) {
    lines.push_back({label.empty() ? "(no value)" : label, with_commas(count),
                     format_share(count, records),
                     static_cast<double>(count) / static_cast<double>(most)});
  }
  return lines;
}

std::string bar_of(const Line& line, std::string_view mark) {
  std::string bar;
  for (std::uint64_t drawn = 0; static_cast<double>(drawn) < line.length * kLongestBar; ++drawn) {
    bar += mark;
  }
  return bar;
}

std::string escape_markdown(std::string_view text) {
  std::string escaped;
  for (const char byte : io::printable(text)) {
    if (std::string_view("\\`*_[]<>|&~#!$").find(byte) != std::string_view::npos) escaped += '\\';
    escaped += byte;
  }
  return escaped;
}

}  // namespace

std::string card_as_text(const ops::DatasetCard& card) {
  std::string text;
  for (const auto& [name, figure] : figures_of(card)) {
    text += fmt::format("{:<32}{:>13}\n", name, figure);
  }
  for (const ops::Histogram& histogram : card.histograms) {
    text += fmt::format("\nBy {}\n", io::printable(histogram.name));
    for (const Line& line : lines_of(histogram, card.totals.records)) {
      text += fmt::format("  {:<21}{:>13}{:>9}  {}\n", io::printable(line.label), line.count,
                          line.share, bar_of(line, "#"));
    }
  }
  return text;
}

std::string card_as_markdown(const ops::DatasetCard& card) {
  std::string text = "## Dataset statistics\n\n| | Count |\n|---|--:|\n";
  for (const auto& [name, figure] : figures_of(card)) {
    text += fmt::format("| {} | {} |\n", name, figure);
  }
  for (const ops::Histogram& histogram : card.histograms) {
    text += fmt::format("\n### By {0}\n\n| {0} | Records | Share | |\n|---|--:|--:|---|\n",
                        escape_markdown(histogram.name));
    for (const Line& line : lines_of(histogram, card.totals.records)) {
      text += fmt::format("| {} | {} | {} | {} |\n", escape_markdown(line.label), line.count,
                          line.share, bar_of(line, "█"));
    }
  }
  return text;
}

std::string card_as_page(const ops::DatasetCard& card, const std::vector<std::string>& inputs) {
  std::string html = page_top("dataset card", "Dataset card", inputs);
  html += "<h2>Counts</h2><div class=\"cards\">\n";
  for (const auto& [name, figure] : figures_of(card)) html += tile(name, figure);
  html += "</div>\n";
  for (const ops::Histogram& histogram : card.histograms) {
    html += fmt::format(R"(<h2>By {}</h2><div class="card"><table class="counts">)",
                        io::escape_markup(histogram.name));
    for (const Line& line : lines_of(histogram, card.totals.records)) {
      html += fmt::format(
          "\n<tr><td>{}</td><td>{}</td><td class=\"soft\">{}</td>"
          "<td><div class=\"bar plain\" style=\"width:{:.2f}%\"></div></td></tr>",
          io::escape_markup(line.label), line.count, line.share, 100 * line.length);
    }
    html += "</table></div>\n";
  }
  return html.append(kPageEnd);
}

}  // namespace bitdoku::cli
