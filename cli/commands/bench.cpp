#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "bench/baseline.hpp"
#include "bench/machine.hpp"
#include "bench/measure.hpp"
#include "bench/render.hpp"
#include "bytes/output_set.hpp"
#include "common/command.hpp"
#include "common/terminal.hpp"
#include "core/error.hpp"
#include "formats/file_source.hpp"
#include "writers/escape.hpp"

namespace bitdoku::cli {
namespace {

enum class Form : std::uint8_t { kTable, kMarkdown, kJson };
constexpr std::array<std::string_view, 3> kFormNames = {"table", "markdown", "json"};

constexpr int kMostRounds = 1000;

// A list with commas, whose items `parse` turns into values. One that comes again is dropped.
template <class Item, class Parse>
void declare_list(Flags& flags, std::string names, std::string help, std::vector<Item>& items,
                  Parse parse) {
  flags.value(std::move(names), "A,B", std::move(help), [&items, parse](const std::string& text) {
    items.clear();
    for (const std::string& word : ops::split_list(text)) {
      const auto item = static_cast<Item>(parse(word));
      if (std::ranges::find(items, item) == items.end()) items.push_back(item);
    }
  });
}

void declare_real(Flags& flags, std::string name, std::string value_name, std::string_view help,
                  double& number) {
  flags.value(std::move(name), std::move(value_name), fmt::format("{} (default {})", help, number),
              [&number](const std::string& text) { number = ops::parse_positive_real(text); });
}

// Tells the user of each result that has no time.
bool tell_failures(const bench::InputResults& input) {
  bool has_failure = false;
  for (const bench::Group& group : input.groups) {
    for (const bench::Result& result : group.results) {
      if (result.failure.empty()) continue;
      has_failure = true;
      tell_user(io::printable(fmt::format("{}: no time for {} in mode {}: {}", input.facts.name,
                                          result.label(), group.mode_name(), result.failure)));
    }
  }
  return has_failure;
}

class BenchCommand : public CommandWith<ops::Request> {
 public:
  void declare(Flags& flags) override {
    declare_contenders(flags);
    declare_method(flags);
    options_.declare_input(flags);
    options_.declare_output(flags);
    flags.choice("--to", "FORMAT", "Default: by the extension of -o, else table", kFormNames,
                 [this](std::size_t index) { form_ = static_cast<Form>(index); });
    flags.text("--plot", "PATH", "Draw the rates as an SVG chart", plot_path_);
    flags.text("--baseline", "PATH", "Exit 1 if slower than in this earlier JSON", baseline_path_);
    declare_real(flags, "--tolerance", "PERCENT", "Slowdown to allow beyond the baseline's spread",
                 tolerance_percent_);
    flags.toggle("-q,--quiet", "No progress; errors still show", options_.is_quiet);
  }

  std::string examples() const override {
    return "  bitdoku bench puzzles.txt --isa portable,avx2 -j 1,2,4\n"
           "  bitdoku bench 16x16.txt --engine propagate,dlx,coloring -j 1\n"
           "  bitdoku bench hard.txt --seed 1 --peer 'other=./other {file}' --plot hard.svg\n"
           "  bitdoku bench hard.txt -o new.json --baseline old.json";
  }

  void resolve(const Flags& flags) override { is_isa_given_ = flags.is_given("--isa"); }

  int run(const Host& host) override {
    // Whatever can fail at once does so before the first measurement.
    const std::vector<std::string> inputs = request_.inputs();
    for (const std::string& input : inputs) io::open_inputs({input}, request_.read);
    std::optional<bench::Baseline> baseline;
    if (!baseline_path_.empty()) baseline.emplace(baseline_path_);
    if (baseline && !is_isa_given_ && !baseline->isas().empty()) settings_.isas = baseline->isas();
    io::OutputSet outputs(inputs);
    io::Output& output = outputs.open(request_.output_path);
    io::Output* plot = plot_path_.empty() ? nullptr : &outputs.open(plot_path_);

    bench::Results results = {bench::this_machine(), settings_};
    bool found_fault = false;
    for (const std::string& input : inputs) {
      if (!options_.is_quiet) tell_user("timing " + io::printable(input));
      const bench::Workload workload(host.files, input, request_.read, settings_);
      // That is what `auto` took for other sizes in older baselines.
      bench::Settings settings = settings_;
      if (baseline && baseline->has_propagate(workload.facts()) &&
          settings.engines == std::vector{engine::EngineKind::kAuto}) {
        settings.engines.push_back(engine::EngineKind::kPropagate);
      }
      found_fault |= tell_failures(results.inputs.emplace_back(measure(workload, settings)));
      for (const std::string& warning : results.inputs.back().warnings) {
        tell_user(io::printable(fmt::format("{}: warning: {}", workload.facts().name, warning)));
      }
      found_fault |= workload.facts().malformed > 0;
    }

    output.write(render(results));
    if (plot != nullptr) plot->write(render_plot(results));
    outputs.publish();
    if (baseline) found_fault |= has_regressed(*baseline, results);
    return found_fault ? kExitBadRecords : kExitSuccess;
  }

 private:
  void declare_contenders(Flags& flags) {
    settings_.thread_counts = {1, available_threads()};
    flags.group("What to time");
    declare_list(
        flags, "--mode", "unique, first or count (default unique,first)", settings_.modes,
        [](const std::string& word) { return ops::parse_choice(word, bench::kModeNames); });
    declare_list(
        flags, "--engine", "auto (default), bitslice, lanes, backtrack, dlx, coloring, propagate",
        settings_.engines,
        [](const std::string& word) { return ops::parse_choice(word, engine::kEngineNames); });
    declare_list(flags, "--isa", "auto (default), portable, avx2, avx512", settings_.isas,
                 parse_isa);
    declare_list(
        flags, "-j,--threads", "Thread counts (default: 1, and all)", settings_.thread_counts,
        [](const std::string& word) { return ops::parse_integer(word, 1, ops::kMostThreads); });
    flags
        .value("--peer", "NAME=COMMAND",
               "Another solver: it reads a puzzle a line from standard input or {file}, and "
               "prints an answer a line; {limit} is 1 in mode first, else 2",
               [this](const std::string& text) { add_peer(text); })
        .repeats = true;
  }

  void declare_method(Flags& flags) {
    flags.group("Method");
    flags.value("--seed", "N", "Replace each puzzle by a random isomorph",
                [this](const std::string& text) {
                  settings_.seed = ops::parse_integer(text, 0, kNoLimit);
                });
    flags.integer("-n,--records", "Only the first N records of each file", settings_.most_records,
                  1);
    flags.integer("--warmup", "Passes before the first that counts (default 1)", settings_.warm_ups,
                  1, kMostRounds);
    flags.integer("--repeats", "Samples of each (default 5)", settings_.repeats, 1, kMostRounds);
    declare_real(flags, "--min-time", "SECONDS", "A sample repeats its pass for at least this long",
                 settings_.sample_seconds);
    declare_real(flags, "--timeout", "SECONDS", "Give up on a solver whose pass takes longer",
                 settings_.timeout_seconds);
    declare_real(flags, "--check-time", "SECONDS",
                 "For a second engine to confirm a file's answers", settings_.cross_check_seconds);
  }

  void add_peer(const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals == 0 || equals + 1 == text.size()) {
      throw Error(fmt::format("\"{}\" is not like NAME=COMMAND", text));
    }
    bench::Peer peer = {text.substr(0, equals), text.substr(equals + 1)};
    if (std::ranges::count(settings_.peers, peer.name, &bench::Peer::name) > 0) {
      throw Error(fmt::format("two peers are named \"{}\"", peer.name));
    }
    settings_.peers.push_back(std::move(peer));
  }

  std::string render(const bench::Results& results) const {
    const std::string extension = io::format_extension(request_.output_path);
    const Form form = form_.value_or(extension == ".json" ? Form::kJson
                                     : extension == ".md" ? Form::kMarkdown
                                                          : Form::kTable);
    return form == Form::kJson ? render_json(results)
                               : render_tables(results, form == Form::kMarkdown);
  }

  bool has_regressed(const bench::Baseline& baseline, const bench::Results& results) const {
    const bench::Comparison comparison = baseline.compare(results, tolerance_percent_ / 100);
    for (const std::string& message : comparison.messages) tell_user(io::printable(message));
    if (comparison.compared == 0) throw Error(baseline_path_ + ": nothing could be compared");
    return comparison.regressions > 0;
  }

  bench::Settings settings_;
  std::optional<Form> form_;
  std::string plot_path_;
  std::string baseline_path_;
  bool is_isa_given_ = false;
  double tolerance_percent_ = 10;
};

}  // namespace

std::unique_ptr<Command> make_bench_command() { return std::make_unique<BenchCommand>(); }

}  // namespace bitdoku::cli
