#include <fmt/core.h>

#include <array>
#include <memory>
#include <optional>

#include "bytes/output.hpp"
#include "cells/spelling.hpp"
#include "census/colorings.hpp"
#include "census/grids.hpp"
#include "census/puzzles.hpp"
#include "commands/census_answers.hpp"
#include "commands/command.hpp"
#include "core/error.hpp"
#include "host.hpp"
#include "options.hpp"
#include "shim.hpp"

namespace bitdoku::cli {
namespace {

enum class Question : std::uint8_t { kGrids, kPuzzles, kColorings };
constexpr std::array<std::string_view, 3> kQuestionNames = {"grids", "puzzles", "colorings"};
constexpr std::array<std::string_view, 2> kFormatNames = {"text", "json"};

constexpr std::uint64_t kDefaultSamples = 100'000;
constexpr std::uint64_t kFewestSamples = 100;  // for the total's interval to mean anything

// The one record of an input.
Puzzle read_grid(const std::string& input, const ReadOptions& options) {
  const std::unique_ptr<Source> source = Host::current().open_inputs({input}, options);
  std::optional<Puzzle> grid;
  for (Batch batch; source->read(batch, 2); batch.clear()) {
    source->parse(batch);
    if (batch.size() == 0) continue;
    if (grid || batch.size() > 1) throw Error(input + ": a census takes one grid, not several");
    if (batch.kinds[0] == RecordKind::kMalformed) {
      throw Error(fmt::format("{}: {}", input, remark_on(batch.causes, 0)));
    }
    grid = batch.kinds[0] == RecordKind::kClassic ? Puzzle::classic(batch.puzzles[0])
                                                  : batch.side_record(0).puzzle;
  }
  if (!grid) throw Error(input + ": there is no grid in it");
  const Rules& rules = grid->rules;
  if (rules.has_extras() || !grid->pencilmarks.empty()) {
    throw Error(input + ": a census cannot take diagonals, variant clues or pencilmarks");
  }
  return *grid;
}

class CensusCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.choice("question", "QUESTION", "What to count", kQuestionNames,
                 [this](std::size_t index) { question_ = static_cast<Question>(index); });
    flags.text("grid", "GRID", "For puzzles and colorings: a grid, or a file that holds one",
               grid_);
    flags.group("Shape");
    flags.value("--box", "RxC", "Rows and columns of a box (default 3x3, or as GRID has)",
                [this](const std::string& text) { options_.read.box = parse_box(text); });
    flags.integer("--size", "Cells in a row", size_, 1, kLargestSide);
    flags.toggle("--latin", "No boxes: Latin squares", options_.read.latin);
    flags.group("Questions");
    flags.toggle("--distinct", "grids: count essentially different ones", is_distinct_);
    flags.integer("--samples",
                  fmt::format("puzzles above 4x4: for the estimate (default {})", kDefaultSamples),
                  samples_, kFewestSamples);
    flags.integer("--seed", "puzzles above 4x4: for the estimate (default 0)", seed_);
    flags.value("--colors", "Q", "colorings: how many (without it, the polynomial in q)",
                [this](const std::string& text) { colors_ = parse_integer(text, 0, UINT32_MAX); });
    options_.declare_output(flags);
    flags.choice("--to", "FORMAT", "Default: by the extension of -o, else text", kFormatNames,
                 [this](std::size_t index) { is_json_ = kFormatNames[index] == "json"; });
    flags.toggle("-q,--quiet", "As elsewhere; a census prints only its answer", options_.is_quiet);
    flags.integer("-j,--threads", "As elsewhere; a census uses one", options_.pipeline.threads, 1);
  }

  std::string examples() const override {
    return "  bitdoku census grids --box 3x3\n"
           "  bitdoku census grids --box 2x3 --distinct\n"
           "  bitdoku census grids --latin --size 6\n"
           "  bitdoku census puzzles 1234341221434321 --to json\n"
           "  bitdoku census puzzles --box 2x2\n"
           "  bitdoku census colorings 12..34.......... --colors 5";
  }

  int run() override {
    check_options();
    const std::unique_ptr<Output> output = open_output(options_.output_path);
    const CensusAnswer answer = *question_ == Question::kGrids     ? answer_grids()
                                : *question_ == Question::kPuzzles ? answer_puzzles()
                                                                   : answer_colorings();
    const bool is_json = is_json_.value_or(format_extension(options_.output_path) == ".json");
    output->write(is_json ? answer.json : answer.text);
    output->complete();
    output->publish();
    return kExitSuccess;
  }

 private:
  void check_options() const {
    const auto refuse_if = [](bool is_wrong, const char* message) {
      if (is_wrong) throw Error(message);
    };
    const std::optional<Shape>& box = options_.read.box;
    refuse_if(!question_, "say what to count: grids, puzzles or colorings");
    refuse_if(question_ == Question::kGrids && !grid_.empty(),
              "`census grids` takes no grid; `bitdoku count` counts a puzzle's solutions");
    refuse_if(question_ == Question::kColorings && grid_.empty(),
              "`census colorings` needs a puzzle");
    refuse_if(is_distinct_ && question_ != Question::kGrids, "--distinct is for `census grids`");
    refuse_if(colors_ && question_ != Question::kColorings, "--colors is for `census colorings`");
    refuse_if(box && options_.read.latin, "a Latin square has no boxes: give --size, not --box");
    refuse_if(box && size_ != 0 && box->side != size_, "--box and --size disagree");
  }

  Shape stated_shape() const {
    if (options_.read.box) return *options_.read.box;
    return plain_spelling(size_ == 0 ? kSide : size_, options_.read).rules.shape;
  }

  Puzzle stated_grid() const {
    Puzzle grid = read_grid(grid_, options_.read);
    const int side = grid.rules.shape.side;
    if (size_ != 0 && size_ != side) {
      throw Error(fmt::format("--size is {0}, but the grid is {1}x{1}", size_, side));
    }
    return grid;
  }

  CensusAnswer answer_grids() const {
    const Shape shape = stated_shape();
    return grids_answer(shape, is_distinct_,
                        is_distinct_ ? count_distinct_grids(shape) : count_grids(shape));
  }

  CensusAnswer answer_puzzles() const {
    if (grid_.empty()) {
      const Shape shape = stated_shape();
      return puzzles_answer(shape, count_puzzles_of_all_grids(shape));
    }
    const Puzzle grid = stated_grid();
    const Shape& shape = grid.rules.shape;
    if (can_count_puzzles(shape)) return puzzles_answer(shape, count_puzzles(shape, grid.givens));
    return puzzles_answer(shape, estimate_puzzles(shape, grid.givens, samples_, seed_), samples_,
                          seed_);
  }

  CensusAnswer answer_colorings() const {
    const Puzzle grid = stated_grid();
    const Shape& shape = grid.rules.shape;
    return colorings_answer(shape, chromatic_polynomial(shape, grid.givens), colors_);
  }

  CommonOptions options_;
  std::optional<Question> question_;
  std::string grid_;
  int size_ = 0;
  bool is_distinct_ = false;
  std::uint64_t samples_ = kDefaultSamples;
  std::uint64_t seed_ = 0;
  std::optional<std::uint32_t> colors_;
  std::optional<bool> is_json_;
};

}  // namespace

std::unique_ptr<Command> make_census_command() { return std::make_unique<CensusCommand>(); }

}  // namespace bitdoku::cli
