#include "pipeline/pipeline.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <set>
#include <thread>

#include "core/error.hpp"
#include "pipeline/slicer.hpp"

namespace bitdoku {
namespace {

using Hook = std::function<void(const Batch&)>;

void do_nothing(const Batch& /*batch*/) {}

std::string counting_to(int end) {
  std::string text;
  for (int number = 0; number < end; ++number) text += std::to_string(number) + ' ';
  return text;
}

// Waits for another thread; false if it never comes.
bool eventually(const std::function<bool()>& holds) {
  for (int tries = 0; tries < 60000 && !holds(); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return holds();
}

// Batch n is the text "n ", with two records on three lines. Five batches make an input.
class Rig : public Source, public Job, public Sink {
 public:
  bool read(Batch& batch, std::size_t /*records*/) override {
    if (batches_read == batches) return false;
    batch.bytes_in = batches_read++;
    batch.text.append(std::to_string(batch.bytes_in) + ' ');
    batch.ends_input = batches_read % 5 == 0;
    buffers.insert(&batch);
    on_read(batch);
    return true;
  }
  void parse(Batch& batch) const override {
    batch.kinds.assign(2, RecordKind::kClassic);
    batch.line_breaks = 3;
    on_parse(batch);
  }
  void run(Batch& batch) override { on_job(batch); }
  void format(const Batch& batch, Bytes& out) const override {
    on_format(batch);
    out.append(batch.text.view());
  }
  void write(const Batch& batch, const Bytes& formatted) override {
    on_write(batch);
    written += formatted.view();
  }
  void end() override { has_ended = true; }

  RunTotals go(int threads) {
    Sink* const sink = this;
    return run_pipeline(*this, *this, {&sink, 1}, {.threads = threads});
  }

  int batches = 200;
  Hook on_read = do_nothing, on_parse = do_nothing, on_job = do_nothing;
  Hook on_format = do_nothing, on_write = do_nothing;

  std::atomic<int> batches_read = 0;
  std::set<const Batch*> buffers;
  std::string written;
  bool has_ended = false;
};

TEST(Pipeline, KeepsOrderAndNumbersRecordsWithAnyThreadCount) {
  for (const int threads : {1, 2, 8}) {
    Rig rig;
    rig.on_parse = [](const Batch& batch) {
      if (batch.bytes_in % 7 == 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    };
    rig.on_job = [](const Batch& batch) {
      EXPECT_EQ(batch.first_ordinal, 2 * batch.bytes_in);
      EXPECT_EQ(batch.first_record, 1 + 2 * (batch.bytes_in % 5));
      EXPECT_EQ(batch.first_line, 1 + 3 * (batch.bytes_in % 5));
    };
    const RunTotals totals = rig.go(threads);
    EXPECT_EQ(rig.written, counting_to(200));
    EXPECT_TRUE(rig.has_ended);
    EXPECT_EQ(totals.records, 400U);
    EXPECT_EQ(totals.threads, threads);
    EXPECT_EQ(totals[Stage::kWrite].bytes, rig.written.size());
    EXPECT_GT(totals[Stage::kParse].busy_seconds, 0.028);  // 29 sleeps
  }
}

TEST(Pipeline, RunsAheadOfASlowBatchButOnlySoFar) {
  Rig rig;
  rig.on_job = [&](const Batch& batch) {
    if (batch.bytes_in != 0) return;
    EXPECT_TRUE(eventually([&] { return rig.batches_read >= 4; }));
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  };
  rig.go(2);
  EXPECT_EQ(rig.written, counting_to(200));
  EXPECT_LE(rig.buffers.size(), 8U);
}

TEST(Pipeline, WidensItsWindowOnceItHasRunAWhile) {
  Rig rig;
  rig.on_job = [&](const Batch& batch) {
    if (batch.bytes_in == 10) std::this_thread::sleep_for(std::chrono::milliseconds(250));
    if (batch.bytes_in != 100) return;
    EXPECT_TRUE(eventually([&] { return rig.batches_read >= 108; }));
  };
  EXPECT_EQ(rig.go(2).records, 400U);
  EXPECT_EQ(rig.written, counting_to(200));
}

TEST(Pipeline, WritesAllThatComesBeforeAFailureInAnyStageAndNothingAfter) {
  for (Hook Rig::* const stage :
       {&Rig::on_read, &Rig::on_parse, &Rig::on_job, &Rig::on_format, &Rig::on_write}) {
    for (const int threads : {1, 4}) {
      Rig rig;
      rig.*stage = [](const Batch& batch) {
        if (batch.bytes_in >= 40) throw Error(std::to_string(batch.bytes_in));
      };
      try {
        rig.go(threads);
        ADD_FAILURE() << "the failure was lost";
      } catch (const Error& error) {
        EXPECT_STREQ(error.what(), "40");
      }
      EXPECT_EQ(rig.written, counting_to(40));
      EXPECT_FALSE(rig.has_ended);
      EXPECT_LT(rig.batches_read, 100);
    }
  }
}

TEST(Pipeline, WritesABatchsFurtherRowsBeforeTheNextBatch) {
  struct PagingRig : Rig {
    bool next_rows(Batch& batch) override {
      if (batch.text.view() == "+ ") return false;
      batch.text.clear();
      batch.text.append("+ ");
      return true;
    }
  } rig;
  rig.batches = 3;
  rig.go(4);
  EXPECT_EQ(rig.written, "0 + 1 + 2 + ");
}

// One batch, of one record.
struct LoneRig : Rig {
  bool read(Batch& batch, std::size_t records) override {
    const bool has_read = Rig::read(batch, records);
    batch.ends_input = true;
    return has_read;
  }
  void parse(Batch& batch) const override {
    batch.kinds.push_back(RecordKind::kClassic);
    on_parse(batch);
  }
};

TEST(Pipeline, InputsOfOneRecordArePassedOnOnceEach) {
  for (const int inputs : {0, 1, 2, 3}) {
    LoneRig rig;
    rig.batches = inputs;
    EXPECT_EQ(rig.go(4).records, inputs);
    EXPECT_EQ(rig.written, counting_to(inputs));
  }
}

TEST(Pipeline, AFailureAtTheStartOfTheLastPassIsNotLost) {
  struct TwoPassRig : LoneRig {
    bool begin_last_pass() override {
      on_read = [](const Batch&) { throw Error("unreadable"); };
      return batches++ == 1;
    }
  } rig;
  rig.batches = 1;
  EXPECT_THROW(rig.go(2), Error);
  EXPECT_FALSE(rig.has_ended);
}

TEST(Slicer, SharesOneBatchBetweenThreadsAndCoversEachItemOnce) {
  Rig rig;
  rig.batches = 1;
  Slicer slicer(10);
  std::vector<std::atomic<int>> visits(1000);
  std::atomic<int> slices_begun = 0;
  rig.on_job = [&](const Batch&) {
    slicer.run(visits.size(), [&](std::size_t begin, std::size_t end) {
      ++slices_begun;
      EXPECT_TRUE(eventually([&] { return slices_begun >= 2; }));
      for (std::size_t item = begin; item < end; ++item) ++visits[item];
    });
  };
  rig.go(2);
  for (const std::atomic<int>& count : visits) ASSERT_EQ(count, 1);
}

}  // namespace
}  // namespace bitdoku
