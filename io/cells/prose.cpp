#include "cells/prose.hpp"

#include <algorithm>
#include <array>

namespace bitdoku::io {
namespace {

constexpr std::size_t kMostCells = std::size_t{kLargestSide} * kLargestSide;

// A gap parts two cells, Markdown's and LaTeX's marks included. A stop parts cells from a label.
enum class Byte : std::uint8_t { kWord, kGap, kStop };

constexpr auto kBytes = [] {
  std::array<Byte, 256> table{};
  for (const char byte : std::string_view(" \t\r\"',;|!/[](){}`&\\+$")) table[byte] = Byte::kGap;
  for (const char byte : std::string_view(":<>=")) table[byte] = Byte::kStop;
  // The bytes of no-break spaces and of the characters that draw boxes.
  for (int byte = 0x80; byte <= 0xc2; ++byte) table[byte] = Byte::kGap;
  table[0xe2] = Byte::kGap;
  for (int byte = 0xe3; byte <= 0xff; ++byte) table[byte] = Byte::kStop;
  return table;
}();

Byte kind_of(char byte) { return kBytes[static_cast<unsigned char>(byte)]; }

// The dot in "It is [1, 2]." is no blank.
bool is_full_stop(std::string_view line, std::size_t at) {
  return line[at] == '.' && at > 0 && (at + 1 == line.size() || line[at + 1] == ' ') &&
         std::string_view("])}`$").find(line[at - 1]) != line.npos;
}

// Cells that follow each other. It counts on beyond what a grid can hold.
struct Digits {
  std::array<std::uint8_t, kMostCells + 1> digits;
  std::size_t size = 0;

  void add(int digit) { digits[std::min(size++, kMostCells)] = static_cast<std::uint8_t>(digit); }
};

// What one line holds. Its words part it into runs of cells, of which the last that fits counts.
class LineOfText {
 public:
  LineOfText(const Alphabet& alphabet, Cells& grid)
      : alphabet_(alphabet), side_(alphabet.side()), grid_(grid) {}

  bool has_grid = false;  // a whole one, now in `grid`
  bool has_row = false;
  bool has_words = false;
  int label = -1;          // a number or a bullet before the row
  std::size_t cells = 0;   // after the last word
  std::size_t offset = 0;  // of those cells, or of the whole grid
  std::array<std::uint8_t, kLargestSide> row;

  void read(std::string_view line) {
    has_grid = has_row = has_words = false;
    cells = run_begin_ = 0;
    for (std::size_t at = 0; at < line.size();) {
      const std::size_t begin = at++;
      if (kind_of(line[begin]) == Byte::kGap) continue;
      if (kind_of(line[begin]) == Byte::kWord && !is_full_stop(line, begin)) {
        while (at < line.size() && kind_of(line[at]) == Byte::kWord) ++at;
        if (add(line.substr(begin, at - begin), begin)) continue;
      }
      has_words = true;
      end_run();
      run_begin_ = at;
    }
    cells = side_ > kSide && alphabet_.is_decimal() ? words_.size : symbols_.size;
    if (!has_grid) offset = run_begin_;
    end_run();
    if (!has_row && !has_grid && !has_words && cells < side_) read_empty_fields(line);
  }

 private:
  // False if the word is no cell, nor a group of them.
  bool add(std::string_view word, std::size_t begin) {
    if (word.size() == 1) {
      const int digit = alphabet_.digit_of(word[0]);
      if (digit == Alphabet::kNoDigit) return false;
      words_.add(digit);
      symbols_.add(digit);
      return true;
    }
    if (word == "hline") return true;
    const bool is_bold = word.size() > 4 && word.size() != side_ && word.starts_with("**") &&
                         word.ends_with("**") && word.size() != side_ * side_;
    if (is_bold) word = word.substr(2, word.size() - 4);
    // A full stop may end the sentence.
    const std::size_t length = word.size() - 1;
    if (word.back() == '.' && has_words && length == side_ * side_) word.remove_suffix(1);
    const bool is_packed = !alphabet_.is_decimal() && std::ranges::none_of(word, [&](char symbol) {
      return alphabet_.digit_of(symbol) == Alphabet::kNoDigit;
    });
    const int digit = word.size() > 4 ? Alphabet::kNoDigit : alphabet_.digit_of(word);
    if (!is_packed && digit == Alphabet::kNoDigit) return false;
    if (is_packed && word.size() == side_ * side_) {  // whatever number stands before it
      end_run();
      run_begin_ = begin;
    }
    words_.add(digit);
    are_words_cells_ &= digit != Alphabet::kNoDigit;
    if (!is_packed) symbols_.add(digit);
    for (std::size_t at = 0; is_packed && at < word.size(); ++at) {
      symbols_.add(alphabet_.digit_of(word[at]));
    }
    if (is_packed && word.size() == side_ * side_) end_run();
    return true;
  }

  void end_run() {
    if (symbols_.size >= side_ && !(are_words_cells_ && take(words_))) take(symbols_);
    words_.size = symbols_.size = 0;
    are_words_cells_ = true;
  }

  bool take(const Digits& run) {
    if (run.size == side_ * side_) {
      grid_.assign(run.digits.begin(), run.digits.begin() + run.size);
      offset = run_begin_;
      return has_grid = true;
    }
    if (run.size != side_ && run.size != side_ + 1) return false;
    label = run.size == side_ ? -1 : run.digits[0];
    std::copy_n(run.digits.begin() + (run.size - side_), side_, row.begin());
    return has_row = true;
  }

  // "|5| |3|" and "5,,3".
  void read_empty_fields(std::string_view line) {
    CellWords words;
    if (line.find_first_of("|,") == line.npos || !split_cells(line, side_, words)) return;
    label = -1;
    has_row = std::ranges::all_of(words, [&, at = row.begin()](std::string_view word) mutable {
      *at++ = static_cast<std::uint8_t>(alphabet_.digit_of(word));
      return alphabet_.digit_of(word) != Alphabet::kNoDigit;
    });
  }

  const Alphabet& alphabet_;
  std::size_t side_;
  Cells& grid_;
  Digits words_;    // a cell for each word
  Digits symbols_;  // a cell for each character
  bool are_words_cells_ = true;
  std::size_t run_begin_ = 0;
};

// Goes up the text a line at a time, and gathers the rows that stand together.
class Finder {
 public:
  Finder(std::string_view text, const Alphabet& alphabet, Cells& grid)
      : text_(text),
        alphabet_(alphabet),
        side_(alphabet.side()),
        grid_(grid),
        line_(alphabet, whole_) {}

  std::optional<GridInText> run() {
    grid_.resize(static_cast<std::size_t>(side_) * side_);
    for (std::size_t end = text_.size() + 1; end > 0 || rows_ > 0 || loose_cells_ > 0;) {
      const std::size_t begin = end <= 1 ? 0 : text_.rfind('\n', end - 2) + 1;
      const Step step = end == 0 ? Step::kEnd : take(text_.substr(begin, end - 1 - begin), begin);
      end = begin;
      if (step == Step::kGoOn) continue;
      if (has_whole_rows()) return GridInText{top_, true};
      if (take_wrapped_cells()) return GridInText{top_, false};
      // The rows below an empty line may be no part of a grid above it.
      if (rows_ > 0 && first_gap_ != 0) {
        end = first_gap_;
      } else if (step == Step::kGrid) {
        grid_.swap(whole_);
        return GridInText{begin + line_.offset, false};
      }
      rows_ = 0;
      loose_cells_ = first_gap_ = 0;
    }
    return std::nullopt;
  }

 private:
  enum class Step : std::uint8_t { kGoOn, kEnd, kGrid };

  Step take(std::string_view line, std::size_t begin) {
    constexpr std::size_t kWidestCell = 24;
    if (rows_ == side_ && line.size() > kWidestCell * side_) return Step::kEnd;  // no further row
    int symbols = 0;
    int marks = 0;
    int letters = 0;
    for (const char byte : line) {
      const int digit = alphabet_.digit_of(byte);
      symbols += digit > 0 || byte == '0' ? 1 : 0;
      marks += digit == 0 ? 1 : 0;
      letters += digit < 0 && is_letter(byte) ? 1 : 0;
    }
    // Most of a reply is ruled out here.
    if (letters > 0 && symbols + marks < side_ && loose_cells_ == 0 && !line.ends_with("hline") &&
        line.find("None") == line.npos) {
      return Step::kEnd;
    }
    line_.read(line);
    if (symbols == 0 && (letters == 0 || line.ends_with("hline")) && !is_blank_row(line)) {
      return take_gap(line, begin);
    }
    if (line_.has_grid) return Step::kGrid;
    if (line_.has_row) return take_row(begin);
    if (rows_ > 0 || line_.cells == 0) return Step::kEnd;
    if (loose_cells_ == 0) bottom_ = begin + line.size();
    loose_cells_ += line_.cells;
    top_ = begin + line_.offset;
    return line_.has_words ? Step::kEnd : Step::kGoOn;
  }

  // "- - - -" is one, but "----" and "|-|-|-|-|" are rulers.
  bool is_blank_row(std::string_view line) const {
    if (!line_.has_row || line_.label >= 0 || rows_ == side_) return false;
    return line.find('-') == line.npos || line.find("- -") != line.npos;
  }

  Step take_gap(std::string_view line, std::size_t begin) {
    if (line.find("```") != line.npos) return Step::kEnd;
    if (!trim(line).empty()) return Step::kGoOn;
    if (rows_ > 0 && first_gap_ == 0) first_gap_ = begin;
    return rows_ == side_ || loose_cells_ > 0 ? Step::kEnd : Step::kGoOn;
  }

  Step take_row(std::size_t begin) {
    const auto numbers_columns = [&](int first) {
      return std::all_of(line_.row.begin(), line_.row.begin() + side_,
                         [&](int digit) { return digit == first++; });
    };
    if (rows_ == side_ && (numbers_columns(0) || numbers_columns(1))) return Step::kEnd;
    // A cell too many is a label only if each row has one.
    const int row = side_ - 1 - rows_ % side_;
    const bool is_labelled = line_.label >= 0;
    if (rows_ == 0) are_labelled_ = is_labelled;
    if (is_labelled != are_labelled_ ||
        (is_labelled && line_.label != row && line_.label != row + 1 && line_.label != 0)) {
      return Step::kEnd;
    }
    if (rows_ < side_) {
      std::copy_n(line_.row.begin(), side_, grid_.begin() + row * side_);
      top_ = begin;
    }
    loose_cells_ = 0;
    return ++rows_ == 2 * side_ ? Step::kEnd : Step::kGoOn;
  }

  bool has_whole_rows() const { return rows_ > 0 && rows_ % side_ == 0; }

  // A list that was broken into lines anywhere, as NumPy and indented JSON do.
  bool take_wrapped_cells() {
    CellWords words;
    if (loose_cells_ != grid_.size() ||
        !split_cells(text_.substr(top_, bottom_ - top_), grid_.size(), words)) {
      return false;
    }
    return std::ranges::all_of(words, [&, at = grid_.begin()](std::string_view word) mutable {
      *at++ = static_cast<std::uint8_t>(alphabet_.digit_of(word));
      return alphabet_.digit_of(word) != Alphabet::kNoDigit;
    });
  }

  std::string_view text_;
  const Alphabet& alphabet_;
  int side_;
  Cells& grid_;
  Cells whole_;  // a grid on one line
  LineOfText line_;
  int rows_ = 0;
  bool are_labelled_ = false;
  std::size_t loose_cells_ = 0;  // on lines that are no rows
  std::size_t top_ = 0;
  std::size_t bottom_ = 0;
  std::size_t first_gap_ = 0;
};

}  // namespace

std::optional<GridInText> find_last_grid(std::string_view text, const Alphabet& alphabet,
                                         Cells& cells) {
  return Finder(text, alphabet, cells).run();
}

}  // namespace bitdoku::io
