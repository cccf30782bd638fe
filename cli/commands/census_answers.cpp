#include "commands/census_answers.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace bitdoku::cli {
namespace {

// A count that can pass 2^53 is a string in JSON, because many readers would round a number.
using Json = nlohmann::ordered_json;

Json json_of(const engine::PuzzleCount& count) {
  return {{"puzzles", count.puzzles}, {"minimal", count.minimal}};
}

Json json_of(const engine::Estimate& estimate) {
  return {{"puzzles", estimate.value}, {"low", estimate.low}, {"high", estimate.high}};
}

std::string figures_of(const engine::PuzzleCount& count) {
  return fmt::format("{:>11}{:>11}", count.puzzles, count.minimal);
}

std::string figures_of(const engine::Estimate& estimate) {
  return fmt::format("{:>11.4g}{:>11.4g}{:>11.4g}", estimate.value, estimate.low, estimate.high);
}

// Each of the rest adds to the JSON, and returns the text. This one has a row for each number of
// givens, and the total.
template <class Figures>
std::string add_table(Json& json, const std::vector<Figures>& rows, const Figures& total) {
  std::string text;
  json.update(json_of(total));
  for (std::size_t givens = 0; givens < rows.size(); ++givens) {
    text += fmt::format("{:>6}{}\n", givens, figures_of(rows[givens]));
    json["by_givens"].emplace_back(Json{{"givens", givens}}).update(json_of(rows[givens]));
  }
  return fmt::format("{}{:>6}{}\n", text, "total", figures_of(total));
}

std::string add_grids(Json& json, engine::BigCount count, bool is_distinct) {
  json["distinct"] = is_distinct;
  json["count"] = fmt::format("{}", count);
  return fmt::format("{}\n", count);
}

std::string add_puzzles(Json& json, const std::vector<engine::PuzzleCount>& counts) {
  json["exact"] = true;
  return "givens    puzzles    minimal\n" + add_table(json, counts, total_of(counts));
}

std::string add_estimates(Json& json, const engine::PuzzleEstimates& estimates,
                          const ops::CensusRequest& request) {
  json.update({{"exact", false},
               {"samples", request.samples},
               {"seed", request.seed},
               {"confidence", 0.95}});
  return fmt::format(
      "Estimated from {} samples with seed {}; low to high is the 95% confidence interval.\n"
      "givens    puzzles        low       high\n{}",
      request.samples, request.seed, add_table(json, estimates.by_givens, estimates.total));
}

std::string add_colorings(Json& json, const engine::ChromaticPolynomial& polynomial,
                          std::optional<std::uint32_t> colors) {
  const std::string answer = colors ? polynomial.completions(*colors) : polynomial.to_string();
  if (colors) json.update({{"colors", *colors}, {"count", answer}});
  json["polynomial"] = polynomial.to_string();
  json["holds_from"] = polynomial.colors_given;
  json["coefficients"] = Json::array();
  for (const __int128_t coefficient : polynomial.coefficients) {
    json["coefficients"].push_back(fmt::format("{}", coefficient));
  }
  return answer + '\n';
}

}  // namespace

CensusAnswer answer_of(const ops::Census& census, const ops::CensusRequest& request,
                       std::optional<std::uint32_t> colors) {
  const Shape& shape = census.shape;
  Json json = {
      {"question", ops::CensusRequest::kQuestionNames[static_cast<std::size_t>(request.question)]},
      {"size", shape.side},
      {"box", nullptr}};
  if (shape.has_boxes()) json["box"] = fmt::format("{}x{}", shape.box_rows, shape.box_columns);

  std::string text;
  if (const auto* count = std::get_if<engine::BigCount>(&census.answer)) {
    text = add_grids(json, *count, request.is_distinct);
  } else if (const auto* counts = std::get_if<std::vector<engine::PuzzleCount>>(&census.answer)) {
    text = add_puzzles(json, *counts);
  } else if (const auto* estimates = std::get_if<engine::PuzzleEstimates>(&census.answer)) {
    text = add_estimates(json, *estimates, request);
  } else {
    text = add_colorings(json, std::get<engine::ChromaticPolynomial>(census.answer), colors);
  }
  return {text, json.dump(2) + '\n'};
}

}  // namespace bitdoku::cli
