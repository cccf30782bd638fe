#include "formats/json/document.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <new>

#include "bytes/text_encoding.hpp"
#include "cells/lines.hpp"
#include "formats/json/grid_value.hpp"
#include "formats/json/scanner.hpp"
#include "formats/json/values.hpp"

namespace bitdoku::io::json {
namespace {

static_assert(Bytes::kPadding >= simdjson::SIMDJSON_PADDING);

constexpr std::size_t kFirstCapacity = 1024;
constexpr std::size_t kSafeDigits = 19;  // fit in 64 bits

// Python writes half a surrogate pair as it is, which no UTF-8 can hold.
void append_strict_string(std::string_view string, std::string& out) {
  constexpr std::size_t kEscape = 6;
  const auto starts_half = [](std::string_view text, std::string_view third_digits) {
    return text.size() >= kEscape && text.starts_with("\\u") && to_lower(text[2]) == 'd' &&
           third_digits.find(to_lower(text[3])) != std::string_view::npos;
  };
  while (!string.empty()) {
    const bool is_pair = starts_half(string, "89ab") && starts_half(string.substr(kEscape), "cdef");
    const bool is_lone = !is_pair && starts_half(string, "89abcdef");
    const std::string_view piece = string.substr(0, is_pair             ? 2 * kEscape
                                                    : is_lone           ? kEscape
                                                    : string[0] == '\\' ? 2
                                                                        : 1);
    out += is_lone ? "\\ufffd" : piece;
    string.remove_prefix(piece.size());
  }
}

void append_strict_word(std::string_view word, std::string& out) {
  if (word.starts_with('"')) return append_strict_string(word, out);
  if (word == "NaN") {
    out += "null";
    return;
  }
  const std::string_view digits = word.substr(word.starts_with('-') ? 1 : 0);
  const bool is_odd_integer = std::all_of(digits.begin(), digits.end(), is_digit) &&
                              (word.size() > kSafeDigits || (word.size() > 1 && word[0] == '0'));
  const bool needs_quotes = is_odd_integer || word == "Infinity" || word == "-Infinity";
  if (needs_quotes) out += '"';
  out += word;
  if (needs_quotes) out += '"';
}

void rewrite_strictly(std::string_view text, std::string& out) {
  out.clear();
  while (!text.empty()) {
    const std::size_t size = is_container(text) ? 0 : scan_value(text).size;
    const std::string_view token = text.substr(0, std::max<std::size_t>(size, 1));
    append_strict_word(token, out);
    text.remove_prefix(token.size());
  }
}

// Apart from the document that a thread parses records in, which stays valid meanwhile.
Document& spare_document() {
  thread_local Document document;
  return document;
}

}  // namespace

std::optional<int> integer_of(Element element) {
  constexpr double kLargest = 1e9;
  if (const auto string = as<std::string_view>(element)) {
    const std::string_view digits = trim_space(*string);
    int number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
    return number;
  }
  const auto number = as<double>(element);
  if (!number || std::abs(*number) > kLargest || std::floor(*number) != *number) return {};
  return static_cast<int>(*number);
}

Document::Document() {
  // simdjson counts the document itself as a level.
  if (parser_.allocate(kFirstCapacity, kDeepestNesting + 1) != simdjson::SUCCESS)
    throw std::bad_alloc();
}

bool Document::parse_padded(std::string_view text) {
  if (parse_strictly(text)) return true;
  rewrite_strictly(as_utf8(text, recoded_), rewritten_);
  return rewritten_ != text && parse_strictly(pad(rewritten_));
}

bool Document::parse_strictly(std::string_view padded) {
  text_ = padded;
  error_ = parser_.parse(padded.data(), padded.size(), false).get(root_);
  if (error_ == simdjson::MEMALLOC) throw std::bad_alloc();
  return error_ == simdjson::SUCCESS;
}

std::string_view Document::pad(std::string_view text) {
  input_.clear();
  input_.append(text);
  std::fill_n(input_.room(0), simdjson::SIMDJSON_PADDING, ' ');
  return input_.view();
}

std::string Document::cause() const {
  const auto fault = [&]() -> std::string {
    if (!is_container(text_) && !text_.starts_with('"'))
      return "it starts with no bracket or quote";
    const Extent extent = scan_value(text_);
    if (extent.is_whole() && extent.size < text_.size()) return "text follows the value";
    if (extent.ending == Ending::kWrongBracket) return "its brackets do not match";
    switch (error_) {
      case simdjson::UNCLOSED_STRING: return "a quote is missing";
      case simdjson::UNESCAPED_CHARS: return "a string holds a control character";
      case simdjson::STRING_ERROR: return "a string holds a wrong escape";
      case simdjson::NUMBER_ERROR: return "a number is misspelt or out of range";
      case simdjson::T_ATOM_ERROR:
      case simdjson::F_ATOM_ERROR:
      case simdjson::N_ATOM_ERROR: return "a word is not true, false or null";
      default: break;
    }
    return extent.is_whole() ? "a comma, colon, quote or value is missing or out of place"
                             : "a bracket is not closed";
  };
  if (error_ == simdjson::DEPTH_ERROR) {
    return "nested more than " + std::to_string(kDeepestNesting) + " levels deep";
  }
  return "not valid JSON: " + fault();
}

bool is_valid(std::string_view value) { return spare_document().parse(value); }

std::string unquote(std::string_view string) {
  const std::string_view inside = string.substr(1, string.size() - 2);
  const auto is_plain = [](char byte) { return byte != '\\' && (byte & 0x80) == 0; };
  if (std::all_of(inside.begin(), inside.end(), is_plain)) return std::string(inside);
  Document& document = spare_document();
  return std::string(document.parse(string) ? as<std::string_view>(document.root()).value_or(inside)
                                            : inside);
}

std::string minify(std::string_view value) {
  std::string text(value.size() + simdjson::SIMDJSON_PADDING, ' ');
  std::size_t size = 0;
  if (simdjson::minify(value.data(), value.size(), text.data(), size) != simdjson::SUCCESS) {
    return std::string(value);
  }
  text.resize(size);
  return text;
}

std::optional<std::string> cell_text(std::string_view value) {
  Document& document = spare_document();
  GridValue grid;
  if (!document.parse(value) || !grid.read(document.root())) return std::nullopt;
  return std::string(grid.text());
}

}  // namespace bitdoku::io::json
