// A panel of horizontal bars for each group, each on its own linear scale from zero.
#include <fmt/core.h>

#include <algorithm>

#include "bench/render.hpp"
#include "common/terminal.hpp"
#include "writers/escape.hpp"

namespace bitdoku::cli::bench {
namespace {

constexpr int kWidth = 860;
constexpr int kMargin = 20;
constexpr int kBarsLeft = 270;
constexpr double kLongestBar = 400;
constexpr int kRowHeight = 22;
constexpr int kBarHeight = 14;
constexpr std::size_t kLongestLabel = 36;  // in bytes, as is the next
constexpr std::size_t kLongestName = 50;

constexpr std::string_view kStyle =
    "text{font:13px Helvetica,Arial,sans-serif;fill:#1f2328}"
    ".title{font-size:17px;font-weight:bold}.name{font-weight:bold}"
    ".note{fill:#656d76}.small{font-size:11px;fill:#656d76}.label{text-anchor:end}"
    ".ours{fill:#2f6fde}.peer{fill:#a8b1bb}.range{stroke:#1f2328}";

// Keeps the end, which is what tells one path from another.
std::string fit(std::string_view name, std::size_t most) {
  std::string text = io::printable(name);
  if (text.size() <= most) return io::escape_markup(text);
  std::size_t begin = text.size() - most;
  while ((text[begin] & 0xc0) == 0x80) ++begin;
  return "&#8230;" + io::escape_markup(text.substr(begin));
}

class Plot {
 public:
  // `markup` is already escaped.
  void add_line(std::string_view style, std::string_view markup, int height) {
    y_ += height;
    add_text(kMargin, style, markup);
  }

  void add_group(const InputFacts& facts, const Group& group) {
    add_line(
        "note",
        fmt::format(R"(<tspan class="name" fill="#1f2328">{}</tspan><tspan dx="10">{}, {}</tspan>)",
                    fit(facts.name, kLongestName), group.title(), counted(facts.puzzles, "puzzle")),
        36);
    double fastest = 0;
    for (const Result& result : group.results) {
      if (result.samples.empty()) continue;
      fastest = std::max(fastest, facts.per_second(result.timing().least));
    }
    for (const Result& result : group.results) add_bar(facts, group, result, kLongestBar / fastest);
  }

  std::string svg() const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}">
<title>Puzzles a second</title>
<style>{2}</style>
<rect width="{0}" height="{1}" fill="#fff"/>
{3}</svg>
)",
        kWidth, y_ + kMargin, kStyle, body_);
  }

 private:
  void add_text(double x, std::string_view style, std::string_view markup) {
    body_ +=
        fmt::format("<text x=\"{:.1f}\" y=\"{}\" class=\"{}\">{}</text>\n", x, y_, style, markup);
  }

  void add_bar(const InputFacts& facts, const Group& group, const Result& result, double scale) {
    y_ += kRowHeight;
    const std::string label = result.is_peer() ? result.label() : "bitdoku " + result.label();
    add_text(kBarsLeft - 10, "label", fit(label, kLongestLabel));
    if (result.samples.empty()) return add_text(kBarsLeft, "note", "no time");

    const Timing timing = result.timing();
    const auto length = [&](double seconds) {
      return std::max(1.0, scale * facts.per_second(seconds));
    };
    const int top = y_ - kBarHeight + 3;
    body_ += fmt::format("<rect x=\"{}\" y=\"{}\" width=\"{:.1f}\" height=\"{}\" class=\"{}\"/>\n",
                         kBarsLeft, top, length(timing.median), kBarHeight,
                         result.is_peer() ? "peer" : "ours");
    body_ += fmt::format("<path d=\"M{:.1f} {}H{:.1f}\" class=\"range\"/>\n",
                         kBarsLeft + length(timing.most), top + kBarHeight / 2,
                         kBarsLeft + length(timing.least));

    std::string figures = format_rate(facts.per_second(timing.median));
    if (const auto ratio = group.time_ratio(result); ratio && result.is_peer()) {
      figures += fmt::format(R"(<tspan dx="8" class="note">{}&#215; the time</tspan>)",
                             three_figures(*ratio));
    }
    add_text(kBarsLeft + length(timing.least) + 8, "rate", figures);
  }

  std::string body_;
  int y_ = 0;  // the baseline of the latest line
};

}  // namespace

std::string render_plot(const Results& results) {
  Plot plot;
  plot.add_line("title", "Puzzles a second", 32);
  plot.add_line("small", io::escape_markup(describe_machine(results)), 20);
  plot.add_line("small", describe_method(results.settings), 16);
  plot.add_line("small",
                "A line spans the slowest sample and the fastest. Each panel has its own scale.",
                16);
  // Beside peers, the chart is about them: the pipeline's times are of another kind.
  const bool has_peers = !results.settings.peers.empty();
  for (const InputResults& input : results.inputs) {
    for (const Group& group : input.groups) {
      if (group.is_whole_process == has_peers) plot.add_group(input.facts, group);
    }
    for (const std::string& warning : input.warnings) {
      plot.add_line("small", io::escape_markup(io::printable("Warning: " + warning + '.')), 20);
    }
  }
  return plot.svg();
}

}  // namespace bitdoku::cli::bench
