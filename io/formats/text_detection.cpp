#include "formats/text_detection.hpp"

#include "core/error.hpp"
#include "formats/line_reader.hpp"
#include "formats/lines.hpp"

namespace bitdoku {

std::shared_ptr<Reader> detect_text(const Head& head, const ReadOptions& options) {
  const std::string_view text = head.text.substr(0, whole_lines(head.text, head.at_end));
  const Tokenizer tokenizer(options.symbols);
  for (Line line; line.end < text.size();) {
    line = line_at(text, line.end);
    if (is_skipped_line(line.text)) continue;
    for (std::string_view rest = line.text; !rest.empty();) {
      const std::string_view token = tokenizer.take(rest);
      if (!looks_like_puzzle(token, options)) continue;
      auto reader =
          make_line_reader({detect_spelling({&token, 1}, options), {}, line.begin}, options);
      reader->framing.line_end = first_line_end(text);
      return reader;
    }
  }
  if (!head.at_end) return nullptr;
  if (!trim(text).empty()) throw Error("no puzzles found");
  return make_line_reader({}, options);
}

}  // namespace bitdoku
