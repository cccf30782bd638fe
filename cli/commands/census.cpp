#include <fmt/core.h>

#include <optional>

#include "commands/census_answers.hpp"
#include "common/command.hpp"
#include "core/error.hpp"
#include "operations/census.hpp"

namespace bitdoku::cli {
namespace {

constexpr std::array<std::string_view, 2> kFormatNames = {"text", "json"};

class CensusCommand : public CommandWith<ops::CensusRequest> {
 public:
  void declare(Flags& flags) override {
    flags.enumeration("question", "QUESTION", "What to count", ops::CensusRequest::kQuestionNames,
                      request_.question);
    flags.value("grid", "GRID", "For puzzles and colorings: a grid, or a file that holds one",
                [this](const std::string& text) { request_.files = {text}; });
    flags.group("Shape");
    flags.value("--box", "RxC", "Rows and columns of a box (default 3x3, or as GRID has)",
                [this](const std::string& text) { request_.read.box = ops::parse_box(text); });
    flags.integer("--size", "Cells in a row", request_.size, 1, kLargestSide);
    flags.toggle("--latin", "No boxes: Latin squares", request_.read.latin);
    flags.group("Questions");
    flags.toggle("--distinct", "grids: count essentially different ones", request_.is_distinct);
    flags.integer("--samples",
                  fmt::format("puzzles above 4x4: for the estimate (default {})", request_.samples),
                  request_.samples, ops::CensusRequest::kFewestSamples);
    flags.integer("--seed", "puzzles above 4x4: for the estimate (default 0)", request_.seed);
    flags.value(
        "--colors", "Q", "colorings: how many (without it, the polynomial in q)",
        [this](const std::string& text) { colors_ = ops::parse_integer(text, 0, UINT32_MAX); });
    options_.declare_output(flags);
    flags.choice("--to", "FORMAT", "Default: by the extension of -o, else text", kFormatNames,
                 [this](std::size_t index) { is_json_ = kFormatNames[index] == "json"; });
    flags.toggle("-q,--quiet", "As elsewhere; a census prints only its answer", options_.is_quiet);
    flags.integer("-j,--threads", "As elsewhere; a census uses one", request_.pipeline.threads, 1);
  }

  std::string examples() const override {
    return "  bitdoku census grids --box 3x3\n"
           "  bitdoku census grids --box 2x3 --distinct\n"
           "  bitdoku census grids --latin --size 6\n"
           "  bitdoku census puzzles 1234341221434321 --to json\n"
           "  bitdoku census puzzles --box 2x2\n"
           "  bitdoku census colorings 12..34.......... --colors 5";
  }

  void resolve(const Flags& flags) override {
    using enum ops::CensusRequest::Question;
    const auto refuse_if = [](bool is_wrong, const char* message) {
      if (is_wrong) throw Error(message);
    };
    const std::optional<Shape>& box = request_.read.box;
    refuse_if(!flags.is_given("question"), "say what to count: grids, puzzles or colorings");
    refuse_if(request_.question == kGrids && !request_.files.empty(),
              "`census grids` takes no grid; `bitdoku count` counts a puzzle's solutions");
    refuse_if(request_.is_distinct && request_.question != kGrids,
              "--distinct is for `census grids`");
    refuse_if(colors_ && request_.question != kColorings, "--colors is for `census colorings`");
    refuse_if(box && request_.read.latin, "a Latin square has no boxes: give --size, not --box");
    refuse_if(box && request_.size != 0 && box->side != request_.size, "--box and --size disagree");
  }

  int run(const Host& host) override {
    io::Output& output = host.files.open_text(request_.output_path);
    const CensusAnswer answer = answer_of(ops::census(request_, {host.files}), request_, colors_);
    const bool is_json = is_json_.value_or(io::format_extension(request_.output_path) == ".json");
    output.write(is_json ? answer.json : answer.text);
    host.files.publish();
    return kExitSuccess;
  }

 private:
  std::optional<std::uint32_t> colors_;
  std::optional<bool> is_json_;
};

}  // namespace

std::unique_ptr<Command> make_census_command() { return std::make_unique<CensusCommand>(); }

}  // namespace bitdoku::cli
