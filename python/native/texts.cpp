// A list of strings as the items and offsets of a column. In Python, that takes longer than
// solving a batch of easy puzzles does.
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "bindings.hpp"

namespace bitdoku::python {
namespace {

namespace py = pybind11;

std::string_view bytes_of(PyObject* bytes) {
  return {PyBytes_AS_STRING(bytes), static_cast<std::size_t>(PyBytes_GET_SIZE(bytes))};
}

// `encoded` keeps the bytes that had to be made.
std::string_view utf8_of(PyObject* text, py::list& encoded) {
  if (PyUnicode_IS_COMPACT_ASCII(text)) {
    return {static_cast<const char*>(PyUnicode_DATA(text)),
            static_cast<std::size_t>(PyUnicode_GET_LENGTH(text))};
  }
  const auto bytes =
      py::reinterpret_steal<py::object>(PyUnicode_AsEncodedString(text, "utf-8", "replace"));
  if (!bytes) throw py::error_already_set();
  encoded.append(bytes);
  return bytes_of(bytes.ptr());
}

// The joined bytes, their offsets, and the indices of the items that are of another kind.
// A tuple cannot lose an item while we look into it.
py::tuple join_texts(const py::tuple& items, bool are_bytes) {
  std::vector<std::string_view> texts(items.size());
  py::array_t<std::int64_t> offsets(std::ssize(texts) + 1);
  std::int64_t* const starts = offsets.mutable_data();
  py::list encoded;
  py::list others;
  starts[0] = 0;
  for (std::size_t row = 0; row < texts.size(); ++row) {
    PyObject* const item = PyTuple_GET_ITEM(items.ptr(), row);
    if (are_bytes && PyBytes_Check(item)) {
      texts[row] = bytes_of(item);
    } else if (!are_bytes && PyUnicode_Check(item)) {
      texts[row] = utf8_of(item, encoded);
    } else {
      others.append(row);
    }
    starts[row + 1] = starts[row] + std::ssize(texts[row]);
  }

  py::array_t<std::uint8_t> joined(starts[texts.size()]);
  char* end = reinterpret_cast<char*>(joined.mutable_data());
  for (const std::string_view text : texts) end = std::ranges::copy(text, end).out;
  return py::make_tuple(joined, offsets, others);
}

}  // namespace

void bind_texts(py::module_& module) { module.def("join_texts", join_texts); }

}  // namespace bitdoku::python
