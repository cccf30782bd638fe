#include "array_call.hpp"

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "borrow.hpp"
#include "core/error.hpp"
#include "core/interruption.hpp"
#include "formats/json/written_rules.hpp"
#include "interpreter.hpp"
#include "operations/run/words.hpp"

namespace bitdoku::python {
namespace {

namespace py = pybind11;

// Starting threads takes longer than a few puzzles do. So a small call first has this long on the
// caller's own thread, where Ctrl-C would go unseen, and only then starts again in full.
constexpr std::size_t kMostRowsAtOnce = 1024;
constexpr std::chrono::milliseconds kTimeAtOnce{2};

constexpr std::int64_t kNoNumber = -1;

// Keeps a whole table.
class Collector : public io::ColumnWriter {
 public:
  Collector(std::vector<io::OutputColumn>& table, std::size_t cells)
      : table_(table), cells_(cells) {}

  void begin(std::span<const io::OutputColumn> columns, std::size_t /*own_columns*/) override {
    table_.clear();
    for (const io::OutputColumn& column : columns)
      table_.push_back({column.name, column.type, {}, {}, {0}});
  }

  std::size_t grid_cells() const override { return cells_; }

  void write(std::span<const io::OutputColumn> columns) override {
    for (std::size_t index = 0; index < columns.size(); ++index) {
      io::OutputColumn& whole = table_[index];
      const std::int64_t before = whole.offsets.back();
      for (const std::int64_t end : std::span(columns[index].offsets).subspan(1))
        whole.offsets.push_back(before + end);
      whole.values.append(columns[index].values.view());
      whole.is_present.append(columns[index].is_present.view());
    }
  }

  void end() override {}

 private:
  std::vector<io::OutputColumn>& table_;
  std::size_t cells_;
};

template <class Item>
py::array_t<Item> items_of(const io::OutputColumn& column) {
  py::array_t<Item> items(static_cast<py::ssize_t>(column.values.size() / sizeof(Item)));
  std::memcpy(items.mutable_data(), column.values.data(), column.values.size());
  return items;
}

template <class Item>
py::array_t<Item> numbers_of(const io::OutputColumn& column, Item missing) {
  py::array_t<Item> numbers = items_of<Item>(column);
  Item* const items = numbers.mutable_data();
  for (std::size_t row = 0; row < column.is_present.size(); ++row) {
    if (column.is_present.data()[row] == 0) items[row] = missing;
  }
  return numbers;
}

// NumPy's strings have a fixed width, and four bytes for a character.
py::object strings_of(const io::OutputColumn& column) {
  const std::vector<std::int64_t>& offsets = column.offsets;
  const std::string_view text = column.values.view();
  const std::size_t rows = offsets.size() - 1;
  const auto text_of = [&](std::size_t row) {
    return text.substr(offsets[row], offsets[row + 1] - offsets[row]);
  };
  if (std::ranges::any_of(text, [](char byte) { return (byte & 0x80) != 0; })) {
    py::list strings;
    for (std::size_t row = 0; row < rows; ++row) strings.append(text_of(row));
    return py::array(strings);
  }
  std::size_t width = 1;
  for (std::size_t row = 0; row < rows; ++row) width = std::max(width, text_of(row).size());
  py::array strings(py::dtype("U" + std::to_string(width)), static_cast<py::ssize_t>(rows));
  auto* const characters = static_cast<std::uint32_t*>(strings.mutable_data());
  std::fill_n(characters, rows * width, 0);
  for (std::size_t row = 0; row < rows; ++row)
    std::ranges::copy(text_of(row), characters + row * width);
  return strings;
}

py::object array_of(const io::OutputColumn& column, int cells) {
  switch (column.type) {
    case io::ColumnType::kGrid: return items_of<std::uint8_t>(column).reshape({-1, cells});
    case io::ColumnType::kInteger: return numbers_of(column, kNoNumber);
    case io::ColumnType::kReal: return numbers_of<double>(column, NAN);
    case io::ColumnType::kBoolean: return items_of<bool>(column);
    case io::ColumnType::kText: break;
  }
  return strings_of(column);
}

}  // namespace

ArrayCall::ArrayCall(const py::handle& call, ops::Request& request) : request_(request) {
  const auto [inputs, columns, is_strict, timeout, engine, threads, shape, rules] =
      unpack<py::dict, std::vector<std::string>, bool, double, std::string, int, py::tuple,
             std::string>(call);
  for (const auto& [name, given] : inputs) {
    const io::Chunk chunk = borrow_chunk(given);
    rows_ += chunk.rows;
    inputs_.push_back(ops::array_input(name.cast<std::string>(), chunk, is_strict));
    request.files.push_back(inputs_.back().name);
  }
  std::tie(shape_.side, shape_.box_rows, shape_.box_columns) = unpack<int, int, int>(shape);
  request.read.box = shape_;
  request.read.latin = !shape_.has_boxes();
  if (!rules.empty()) request.read.add_rules = io::json::parse_rules(rules);
  request.write.columns = columns;
  request.timeout_seconds = timeout;
  request.pipeline.threads = threads;
  request.solver.engine =
      static_cast<engine::EngineKind>(ops::parse_choice(engine, engine::kEngineNames));
  request.check();
}

void ArrayCall::run(const ops::MemoryStorage::MakeSink& make_sink, const Operation& operation) {
  ops::MemoryStorage storage(inputs_, make_sink);
  const ops::Context context{storage};
  if (rows_ <= kMostRowsAtOnce && try_at_once(operation, context)) return;
  Interpreter().run([&] { operation(context); });
}

bool ArrayCall::try_at_once(const Operation& operation, const ops::Context& context) {
  const WithoutGil unlocked;
  Interruption interruption;
  interruption.request_after(kTimeAtOnce);
  const Interruption::Scope scope(&interruption);
  const int threads = std::exchange(request_.pipeline.threads, 1);
  try {
    operation(context);
    return true;
  } catch (const Error&) {
    if (!Interruption::is_requested()) throw;
  }
  request_.pipeline.threads = threads;
  return false;
}

py::dict ArrayCall::collect(const Operation& operation) {
  std::vector<io::OutputColumn> table;
  const auto make_sink = [&](const io::Table& columns, const io::WriteOptions& options) {
    return std::make_unique<io::ColumnSink>(columns, options,
                                            std::make_unique<Collector>(table, shape_.cells()));
  };
  run(make_sink, operation);
  py::dict arrays;
  for (const io::OutputColumn& column : table)
    arrays[py::str(column.name)] = array_of(column, shape_.cells());
  return arrays;
}

}  // namespace bitdoku::python
