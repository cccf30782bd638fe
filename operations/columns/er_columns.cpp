#include "operations/columns/er_columns.hpp"

namespace bitdoku::ops {

std::vector<Column> er_columns(ErRatingOf rating_of) {
  const auto number = [=](std::string name, int engine::ErRating::* tenths) {
    return make_column(std::move(name), ColumnType::kReal, [=](const Row& row) {
      const auto& rating = rating_of(row.batch, row.record);
      return rating ? Value::real((*rating).*tenths / 10.0) : Value();
    });
  };
  const auto grade = [=](const Row& row) {
    const auto& rating = rating_of(row.batch, row.record);
    return rating ? Value::word(name_of(engine::grade_of(rating->er))) : Value();
  };
  return {number("er", &engine::ErRating::er), number("ep", &engine::ErRating::ep),
          number("ed", &engine::ErRating::ed), make_column("grade", ColumnType::kText, grade)};
}

bool is_er_column(const std::string& name) {
  return name == "er" || name == "ep" || name == "ed" || name == "grade";
}

}  // namespace bitdoku::ops
