#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "commands/command.hpp"
#include "core/error.hpp"
#include "corpus_options.hpp"
#include "jobs/split_job.hpp"
#include "progress.hpp"
#include "shim.hpp"
#include "writers/columns.hpp"

namespace bitdoku::cli {
namespace {

constexpr std::size_t kMostParts = 100;
constexpr double kLargestRatio = 1e18;
constexpr std::string_view kPartNumber = "{}";

std::vector<double> parse_ratios(const std::string& text) {
  std::vector<double> ratios;
  for (const std::string& item : split_list(text)) {
    ratios.push_back(parse_positive_real(item));
    if (ratios.back() > kLargestRatio) throw Error(fmt::format("\"{}\" is too large", item));
  }
  if (ratios.size() < 2 || ratios.size() > kMostParts) {
    throw Error(fmt::format("give 2 to {} numbers, like 90,10", kMostParts));
  }
  return ratios;
}

Table part_table() {
  const Column part = make_column("part", [](const Row& row) {
    return Value::integer(SplitJob::part_of(row.batch, row.record) + 1);
  });
  return {.columns = {puzzle_column(), part},
          .default_columns = {"file", "line", "record", "part"},
          .answer = part};
}

void report_parts(const std::vector<std::uint64_t>& sizes, Report& report) {
  for (const std::uint64_t size : sizes) {
    report.remark += (report.remark.empty() ? "parts of " : " + ") + with_commas(size);
  }
  report.add_members = [sizes](JsonWriter& json) {
    json.key("parts").begin_array();
    for (const std::uint64_t size : sizes) json.value(size);
    json.end();
  };
}

class SplitCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.value("--ratios", "A,B", "The share of each part (default 90,10)",
                [this](const std::string& text) { ratios_ = parse_ratios(text); });
    flags.integer("--seed", "Another seed gives another split (default 0)", seed_);
    corpus_.declare_sameness(flags);
    flags.texts("-o,--output", "PATH",
                "One for each part, or one with {} for its number; none lists each record's part",
                paths_);
    options_.declare_input(flags);
    options_.declare_solver(flags);
    options_.declare_timeout(flags);
    options_.declare_run(flags);
  }

  std::string examples() const override {
    return "  bitdoku split all.csv --ratios 90,10 --seed 1 -o train.csv -o test.csv\n"
           "  bitdoku split all.txt --ratios 1,1,1,1,1 --by solution -o 'fold-{}.txt.gz'";
  }

  int run() override {
    const std::vector<std::string> paths = part_paths();
    Run run(options_);
    if (paths.empty()) run.add_table(part_table());
    for (std::size_t part = 0; part < paths.size(); ++part) {
      run.add_copies(paths[part], [part](const Batch& batch, std::size_t record) {
        return SplitJob::part_of(batch, record) == part;
      });
    }
    Classifier classifier = corpus_.make_classifier(options_);
    SplitJob job(classifier, ratios_, seed_);
    run.execute(job);
    report_parts(job.part_sizes(), run.report);
    warn_of_limits(classifier);
    return run.finish();
  }

 private:
  std::vector<std::string> part_paths() const {
    if (std::count(paths_.begin(), paths_.end(), "-") > 1) {
      throw Error("only one part can go to standard output");
    }
    if (paths_.empty() || paths_.size() == ratios_.size()) return paths_;
    const std::size_t at = paths_[0].find(kPartNumber);
    if (paths_.size() > 1 || at == std::string::npos) {
      throw Error(fmt::format("give -o for each of the {} parts, or once with {} for its number",
                              ratios_.size(), kPartNumber));
    }
    std::vector<std::string> paths(ratios_.size(), paths_[0]);
    for (std::size_t part = 0; part < paths.size(); ++part) {
      paths[part].replace(at, kPartNumber.size(), std::to_string(part + 1));
    }
    return paths;
  }

  CommonOptions options_;
  CorpusOptions corpus_;
  std::vector<double> ratios_ = {90, 10};
  std::uint64_t seed_ = 0;
  std::vector<std::string> paths_;
};

}  // namespace

std::unique_ptr<Command> make_split_command() { return std::make_unique<SplitCommand>(); }

}  // namespace bitdoku::cli
