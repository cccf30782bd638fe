#include "schema/stated_rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cells/damage.hpp"
#include "cells/lines.hpp"
#include "core/error.hpp"
#include "rules/catalog.hpp"
#include "rules/clue_json.hpp"
#include "schema/field_names.hpp"

namespace bitdoku::io {
namespace {

// In lower case, without spaces and punctuation.
constexpr std::string_view kVariantNames = " variant variants sudokuvariant puzzlevariant ";
constexpr std::string_view kTagNames = " type kind puzzletype sudokutype gametype ruletype ";
constexpr std::string_view kProseNames = " rules rule ruleset rulestext constraints ";
constexpr std::string_view kDrawingNames = " visualelements overlays underlays ";
constexpr std::string_view kBoxRowNames =
    " boxrows boxheight boxh blockrows blockheight subgridrows subgridheight ";
constexpr std::string_view kBoxColumnNames =
    " boxcols boxcolumns boxwidth boxw blockcols blockcolumns blockwidth subgridcols subgridwidth ";

constexpr std::string_view kDiagonalWords = " diagonal diagonals xsudoku sudokux ";
constexpr std::string_view kVariantWords =
    " killer cage cages thermo thermos thermometer thermometers arrow arrows sandwich jigsaw "
    "irregular squiggly nonomino windoku hyper hypersudoku knight knights antiknight antiking "
    "kropki consecutive nonconsecutive renban whisper whispers palindrome palindromes disjoint "
    "samurai futoshiki kenken calcudoku kakuro suguru evenodd oddeven greaterthan inequality ";
constexpr std::string_view kPlainVariants =
    " classic standard normal regular ordinary plain vanilla basic traditional default original "
    "base none null false mini easy medium hard expert train test augmented shuffled ";

// All that the usual rules take to say, beside words of up to three letters.
constexpr std::string_view kClassicWords =
    " normal standard ordinary classic usual regular sudoku rules apply applies place fill enter "
    "write digit digits number numbers from each every once exactly only rows column columns boxes "
    "block blocks grid subgrid subgrids region regions square squares cell cells empty blank that "
    "with must contain contains appear appears repeat repeats repeated without such into through "
    "complete solve puzzle unique solution given givens nine should the and bold outlined ";
constexpr int kMostOtherWords = 5;

bool is_yes(std::string_view value) { return is_among(value, " true yes 1 ") || value == "1.0"; }

void for_each_word(std::string_view text, auto visit) {
  for (const char* at = text.begin(); at != text.end();) {
    const char* begin = std::find_if(at, text.end(), is_letter);
    at = std::find_if_not(begin, text.end(), is_letter);
    if (at - begin > 3) visit(std::string_view(begin, at));
  }
}

// "diagonal" of "is_diagonal".
std::string flag_in(std::string_view name) {
  const std::string listed = listed_name(name);
  for (const std::string_view start : {" is", " has", " use"}) {
    if (!listed.starts_with(start)) continue;
    const std::string flag = listed.substr(start.size());
    if (is_among(flag, kDiagonalWords) || is_among(flag, kVariantWords)) return flag;
  }
  return "";
}

// Null unless the constraint is only on or off.
const engine::Constraint* flag_named(std::string_view name) {
  const engine::Constraint* constraint = engine::constraint_named(name);
  return constraint != nullptr && engine::is_flag(*constraint) ? constraint : nullptr;
}

// The word with the X of "Sudoku X" or "X-Sudoku", if the text has one. In "Sudoku x 100" it has
// not.
std::string_view with_its_x(std::string_view word, std::string_view text) {
  const auto at = [&](std::ptrdiff_t index) {
    return index >= 0 && index < std::ssize(text) ? text[index] : ' ';
  };
  const auto is_x = [&](std::ptrdiff_t joint, int step) {
    const char letter = at(joint + step);
    const bool is_joined = at(joint) == '-' || at(joint) == '_';
    return (is_joined ? to_lower(letter) == 'x' : at(joint) == ' ' && letter == 'X') &&
           !is_alphanumeric(at(joint + 2 * step));
  };
  const std::ptrdiff_t begin = word.data() - text.data();
  if (is_x(begin + std::ssize(word), 1)) return text.substr(begin, word.size() + 2);
  return is_x(begin - 1, -1) ? text.substr(begin - 2, word.size() + 2) : word;
}

int box_length(std::string_view value) {
  if (value.ends_with(".0")) value.remove_suffix(2);
  const std::uint64_t length = whole_number(value).value_or(0);
  return length >= 2 && length <= kLargestSide / 2 ? static_cast<int>(length) : 0;
}

}  // namespace

bool StatedRules::watches(std::string_view name) {
  for (const std::string_view names :
       {kVariantNames, kTagNames, kProseNames, kDrawingNames, kBoxRowNames, kBoxColumnNames}) {
    if (is_among(name, names)) return true;
  }
  return is_rule(topic_of(name)) || !flag_in(name).empty();
}

void StatedRules::note(std::string_view name, std::string_view value) {
  value = trim(value);
  if (value.empty() || !says_something(value) || is_among(value, " false no none nan na 00 "))
    return;
  if (is_among(name, kVariantNames) || is_among(name, kTagNames)) {
    for (std::size_t at = 0; at < value.size() && !value.starts_with('{');) {
      const std::string_view tag = value.substr(at, value.find_first_of(",+&;", at) - at);
      note_tag(name, tag, is_among(name, kVariantNames));
      at += tag.size() + 1;
    }
  } else if (is_among(name, kDrawingNames)) {
    mentions_.push_back({Mention::kNothing, quote(name) + " draws rules that are not applied"});
  } else if (is_among(name, kBoxRowNames)) {
    box_rows_ = box_length(value);
  } else if (is_among(name, kBoxColumnNames)) {
    box_columns_ = box_length(value);
  } else if (const std::string flag = flag_in(name); !flag.empty()) {
    if (is_yes(value)) note_tag(name, trim(flag), true);
  } else if (is_among(name, kProseNames) && !value.starts_with('{')) {
    const std::size_t before = mentions_.size();
    note_prose(quote(name), value);
    int others = 0;
    for_each_word(value, [&](auto word) { others += is_among(word, kClassicWords) ? 0 : 1; });
    if (mentions_.size() > before || others <= kMostOtherWords) return;
    mentions_.push_back(
        {Mention::kAnything, quote(name) + " says more than the usual rules, and is not applied"});
  } else {
    note_rule_field(name, value);
  }
}

void StatedRules::note_tag(std::string_view name, std::string_view tag, bool is_strict) {
  std::string bare = listed_name(tag);
  if (const std::size_t at = bare.find("sudoku"); at != bare.npos) {
    bare.erase(at, sizeof "sudoku" - 1);
    is_strict |= bare == " x ";
  }
  if (is_among(bare, kDiagonalWords) || (is_strict && bare == " x ")) {
    main_diagonal_ = anti_diagonal_ = true;
  } else if (is_among(bare, " latin latinsquare ")) {
    is_latin_ = true;
  } else if (const engine::Constraint* flag = flag_named(bare)) {
    flags_.push_back(flag);
  } else {
    bool is_variant = is_among(bare, kVariantWords);
    for_each_word(tag, [&](std::string_view word) {
      is_variant |=
          is_among(word, kVariantWords) ||
          (is_strict && !is_among(word, kPlainVariants) && !is_among(word, kClassicWords));
    });
    if (!is_variant) return;
    mentions_.push_back(
        {Mention::kClues,
         fmt::format("{} names the variant {}, whose rules the record does not state", quote(name),
                     quote(trim(tag))),
         engine::constraint_named(trim(bare))});
  }
}

// A table's cell under a name that JSON's rules have.
void StatedRules::note_rule_field(std::string_view name, std::string_view value) {
  const Topic topic = topic_of(name);
  if (const std::size_t cross = value.find_first_of("xX,"); topic == Topic::kBox) {
    const CellWords lengths = words_of(value.substr(0, cross));
    if (cross == value.npos || lengths.size() != 1) return;
    box_rows_ = box_length(lengths[0]);
    box_columns_ = box_length(trim(value.substr(cross + 1, value.find(']') - cross - 1)));
  } else if (topic == Topic::kClueFlag && is_yes(value) && flag_named(name) != nullptr) {
    flags_.push_back(flag_named(name));
  } else if (topic >= Topic::kClues) {
    if (!states_rule(topic,
                     is_container(value) ? std::string(value) : fmt::format("\"{}\"", value))) {
      return;
    }
    mentions_.push_back(
        {Mention::kNothing,
         quote(name) + " holds rules, which can be read only if they are written as JSON"});
  } else if (is_yes(value)) {
    is_latin_ |= topic == Topic::kLatin;
    main_diagonal_ |= topic == Topic::kDiagonals || topic == Topic::kMainDiagonal;
    anti_diagonal_ |= topic == Topic::kDiagonals || topic == Topic::kAntiDiagonal;
  }
}

void StatedRules::note_prose(std::string_view place, std::string_view text) {
  const auto mention = [&](std::string_view words, bool is_diagonal) {
    if (mentions_.size() > kSide) return;
    mentions_.push_back(
        {is_diagonal ? Mention::kAnything : Mention::kClues,
         fmt::format("{} speaks of {}, and rules in prose are not applied{}", place, quote(words),
                     is_diagonal ? ": pass --diagonals if both count" : "")});
  };
  for_each_word(text, [&](std::string_view word) {
    const std::string listed = listed_name(word);
    // Givens can be symmetric about one.
    if (has_listed(kDiagonalWords, listed) && text.find("ymmetr") == text.npos) {
      mention(word, true);
    } else if (has_listed(kVariantWords, listed)) {
      mention(word, false);
    } else if (is_same_name(word, "sudoku")) {
      if (const std::string_view name = with_its_x(word, text); name != word) mention(name, true);
    }
  });
}

bool StatedRules::is_empty() const {
  return !main_diagonal_ && !anti_diagonal_ && !is_latin_ && box_rows_ + box_columns_ == 0 &&
         flags_.empty() && mentions_.empty() && written_.empty();
}

std::string StatedRules::apply_to(Rules& rules) const {
  const int side = rules.shape.side;
  rules.main_diagonal |= main_diagonal_;
  rules.anti_diagonal |= anti_diagonal_;
  // A length beyond the grid's is one in pixels.
  if (const int longer = std::max(box_rows_, box_columns_);
      longer != 0 && longer < side && rules.shape.has_boxes()) {
    const int rows = box_rows_ != 0 ? box_rows_ : side / box_columns_;
    const int columns = box_columns_ != 0 ? box_columns_ : side / box_rows_;
    if (rows * columns != side) {
      return fmt::format("its boxes of {0}x{1} do not fit a {2}x{2} grid", rows, columns, side);
    }
    rules.shape = Shape::boxed(rows, columns);
  }
  if (is_latin_) rules.shape = Shape::latin(side);
  try {
    for (const auto& add : written_) add(rules);
    for (const engine::Constraint* flag : flags_) {
      engine::ClueReader reader(*flag, rules, 1);
      flag->read({.type = engine::Json::Type::kLiteral, .text = "true"}, reader);
    }
  } catch (const Error& fault) {
    return fault.what();
  }
  for (const Mention& mention : mentions_) {
    const auto is_meant = [&](const Clue& clue) {
      return mention.constraint == nullptr || clue.constraint == mention.constraint;
    };
    const bool is_borne_out = mention.of == Mention::kClues
                                  ? std::ranges::any_of(rules.clues, is_meant)
                              : mention.of == Mention::kNothing ? false
                                                                : rules.has_extras();
    if (!is_borne_out) return mention.cause;
  }
  return "";
}

}  // namespace bitdoku::io
