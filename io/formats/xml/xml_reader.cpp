
#include <algorithm>
#include <optional>

#include "bytes/text_encoding.hpp"
#include "cells/damage.hpp"
#include "cells/lines.hpp"
#include "core/error.hpp"
#include "formats/xml/game_stream.hpp"
#include "formats/xml/xml_format.hpp"
#include "records/record_builder.hpp"
#include "schema/field_names.hpp"
#include "schema/stated_rules.hpp"

namespace bitdoku::io {
namespace {

// A game in progress is saved as "version: N", then `value|notes|editable|` for each cell, with two
// kinds of notes from version 4 and a colour from version 5. The puzzle is the cells that are not
// editable.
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
  if (words.size() % kCells != 0 || stride < 3 || stride > 5) return std::nullopt;
  std::string givens;
  for (std::size_t at = 0; at < words.size(); at += stride) {
    const std::string_view editable = words[at + stride - 1];
    if (words[at].size() != 1 || (editable != "0" && editable != "1")) return std::nullopt;
    givens += editable == "0" ? words[at][0] : '0';
  }
  return givens;
}

bool is_solution(const std::string& attribute, const ReadOptions& options) {
  return options.solution_field.empty() ? role_of(attribute) == FieldRole::kSolution
                                        : attribute == options.solution_field;
}

// A copy of some games keeps all that stands before the first, its folder included.
Framing framing_after(std::string_view before, const std::vector<std::string>& open) {
  const std::string line_end = first_line_end(before);
  Framing framing{std::string(before), line_end, line_end};
  framing.separator += before.substr(before.find_last_not_of(" \t") + 1);
  for (auto element = open.rbegin(); element != open.rend(); ++element) {
    framing.suffix += "</" + *element + '>' + line_end;
  }
  return framing;
}

struct XmlLayout : Layout {
  const char* encoding = nullptr;  // where the declaration is not to be believed
};

// UTF-16 has been decoded already, and editors save Windows-1252 under a declaration of UTF-8.
const char* true_encoding(const Head& head) {
  constexpr std::size_t kChecked = 16 << 10;
  head.need_more_unless(!head.can_look_ahead || head.text.size() >= kChecked);
  head.need_more_unless(head.text.find('>') != head.text.npos || head.text.size() >= kChecked);
  const std::string declaration =
      listed_name(head.text.substr(0, std::min<std::size_t>(head.text.find('>'), 64)));
  if (declaration.find("utf16") != declaration.npos) return "UTF-8";
  const bool is_other = declaration.find("encoding") != declaration.npos &&
                        declaration.find("utf8") == declaration.npos;
  if (is_other || !head.can_look_ahead) return nullptr;
  const std::string_view start = head.text.substr(0, kChecked);
  return is_utf8(start.substr(0, start.rfind('>'))) ? nullptr : "windows-1252";
}

class XmlReader : public ReaderOf<XmlLayout> {
 public:
  using ReaderOf::ReaderOf;

  // expat must see the text in order, so the records are made here.
  std::size_t cut(Records& batch, bool at_end) override {
    std::string_view text = batch.text.view();
    // A last CR waits for its LF: after the root, expat would count a line for each.
    if (!at_end && text.ends_with('\r')) text.remove_suffix(1);
    games_.clear();
    stream_.feed(text.substr(stream_.fed() - batch.text_offset), at_end, games_);
    const std::size_t length = std::max(stream_.settled(), batch.text_offset) - batch.text_offset;

    RecordBuilder builder(batch, layout_.spelling, options_);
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
  void add(const Game& game, Position position, RecordBuilder& builder) const {
    const auto data =
        std::find_if(game.attributes.begin(), game.attributes.end(),
                     [&](const auto& pair) { return pair.first == layout_.puzzle_field; });
    if (data == game.attributes.end()) {
      builder.add_malformed(position, "the game has no attribute " + quote(layout_.puzzle_field));
    } else if (const auto givens = givens_of_saved_game(data->second)) {
      builder.add(position, *givens);
    } else {
      builder.add(position, data->second);
    }
    StatedRules stated;
    for (const auto& [attribute, value] : game.attributes) {
      if (attribute == layout_.puzzle_field) continue;
      if (StatedRules::watches(attribute)) stated.note(attribute, value);
      if (is_solution(attribute, options_)) builder.set_stored(value);
      if (options_.keeps_fields)
        builder.add_field({builder.keep(attribute), builder.keep(value), false});
    }
    builder.apply(stated);
  }

  GameStream stream_{name, layout_.encoding};
  std::vector<Game> games_;
};

}  // namespace

LayoutPtr sniff_xml(const Head& head, const ReadOptions& options) {
  if (options.format == "auto" && !head.opening().starts_with('<')) return nullptr;
  auto layout = std::make_shared<XmlLayout>();
  layout->encoding = true_encoding(head);
  GameStream stream(head.name, layout->encoding);
  std::vector<Game> games;
  stream.feed(head.text, head.at_end, games);
  if (stream.is_foreign()) throw NoPuzzles(stream.fault());
  if (games.empty() && !stream.fault().empty()) throw Error(stream.fault());
  head.need_more_unless(!games.empty());

  layout->format = "opensudoku";
  layout->spelling = detect_spelling({}, options);
  layout->puzzle_field = options.puzzle_field.empty() ? "data" : options.puzzle_field;
  layout->framing = {"<opensudoku>\n", "\n", "\n</opensudoku>\n"};
  if (games.empty()) return layout;
  // Open Sudoku 2 has names of its own.
  for (const char* newer : {"original_values", "cells_data"}) {
    if (!options.puzzle_field.empty()) break;
    if (std::ranges::count(games[0].attributes, newer, &Game::Attribute::first) > 0)
      layout->puzzle_field = newer;
  }
  layout->framing = framing_after(head.text.substr(0, games[0].begin), stream.first_ancestors());
  for (const auto& [attribute, value] : games[0].attributes) {
    if (attribute == layout->puzzle_field) continue;
    layout->field_names.push_back(attribute);
    if (is_solution(attribute, options)) layout->solution_field = attribute;
  }
  layout->has_stored_solutions = !layout->solution_field.empty();
  return layout;
}

std::shared_ptr<Reader> make_xml_reader(LayoutPtr layout, const ReadOptions& options) {
  return std::make_shared<XmlReader>(std::move(layout), options);
}

}  // namespace bitdoku::io
