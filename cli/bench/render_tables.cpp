#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "bench/render.hpp"
#include "common/terminal.hpp"
#include "operations/run/summary.hpp"
#include "writers/escape.hpp"

namespace bitdoku::cli::bench {
namespace {

using Line = std::vector<std::string>;

std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

// In characters, as fmt pads.
std::size_t width_of(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

Line header_of(const Group& group) {
  Line header = {"solver", "puzzles", "spread", "time ratio", "ns/puzzle", "CPU ns"};
  if (group.is_whole_process) {
    header.insert(header.end(), {"cores used", "start-up"});
  } else {
    header.insert(header.end(), kStageNames.begin(), kStageNames.end());
    header.insert(header.end(), {"serial", "nodes", "lanes"});
  }
  return header;
}

Line figures_of(const InputFacts& facts, const Group& group, const Result& result) {
  const auto nanoseconds = [&](const Timing& timing) {
    const double each = 1e9 * facts.per_puzzle(timing.median);
    return each < 1 ? fmt::format("{:.2f}", each) : three_figures(each);
  };
  const Timing timing = result.timing();
  const std::optional<double> ratio = group.time_ratio(result);
  Line line = {format_rate(facts.per_second(timing.median)),
               result.samples.size() > 1 ? percent(timing.spread) : "-",
               ratio ? three_figures(*ratio) + 'x' : "-", nanoseconds(timing),
               nanoseconds(result.cpu_timing())};
  if (group.is_whole_process) {
    const Sample total = result.total();
    line.push_back(fmt::format("{:.1f}", total.cpu_seconds / total.seconds));
    const std::optional<double> start_up = start_up_share(result);
    line.push_back(start_up ? percent(*start_up) : "-");
    return line;
  }
  for (std::size_t stage = 0; stage < kStageNames.size(); ++stage) {
    line.push_back(nanoseconds(result.stage_timing(stage)));
  }
  const std::optional<double> occupancy = lane_occupancy(result);
  line.insert(line.end(),
              {percent(serial_share(result)), three_figures(nodes_per_puzzle(facts, result)),
               occupancy ? percent(*occupancy) : "-"});
  return line;
}

std::string describe_input(const InputFacts& facts) {
  return fmt::format(
      "{}, {} format{}. Every solution obeys the rules; a second engine confirmed {} of "
      "the answers.",
      counted(facts.puzzles, "puzzle"), facts.format,
      facts.malformed == 0 ? "" : fmt::format(", and {} malformed", with_commas(facts.malformed)),
      facts.confirmed == facts.puzzles ? "all" : with_commas(facts.confirmed));
}

class Page {
 public:
  explicit Page(bool is_markdown) : is_markdown_(is_markdown) {}

  void add_paragraph(const std::string& text) { add_block(escape(text) + '\n'); }

  void add_input(const InputResults& input) {
    add_block((is_markdown_ ? "## " : "== ") + escape(input.facts.name) + '\n');
    add_paragraph(describe_input(input.facts));
    for (const std::string& warning : input.warnings) add_paragraph("Warning: " + warning + '.');
    for (const Group& group : input.groups) add_group(input.facts, group);
  }

  const std::string& text() const { return text_; }

 private:
  void add_block(const std::string& block) { (text_ += text_.empty() ? "" : "\n") += block; }

  void add_group(const InputFacts& facts, const Group& group) {
    std::vector<Line> lines = {header_of(group)};
    for (const Result& result : group.results) {
      Line line = result.samples.empty() ? Line{"no time"} : figures_of(facts, group, result);
      line.insert(line.begin(), escape(result.label()));
      line.resize(lines.front().size(), "-");
      lines.push_back(std::move(line));
    }
    const std::string title = is_markdown_ ? "### " + group.title() + '\n' : group.title();
    add_block(title + '\n' + lay_out(std::move(lines)));
    for (const Result& result : group.results) {
      if (result.samples.empty()) add_paragraph(result.label() + ": " + result.failure);
    }
  }

  // The first column is aligned left, and the figures right.
  std::string lay_out(std::vector<Line> lines) const {
    std::vector<std::size_t> widths(lines.front().size());
    Line rule;
    for (std::size_t column = 0; column < widths.size(); ++column) {
      for (const Line& line : lines) {
        widths[column] = std::max(widths[column], width_of(line[column]));
      }
      rule.emplace_back(widths[column], '-');
      if (is_markdown_ && column > 0) rule.back().back() = ':';
    }
    lines.insert(lines.begin() + 1, rule);

    std::string table;
    for (const Line& line : lines) {
      table += is_markdown_ ? "| " : "";
      table += line[0] + std::string(widths[0] - width_of(line[0]), ' ');
      for (std::size_t column = 1; column < widths.size(); ++column) {
        table += fmt::format("{}{:>{}}", is_markdown_ ? " | " : "  ", line[column], widths[column]);
      }
      table += is_markdown_ ? " |\n" : "\n";
    }
    return table;
  }

  std::string escape(std::string_view text) const {
    constexpr std::string_view kMarkdownSyntax = "\\`*_[]<>|&~#$";
    std::string escaped;
    for (const char symbol : io::printable(text)) {
      if (is_markdown_ && kMarkdownSyntax.find(symbol) != std::string_view::npos) escaped += '\\';
      escaped += symbol;
    }
    return escaped;
  }

  bool is_markdown_;
  std::string text_;
};

}  // namespace

std::string three_figures(double number) {
  if (number >= 99.95) return with_commas(std::llround(number));
  const int decimals = number > 0 ? 2 - static_cast<int>(std::floor(std::log10(number))) : 0;
  return fmt::format("{:.{}f}", number, decimals);
}

std::string describe_machine(const Results& results) {
  const Machine& machine = results.machine;
  return fmt::format("bitdoku {}, {}, on {} ({}, {})", ops::program_version(), machine.compiler,
                     machine.cpu, counted(machine.threads, "thread"), machine.system);
}

std::string describe_method(const Settings& settings) {
  return fmt::format(
      "Medians of {}, taken in turn, with every answer checked{}.",
      counted(settings.repeats, "sample"),
      settings.seed ? fmt::format(", on random isomorphs (seed {})", *settings.seed) : "");
}

std::string render_tables(const Results& results, bool as_markdown) {
  Page page(as_markdown);
  page.add_paragraph(describe_machine(results));
  page.add_paragraph(describe_method(results.settings) +
                     " Stages are in busy nanoseconds a puzzle, summed over threads.");
  for (const InputResults& input : results.inputs) page.add_input(input);
  return page.text();
}

}  // namespace bitdoku::cli::bench
