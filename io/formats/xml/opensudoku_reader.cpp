#include "formats/xml/opensudoku_reader.hpp"

#include <algorithm>
#include <optional>

#include "cells/damage.hpp"
#include "cells/lines.hpp"
#include "core/error.hpp"
#include "formats/xml/game_stream.hpp"
#include "records/record_builder.hpp"

namespace bitdoku::io {
namespace {

// A game in progress is saved as "version: N", then `value|notes|editable|` for each cell, with two
// kinds of notes from version 4. The puzzle is the cells that are not editable.
std::optional<std::string> givens_of_saved_game(std::string_view data) {
  if (data.starts_with("version")) {
    data.remove_prefix(std::min(data.size(), data.find_first_of(" \n", sizeof "version: ")));
  }
  std::vector<std::string_view> words;
  for (data = trim(data); !data.empty();) {
    words.push_back(data.substr(0, data.find('|')));
    data.remove_prefix(std::min(data.size(), words.back().size() + 1));
    if (words.back().empty()) words.pop_back();  // version 2 may double a bar
  }
  const std::size_t stride = words.size() / kCells;
  if (words.size() % kCells != 0 || stride < 3 || stride > 4) return std::nullopt;
  std::string givens;
  for (std::size_t at = 0; at < words.size(); at += stride) {
    const std::string_view editable = words[at + stride - 1];
    if (words[at].size() != 1 || (editable != "0" && editable != "1")) return std::nullopt;
    givens += editable == "0" ? words[at][0] : '0';
  }
  return givens;
}

class OpenSudokuReader : public Reader {
 public:
  OpenSudokuReader(const std::string& input_name, ReadOptions options)
      : options_(std::move(options)),
        spelling_(detect_spelling({}, options_)),
        puzzle_name_(options_.puzzle_field.empty() ? "data" : options_.puzzle_field),
        stream_(input_name) {
    format = "opensudoku";
    framing = {"<opensudoku>\n", "\n", "\n</opensudoku>\n"};
  }

  // A copy of some games keeps all that stands before the first, its folder included.
  void take_pattern(const Game& first, std::string_view head,
                    const std::vector<std::string>& open) {
    const std::string_view before = head.substr(0, first.begin);
    const std::string line_end = first_line_end(before);
    framing = {std::string(before), line_end, line_end};
    framing.separator += before.substr(before.find_last_not_of(" \t") + 1);
    for (auto element = open.rbegin(); element != open.rend(); ++element) {
      framing.suffix += "</" + *element + '>' + line_end;
    }
    for (const auto& [attribute, value] : first.attributes) {
      if (attribute == puzzle_name_) continue;
      field_names.push_back(attribute);
      has_stored_solutions |= is_solution(attribute);
    }
  }

  // expat must see the text in order, so the records are made here.
  std::size_t cut(Records& batch, bool at_end) override {
    const std::string_view text = batch.text.view();
    games_.clear();
    stream_.feed(text.substr(stream_.fed() - batch.text_offset), at_end, games_);
    std::size_t length = std::max(stream_.settled(), batch.text_offset) - batch.text_offset;
    if (!at_end && text.substr(0, length).ends_with('\r')) --length;

    RecordBuilder builder(batch, spelling_, options_);
    Position position{};
    for (const Game& game : games_) {
      const auto begin = static_cast<std::uint32_t>(game.begin - batch.text_offset);
      position = {
          position.line + count_line_breaks(text.substr(position.begin, begin - position.begin)),
          begin, static_cast<std::uint32_t>(game.end - batch.text_offset)};
      add(game, position, builder);
    }
    batch.line_breaks = count_line_breaks(text.substr(0, length));
    return length;
  }

  std::string_view fault() const override { return stream_.fault(); }

  void parse(Records& /*batch*/) const override {}

 private:
  bool is_solution(const std::string& attribute) const {
    return options_.solution_field.empty() ? role_of(attribute) == FieldRole::kSolution
                                           : attribute == options_.solution_field;
  }

  void add(const Game& game, Position position, RecordBuilder& builder) const {
    const auto data = std::find_if(game.attributes.begin(), game.attributes.end(),
                                   [&](const auto& pair) { return pair.first == puzzle_name_; });
    if (data == game.attributes.end()) {
      builder.add_malformed(position, "the game has no attribute " + quote(puzzle_name_));
    } else if (const auto givens = givens_of_saved_game(data->second)) {
      builder.add(position, *givens);
    } else {
      builder.add(position, data->second);
    }
    for (const auto& [attribute, value] : game.attributes) {
      if (attribute == puzzle_name_) continue;
      if (is_solution(attribute)) builder.set_stored(value);
      if (options_.keeps_fields)
        builder.add_field({builder.keep(attribute), builder.keep(value), false});
    }
  }

  ReadOptions options_;
  Spelling spelling_;
  std::string puzzle_name_;
  GameStream stream_;
  std::vector<Game> games_;
};

}  // namespace

std::shared_ptr<Reader> detect_opensudoku(const std::string& name, const Head& head,
                                          const ReadOptions& options) {
  GameStream stream(name);
  std::vector<Game> games;
  stream.feed(head.text, head.at_end, games);
  if (games.empty() && !stream.fault().empty()) throw Error(stream.fault());
  if (games.empty() && !head.at_end) return nullptr;
  auto reader = std::make_shared<OpenSudokuReader>(name, options);
  if (!games.empty()) reader->take_pattern(games[0], head.text, stream.first_ancestors());
  return reader;
}

}  // namespace bitdoku::io
