#include "formats/xml/game_stream.hpp"

#include <expat.h>
#include <fmt/core.h>

#include <algorithm>
#include <new>

#include "cells/damage.hpp"
#include "cells/lines.hpp"

// The newest Expat prefers positions named ...64, which older ones lack. These have 64 bits too.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace bitdoku::io {
namespace {

constexpr std::size_t kDeepestNesting = 64;

// A declared encoding is often wrong, and UTF-16 has been decoded already. So expat reads Latin-1,
// in which every byte is valid, and this gives back the bytes: UTF-8 or Windows-1252, like all
// text.
std::string original_bytes(std::string_view text) {
  std::string bytes;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto lead = static_cast<unsigned char>(text[at]);
    const bool is_latin = lead == 0xc2 || lead == 0xc3;
    bytes += is_latin ? static_cast<char>(lead << 6 | (text[++at] & 0x3f)) : text[at];
  }
  return bytes;
}

bool is_named(std::string_view name, std::string_view wanted) {
  return is_same_name(name.substr(name.find(':') + 1), wanted);  // in any namespace
}

GameStream& stream_of(void* user_data) { return *static_cast<GameStream*>(user_data); }

}  // namespace

GameStream::GameStream(const std::string& name)
    : name_(name), parser_(XML_ParserCreate("ISO-8859-1"), XML_ParserFree) {
  XML_Parser parser = parser_.get();
  if (parser == nullptr) throw std::bad_alloc();
  XML_SetUserData(parser, this);
  XML_SetElementHandler(
      parser,
      [](void* self, const char* element, const char** attributes) {
        stream_of(self).start_element(element, attributes);
      },
      [](void* self, const char*) { stream_of(self).end_element(); });
  XML_SetCharacterDataHandler(parser,
                              [](void* self, const char*, int) { stream_of(self).settle(); });
  XML_SetEntityDeclHandler(parser, [](void* self, const char*, int, const char*, int, const char*,
                                      const char*, const char*, const char*) {
    stream_of(self).stop("the XML declares entities, which are not read");
  });
}

void GameStream::feed(std::string_view text, bool at_end, std::vector<Game>& games) {
  games_ = &games;
  fed_ += text.size();
  XML_Parser parser = parser_.get();
  if (XML_Parse(parser, text.data(), static_cast<int>(text.size()), at_end ? 1 : 0) ==
      XML_STATUS_OK) {
    if (at_end) settled_ = fed_;
    return;
  }
  const XML_Error error = XML_GetErrorCode(parser);
  const bool is_cut_short = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN;
  stop(is_cut_short ? "the XML is cut short"
                    : fmt::format("broken XML: {}", XML_ErrorString(error)));
}

void GameStream::start_element(std::string_view element, const char** attributes) {
  if (open_.empty() && !is_named(element, "opensudoku")) {
    return stop(fmt::format("this XML starts with the element {}, and only OpenSudoku XML is read",
                            quote(original_bytes(element))));
  }
  if (open_.size() == kDeepestNesting) {
    return stop(fmt::format("the XML is nested more than {} levels deep", kDeepestNesting));
  }
  if (is_named(element, "game")) {
    if (game_depth_ != 0) return stop("a game lies within another: an end tag is missing");
    if (first_ancestors_.empty()) first_ancestors_ = open_;
    game_depth_ = open_.size() + 1;
    game_ = {.begin = static_cast<std::uint64_t>(XML_GetCurrentByteIndex(parser_.get()))};
    if (is_named(open_.back(), "folder")) game_.attributes.emplace_back("folder", folder_);
    for (; *attributes != nullptr; attributes += 2) {
      game_.attributes.emplace_back(original_bytes(attributes[0]), original_bytes(attributes[1]));
    }
  } else if (is_named(element, "folder")) {
    folder_.clear();
    for (; *attributes != nullptr; attributes += 2) {
      if (is_named(attributes[0], "name")) folder_ = original_bytes(attributes[1]);
    }
  }
  open_.push_back(original_bytes(element));
  settle();
}

void GameStream::end_element() {
  if (!fault_.empty()) return;
  const bool ends_game = open_.size() == game_depth_;
  open_.pop_back();
  if (ends_game) game_depth_ = 0;
  settle();
  if (!ends_game) return;
  game_.end = settled_;
  games_->push_back(std::move(game_));
}

// Up to the end of the current event.
void GameStream::settle() {
  if (game_depth_ != 0) return;
  settled_ = XML_GetCurrentByteIndex(parser_.get()) + XML_GetCurrentByteCount(parser_.get());
}

void GameStream::stop(const std::string& cause) {
  if (!fault_.empty()) return;
  fault_ = fmt::format("{}:{}: {}", name_, XML_GetCurrentLineNumber(parser_.get()), cause);
  XML_StopParser(parser_.get(), XML_FALSE);
}

}  // namespace bitdoku::io
