#include <fmt/core.h>

#include <algorithm>

#include "common/command.hpp"
#include "core/error.hpp"
#include "operations/split.hpp"

namespace bitdoku::cli {
namespace {

constexpr std::string_view kPartNumber = "{}";

std::vector<double> parse_ratios(const std::string& text) {
  std::vector<double> ratios;
  for (const std::string& item : ops::split_list(text))
    ratios.push_back(ops::parse_positive_real(item));
  ops::check_ratios(ratios);
  return ratios;
}

class SplitCommand : public OperationCommand<ops::SplitRequest> {
 public:
  void declare(Flags& flags) override {
    flags.value("--ratios", "A,B", "The share of each part (default 90,10)",
                [this](const std::string& text) { request_.ratios = parse_ratios(text); });
    flags.value("--sizes", "A,B", "Exact numbers of records instead; one may be \"rest\"",
                [this](const std::string& text) { request_.sizes = ops::parse_sizes(text); });
    flags.text("--stratify", "NAME", "Give each part its share of a field or analyze column",
               request_.stratify);
    options_.declare_seed(flags, "Another seed gives another split", request_.seed);
    declare_sameness(flags, request_.sameness);
    flags.texts("-o,--output", "PATH",
                "One for each part, or one with {} for its number; none lists each record's part",
                request_.part_paths);
    options_.declare_input(flags);
    options_.declare_solver(flags);
    options_.declare_timeout(flags);
    options_.declare_run(flags);
  }

  std::string examples() const override {
    return "  bitdoku split all.csv --ratios 90,10 --seed 1 -o train.csv -o test.csv\n"
           "  bitdoku split all.csv --sizes rest,1000 --stratify rating -o train.csv -o test.csv\n"
           "  bitdoku split all.txt --ratios 1,1,1,1,1 --by solution -o 'fold-{}.txt.gz'";
  }

  void resolve(const Flags& flags) override {
    if (flags.is_given("--ratios") && flags.is_given("--sizes")) {
      throw Error("give --ratios or --sizes, not both");
    }
    std::vector<std::string>& paths = request_.part_paths;
    const std::size_t parts = request_.parts();
    if (std::count(paths.begin(), paths.end(), "-") > 1) {
      throw Error("only one part can go to standard output");
    }
    if (paths.empty() || paths.size() == parts) return;
    const std::size_t at = paths[0].find(kPartNumber);
    if (paths.size() > 1 || at == std::string::npos) {
      throw Error(fmt::format("give -o for each of the {} parts, or once with {} for its number",
                              parts, kPartNumber));
    }
    paths = std::vector(parts, paths[0]);
    for (std::size_t part = 0; part < parts; ++part) {
      paths[part].replace(at, kPartNumber.size(), std::to_string(part + 1));
    }
  }

 private:
  Result execute(const ops::Context& context) override {
    Result result{ops::split(request_, context)};
    for (const std::uint64_t size : result.summary.part_sizes) {
      result.remark += (result.remark.empty() ? "parts of " : " + ") + with_commas(size);
    }
    return result;
  }
};

}  // namespace

std::unique_ptr<Command> make_split_command() { return std::make_unique<SplitCommand>(); }

}  // namespace bitdoku::cli
