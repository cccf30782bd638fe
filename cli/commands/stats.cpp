#include <array>
#include <optional>

#include "common/command.hpp"
#include "operations/stats.hpp"
#include "reports/dataset_card.hpp"

namespace bitdoku::cli {
namespace {

enum class CardFormat : std::uint8_t { kText, kMarkdown, kJson, kHtml };
constexpr std::array<std::string_view, 4> kCardFormatNames = {"text", "markdown", "json", "html"};

CardFormat card_format_for(const std::string& extension) {
  if (extension == ".md") return CardFormat::kMarkdown;
  if (extension == ".json") return CardFormat::kJson;
  return extension == ".html" || extension == ".htm" ? CardFormat::kHtml : CardFormat::kText;
}

class StatsCommand : public OperationCommand<ops::StatsRequest> {
 public:
  void declare(Flags& flags) override {
    flags.value("--count-by", "A,B", "Also count the values of these fields or analyze columns",
                [this](const std::string& text) { request_.count_by = ops::split_list(text); });
    options_.declare_input(flags);
    options_.declare_output(flags);
    flags.choice("--to", "FORMAT", "Default: by the extension of -o, else text", kCardFormatNames,
                 [this](std::size_t index) { format_ = static_cast<CardFormat>(index); });
    options_.declare_solver(flags);
    options_.declare_timeout(flags);
    options_.declare_run(flags);
  }

  std::string examples() const override {
    return "  bitdoku stats train.csv.gz\n"
           "  bitdoku stats part-*.jsonl --count-by source,minimal -o card.html";
  }

 private:
  Result execute(const ops::Context& context) override {
    io::Output& output = context.storage.open_text(request_.output_path);
    const ops::DatasetCard card = ops::stats(request_, context);
    output.write(render(card));
    return {card};
  }

  std::string render(const ops::DatasetCard& card) const {
    switch (format_.value_or(card_format_for(io::format_extension(request_.output_path)))) {
      case CardFormat::kMarkdown: return card_as_markdown(card);
      case CardFormat::kJson: return ops::to_json(card);
      case CardFormat::kHtml: return card_as_page(card, request_.inputs());
      case CardFormat::kText: break;
    }
    return card_as_text(card);
  }

  std::optional<CardFormat> format_;
};

}  // namespace

std::unique_ptr<Command> make_stats_command() { return std::make_unique<StatsCommand>(); }

}  // namespace bitdoku::cli
