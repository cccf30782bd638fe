#include "operations/validate.hpp"
#include "common/command.hpp"
#include "core/error.hpp"
#include "operations/run/er_words.hpp"
#include "validation/html_page.hpp"
#include "validation/summary.hpp"

namespace bitdoku::cli {
namespace {

class ValidateCommand : public OperationCommand<ops::ValidateRequest> {
 public:
  void declare(Flags& flags) override {
    flags
        .value("--allow", "FINDING", "Waive this finding; give it again, or a list, for more",
               [this](const std::string& list) { request_.allow(list); })
        .repeats = true;
    flags
        .value("--require", "PROPERTY", "Also check that the puzzles are minimal, or distinct",
               [this](const std::string& list) { request_.require(list); })
        .repeats = true;
    flags.text("--clean", "PATH", "Copy the records without a finding here, untouched",
               request_.clean_path);
    flags.text("--rejects", "PATH", "Copy the other records here", request_.rejects_path);
    flags.text("--html", "PATH", "Write a page with the counts, plots and first findings",
               html_path_);
    flags.choice("--cross-check", "ENGINE", "Confirm every verdict with",
                 std::span(engine::kEngineNames).subspan(1), [this](std::size_t index) {
                   request_.second_engine = static_cast<engine::EngineKind>(index + 1);
                 });
    flags.text("--rating-field", "FIELD",
               "Check the Sudoku Explainer ratings in this column, or after each puzzle",
               request_.ratings.field);
    flags.value("--rating-tolerance", "X", "Let them differ from ours by this much (default 0)",
                [this](const std::string& text) {
                  request_.ratings.tolerance = ops::parse_er(text) / 10.0;
                });
    flags.group("With --require distinct");
    declare_sameness(flags, request_.corpus.sameness);
    declare_spill(flags, request_.corpus.spill);
    options_.declare_all(flags);
  }

  std::string examples() const override {
    return "  bitdoku validate train.csv --html report.html\n"
           "  bitdoku validate raw.jsonl.gz --allow multiple --clean good.jsonl.gz --rejects "
           "bad.jsonl\n"
           "  bitdoku validate rated.csv --rating-field er --rating-tolerance 0.2\n"
           "  bitdoku validate results.csv --solution-field prediction -o errors.csv";
  }

  void resolve(const Flags& flags) override {
    if (!request_.requires_distinct &&
        (flags.is_given("--by") || flags.is_given("--memory") || flags.is_given("--temp-dir"))) {
      throw Error("--by, --memory and --temp-dir go with --require distinct");
    }
    if (flags.is_given("--rating-tolerance") && !request_.ratings.are_given()) {
      throw Error("--rating-tolerance goes with --rating-field");
    }
    // `--clean -` makes a filter; the findings then go only where -o says.
    request_.lists_findings =
        !request_.output_path.empty() ||
        (request_.clean_path != "-" && request_.rejects_path != "-" && html_path_ != "-");
  }

 private:
  Result execute(const ops::Context& context) override {
    io::Output* page = html_path_.empty() ? nullptr : &context.storage.open_text(html_path_);
    const ops::ValidateSummary summary = ops::validate(request_, context);
    if (page != nullptr) page->write(validation_page(request_.inputs(), summary));
    return {summary, validation_verdict(summary.validation),
            validation_details(summary.validation)};
  }

  std::string html_path_;
};

}  // namespace

std::unique_ptr<Command> make_validate_command() { return std::make_unique<ValidateCommand>(); }

}  // namespace bitdoku::cli
