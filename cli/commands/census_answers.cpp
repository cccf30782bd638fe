// A count that can pass 2^53 is a string in JSON, because many readers would round a number.
#include "commands/census_answers.hpp"

#include <fmt/core.h>

#include <utility>

#include "shim.hpp"
#include "writers/json_writer.hpp"

namespace bitdoku::cli {
namespace {

void begin_answer(JsonWriter& json, std::string_view question, const Shape& shape) {
  json.begin_object().member("question", question).member("size", shape.side).key("box");
  if (shape.has_boxes()) {
    json.value(fmt::format("{}x{}", shape.box_rows, shape.box_columns));
  } else {
    json.literal("null");
  }
}

CensusAnswer end_answer(std::string text, JsonWriter& json) {
  return {std::move(text), std::string(json.end().text())};
}

void add_figures(JsonWriter& json, const PuzzleCount& count) {
  json.member("puzzles", count.puzzles).member("minimal", count.minimal);
}

void add_figures(JsonWriter& json, const Estimate& estimate) {
  json.member("puzzles", estimate.value).member("low", estimate.low).member("high", estimate.high);
}

std::string figures_of(const PuzzleCount& count) {
  return fmt::format("{:>11}{:>11}", count.puzzles, count.minimal);
}

std::string figures_of(const Estimate& estimate) {
  return fmt::format("{:>11.4g}{:>11.4g}{:>11.4g}", estimate.value, estimate.low, estimate.high);
}

// A row for each number of givens, and the total.
template <class Figures>
CensusAnswer end_with_table(std::string text, JsonWriter& json, const std::vector<Figures>& rows,
                            const Figures& total) {
  add_figures(json, total);
  json.key("by_givens").begin_array();
  for (std::size_t givens = 0; givens < rows.size(); ++givens) {
    text += fmt::format("{:>6}{}\n", givens, figures_of(rows[givens]));
    add_figures(json.begin_object().member("givens", givens), rows[givens]);
    json.end();
  }
  return end_answer(fmt::format("{}{:>6}{}\n", text, "total", figures_of(total)), json.end());
}

}  // namespace

CensusAnswer grids_answer(const Shape& shape, bool is_distinct, BigCount count) {
  const std::string digits = fmt::format("{}", count);
  JsonWriter json;
  begin_answer(json, "grids", shape);
  return end_answer(digits + '\n', json.member("distinct", is_distinct).member("count", digits));
}

CensusAnswer puzzles_answer(const Shape& shape, const std::vector<PuzzleCount>& counts) {
  JsonWriter json;
  begin_answer(json, "puzzles", shape);
  json.member("exact", true);
  return end_with_table("givens    puzzles    minimal\n", json, counts, total_of(counts));
}

CensusAnswer puzzles_answer(const Shape& shape, const PuzzleEstimates& estimates,
                            std::uint64_t samples, std::uint64_t seed) {
  JsonWriter json;
  begin_answer(json, "puzzles", shape);
  json.member("exact", false)
      .member("samples", samples)
      .member("seed", seed)
      .member("confidence", 0.95);
  const std::string heading = fmt::format(
      "Estimated from {} samples with seed {}; low to high is the 95% confidence interval.\n"
      "givens    puzzles        low       high\n",
      samples, seed);
  return end_with_table(heading, json, estimates.by_givens, estimates.total);
}

CensusAnswer colorings_answer(const Shape& shape, const ChromaticPolynomial& polynomial,
                              std::optional<std::uint32_t> colors) {
  JsonWriter json;
  begin_answer(json, "colorings", shape);
  const std::string answer = colors ? polynomial.completions(*colors) : polynomial.to_string();
  if (colors) json.member("colors", *colors).member("count", answer);
  json.member("polynomial", polynomial.to_string()).member("holds_from", polynomial.colors_given);
  json.key("coefficients").begin_array();
  for (const __int128_t coefficient : polynomial.coefficients)
    json.value(fmt::format("{}", coefficient));
  return end_answer(answer + '\n', json.end());
}

}  // namespace bitdoku::cli
