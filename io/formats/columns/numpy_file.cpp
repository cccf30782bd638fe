#include "formats/columns/numpy_file.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <deque>

#include "bytes/archive.hpp"
#include "bytes/npy_header.hpp"
#include "bytes/text_encoding.hpp"
#include "core/error.hpp"
#include "records/reader.hpp"
#include "schema/chooser.hpp"
#include "schema/field_names.hpp"
#include "schema/stated_rules.hpp"

namespace bitdoku::io {
namespace {

constexpr std::size_t kBytesInChunk = std::size_t{4} << 20;
constexpr std::size_t kRowsToChooseBy = 64;
constexpr std::uint64_t kMostItemsInRow = std::uint64_t{kLargestSide} * kLargestSide;

template <class T>
T item_at(const char* bytes) {
  T item;
  std::memcpy(&item, bytes, sizeof item);
  return item;
}

// One array, and the run of its rows that was read last.
class NumpyArray {
 public:
  NumpyArray(std::string name, std::unique_ptr<InputStream> bytes, const ReadOptions& options)
      : name_(std::move(name)), bytes_(std::move(bytes)), header_(NpyHeader::read(*bytes_)) {
    std::span<const std::uint64_t> shape = header_.shape;
    // Two equal lengths are one grid, unless each row can be a whole grid.
    const bool is_one_grid =
        shape.size() == 2 && shape[0] == shape[1] && !is_text() &&
        (options.box ? std::cmp_equal(options.box->side, shape[0]) : !is_grid_length(shape[1]));
    if (!shape.empty() && !is_one_grid) {
      rows_ = shape[0];
      shape = shape.subspan(1);
    }
    for (const std::uint64_t length : shape) {
      width_ = std::min(width_ * std::min(length, kMostItemsInRow + 1), kMostItemsInRow + 1);
    }
    is_square_ = shape.size() < 2 || (shape.size() == 2 && shape[0] == shape[1]);
  }

  const std::string& name() const { return name_; }
  std::uint64_t rows() const { return rows_; }
  std::size_t row_size() const { return width_ * header_.item_size; }
  std::string shape() const { return fmt::format("({})", fmt::join(header_.shape, ", ")); }
  bool is_column() const {
    return is_square_ && width_ > 0 && width_ <= kMostItemsInRow && row_size() <= kBytesInChunk;
  }

  // A lone list of numbers is one grid, and not a column.
  void take_as_one_row() {
    if (header_.shape.size() == 1 && !is_text()) width_ = std::exchange(rows_, 1);
  }

  void read(std::size_t rows) {
    held_rows_ = rows;
    items_.resize(rows * row_size());
    read_exactly(*bytes_, items_.data(), items_.size());
  }

  // A zip member's checksum is checked at its end.
  void expect_end() {
    char extra = 0;
    if (bytes_->read(&extra, 1) != 0) throw Error("more follows the array: save one to a file");
  }

  InputColumn as_grids() {
    if (is_text()) return as_text();
    using Kind = InputColumn::Kind;
    InputColumn column = {header_.kind == 'u' ? Kind::kUnsigned : Kind::kSigned, items_.data(),
                          header_.item_size, width_, false};
    if (header_.kind != 'f') return column;
    cells_.resize(held_rows_ * width_);
    for (std::size_t item = 0; item < cells_.size(); ++item) {
      constexpr double kNoDigit = 127;
      const double real = real_at(item);
      const bool is_whole = real == std::floor(real) && std::abs(real) < kNoDigit;
      cells_[item] = static_cast<std::int8_t>(is_whole ? real : std::isnan(real) ? 0 : kNoDigit);
    }
    return {Kind::kSigned, cells_.data(), 1, width_, false};
  }

  InputColumn as_text() {
    text_.clear();
    offsets_.assign(1, 0);
    for (std::size_t row = 0; row < held_rows_; ++row) {
      text_ += text_of(row);
      offsets_.push_back(std::ssize(text_));
    }
    return {.kind = InputColumn::Kind::kText, .items = text_.data(), .offsets = offsets_.data()};
  }

  // As pandas would write the row into CSV.
  std::string text_of(std::size_t row) const {
    if (width_ == 1) return spell(row);
    std::string list = "[";
    for (std::size_t item = 0; item < width_; ++item) {
      list += spell(row * width_ + item) + (item + 1 < width_ ? ", " : "]");
    }
    return list;
  }

 private:
  static bool is_grid_length(std::uint64_t length) {
    const auto side = static_cast<std::uint64_t>(std::sqrt(length));
    return side >= 4 && side * side == length;
  }

  bool is_text() const { return header_.kind == 'S' || header_.kind == 'U'; }

  double real_at(std::size_t item) const {
    const char* const at = &items_[item * header_.item_size];
    return header_.item_size == sizeof(float) ? item_at<float>(at) : item_at<double>(at);
  }

  std::string spell(std::size_t item) const {
    const std::size_t size = header_.item_size;
    const char* const at = &items_[item * size];
    if (header_.kind == 'S') return {at, strnlen(at, size)};
    if (header_.kind == 'U') return utf8_of_utf32({at, size});
    if (header_.kind == 'b') return *at != 0 ? "true" : "false";
    if (header_.kind == 'f') return fmt::to_string(real_at(item));
    std::uint64_t bits = 0;
    std::memcpy(&bits, at, size);
    if (header_.kind == 'u') return fmt::to_string(bits);
    const std::size_t unused = 64 - 8 * size;
    return fmt::to_string(static_cast<std::int64_t>(bits << unused) >> unused);
  }

  std::string name_;
  std::unique_ptr<InputStream> bytes_;
  NpyHeader header_;
  std::uint64_t rows_ = 1;
  std::uint64_t width_ = 1;  // items in a row
  bool is_square_ = true;

  std::size_t held_rows_ = 0;
  RawVector<char> items_;
  RawVector<std::int8_t> cells_;
  std::string text_;
  std::vector<std::int64_t> offsets_;
};

class NumpyFile {
 public:
  NumpyFile(const std::string& path, const ReadOptions& options)
      : file_(std::make_shared<InputFile>(path)), options_(options) {
    open_arrays();
    choose_arrays();
    const Shard shard = options.shard.value_or(Shard{});
    const std::uint64_t rows = arrays_[*roles_.puzzle].rows();
    begin_ = shard_end(rows, shard.index - 1, shard.count);
    end_ = shard_end(rows, shard.index, shard.count);
  }

  void describe(ColumnInput& input) const {
    const auto name_at = [&](std::optional<std::size_t> at) {
      return at ? arrays_[*at].name() : "";
    };
    input.role_names = {name_at(roles_.puzzle), name_at(roles_.solution), name_at(roles_.clues)};
    for (const std::size_t at : others_) input.field_names.push_back(name_at(at));
    for (const std::size_t at : rules_) {
      input.rule_names.emplace_back(at == roles_.regions ? kRegionsField : name_at(at));
    }
    input.has_solutions = roles_.solution.has_value();
    input.total_bytes = (end_ - begin_) * arrays_[*roles_.puzzle].row_size();
  }

  std::optional<Chunk> next_chunk() {
    while (next_ < begin_) read(begin_);
    if (next_ == end_) {
      for (const std::size_t at : used_) {
        if (end_ == arrays_[at].rows()) arrays_[at].expect_end();
      }
      return std::nullopt;
    }
    NumpyArray& puzzles = arrays_[*roles_.puzzle];
    const std::size_t rows = read(end_);
    Chunk chunk{.rows = rows, .puzzles = puzzles.as_grids(), .bytes_in = rows * puzzles.row_size()};
    for (const std::size_t at : used_) {
      NumpyArray& array = arrays_[at];
      const bool is_rule = std::ranges::count(rules_, at) > 0;
      if (at == roles_.puzzle) continue;
      if (at == roles_.solution && !options_.keeps_fields) {
        chunk.solutions = array.as_grids();
        continue;
      }
      const InputColumn text = array.as_text();
      if (at == roles_.solution) chunk.solutions = text;
      if (at == roles_.clues) chunk.stated_clues = text;
      if (is_rule) chunk.rules.push_back(text);
      if (options_.keeps_fields) chunk.fields.push_back(text);
    }
    return chunk;
  }

 private:
  // The arrays of a zip are read side by side, so each has the archive open for itself.
  void open_arrays() {
    arrays_.clear();
    char first = 0;
    file_->read_at(0, &first, 1);
    if (first == kNpyMagic[0]) {
      arrays_.emplace_back("puzzle", stream_from_start(file_, bytes_read_), options_)
          .take_as_one_row();
      return;
    }
    for (std::size_t index = 0;; ++index) {
      std::unique_ptr<Archive> zip = open_zip_file(file_, bytes_read_);
      std::optional<Archive::Member> member = zip->next();
      for (std::size_t passed = 0; member && passed < index; ++passed) member = zip->skip_to_next();
      if (!member) return;
      const std::string name = member->name.substr(0, member->name.rfind(".npy"));
      naming(name, [&] { arrays_.emplace_back(name, std::move(zip), options_); });
    }
  }

  void choose_arrays() {
    std::uint64_t rows = 0;
    for (const NumpyArray& array : arrays_) {
      if (array.is_column() && array.row_size() >= 16) rows = std::max(rows, array.rows());
    }
    std::vector<std::size_t> columns;
    std::vector<std::string> names;
    std::vector<std::vector<std::string>> sample(std::min<std::uint64_t>(rows, kRowsToChooseBy));
    for (std::size_t at = 0; at < arrays_.size(); ++at) {
      NumpyArray& array = arrays_[at];
      const bool is_scalar = array.rows() == 1 && rows > 1 && !StatedRules::watches(array.name());
      if (is_scalar && array.is_column()) continue;
      if (!array.is_column() || array.rows() != rows) {
        throw Error(
            fmt::format("{} has the shape {}, but each array needs a row for each puzzle, like (N, "
                        "81), (N, 9, 9) or (N,)",
                        array.name(), array.shape()));
      }
      columns.push_back(at);
      names.push_back(array.name());
      for (std::vector<std::string>& row : sample) {
        array.read(1);
        row.push_back(array.text_of(0));
      }
    }
    if (columns.empty()) throw Error("it holds no arrays");
    const Roles chosen =
        columns.size() == 1 ? Roles{.puzzle = 0} : choose_columns(names, sample, options_);
    const auto array_of = [&](std::optional<std::size_t> column) {
      return column ? std::optional(columns[*column]) : std::nullopt;
    };
    roles_ = {array_of(chosen.puzzle), array_of(chosen.solution), array_of(chosen.clues),
              array_of(chosen.regions)};
    for (const std::size_t at : columns) {
      const bool is_rule = at == roles_.regions ||
                           (at != roles_.puzzle && may_state_rules(arrays_[at].name(), options_));
      const bool is_stored = at == roles_.solution || at == roles_.clues;
      if (at != roles_.puzzle) others_.push_back(at);
      if (is_rule) rules_.push_back(at);
      if (at == roles_.puzzle || is_rule || options_.keeps_fields ||
          (is_stored && options_.reads_stored)) {
        used_.push_back(at);
      }
    }
    open_arrays();  // again from their first rows
  }

  std::size_t read(std::uint64_t end) {
    std::size_t row_size = 0;
    for (const std::size_t at : used_) row_size += arrays_[at].row_size();
    const std::size_t rows = std::min<std::uint64_t>(end - next_, 1 + kBytesInChunk / row_size);
    for (const std::size_t at : used_) arrays_[at].read(rows);
    next_ += rows;
    return rows;
  }

  std::shared_ptr<const InputFile> file_;
  ReadOptions options_;
  std::uint64_t bytes_read_ = 0;
  std::deque<NumpyArray> arrays_;

  // Indices of arrays.
  Roles roles_;
  std::vector<std::size_t> others_;
  std::vector<std::size_t> rules_;
  std::vector<std::size_t> used_;

  // Rows.
  std::uint64_t begin_ = 0;
  std::uint64_t next_ = 0;
  std::uint64_t end_ = 0;
};

}  // namespace

bool is_numpy_file(const std::string& path) {
  struct stat status{};
  std::string start(kNpyMagic.size(), '\0');
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) ||
      status.st_size < std::ssize(start)) {
    return false;
  }
  naming(path, [&] { InputFile(path).read_at(0, start.data(), start.size()); });
  return start == kNpyMagic || (start.starts_with("PK") && format_extension(path) == ".npz");
}

ColumnInput open_numpy(const std::string& path, const ReadOptions& options) {
  std::shared_ptr<NumpyFile> file;
  naming(path, [&] { file = std::make_shared<NumpyFile>(path, options); });
  ColumnInput input{.name = path, .format = "numpy"};
  file->describe(input);
  input.next_chunk = [file, path] {
    std::optional<Chunk> chunk;
    naming(path, [&] { chunk = file->next_chunk(); });
    return chunk;
  };
  return input;
}

}  // namespace bitdoku::io
