#include "operations/score.hpp"
#include "common/command.hpp"
#include "core/error.hpp"
#include "reports/scores.hpp"

namespace bitdoku::cli {
namespace {

class ScoreCommand : public OperationCommand<ops::ScoreRequest> {
 public:
  void declare(Flags& flags) override {
    flags.text("--answer-field", "FIELD", "The model's answers: a grid, or a reply that has one",
               request_.read.solution_field);
    flags.text("--group-by", "NAME", "Give the rates for each value of a field or analyze column",
               request_.group_by);
    flags.text("--html", "PATH", "Write a page with plots of the rates", html_path_);
    options_.declare_all(flags);
  }

  std::string examples() const override {
    return "  bitdoku score results.jsonl --answer-field response -o scores.csv\n"
           "  bitdoku score run.csv --answer-field prediction --group-by rating --html rates.html";
  }

  // A guess could pick the true solutions, and give every model full marks.
  void resolve(const Flags& flags) override {
    if (flags.is_given("--solution-field")) {
      throw Error("score works out the solutions itself; name the answers with --answer-field");
    }
    if (request_.read.solution_field.empty()) {
      throw Error("name the field that holds the answers, as in --answer-field response");
    }
  }

 private:
  Result execute(const ops::Context& context) override {
    io::Output* page = html_path_.empty() ? nullptr : &context.storage.open_text(html_path_);
    const ops::ScoreSummary summary = score(context);
    if (page != nullptr) page->write(score_page(request_, summary));
    return {summary, score_verdict(summary.overall), score_details(request_, summary)};
  }

  // The readers know the answers' field by the name of another option.
  ops::ScoreSummary score(const ops::Context& context) const {
    try {
      return ops::score(request_, context);
    } catch (const Error& error) {
      constexpr std::string_view kOption = "--solution-field";
      std::string message = error.what();
      const std::size_t at = message.find(kOption);
      if (at == std::string::npos) throw;
      throw Error(message.replace(at, kOption.size(), "--answer-field"));
    }
  }

  std::string html_path_;
};

}  // namespace

std::unique_ptr<Command> make_score_command() { return std::make_unique<ScoreCommand>(); }

}  // namespace bitdoku::cli
