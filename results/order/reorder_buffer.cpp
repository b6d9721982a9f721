#include "psearch/results/order/reorder_buffer.hpp"

#include <algorithm>

namespace psearch::results {

/// A position in a result batch. A batch on disk is read only when its first result is due.
class ReorderBuffer::BatchCursor {
  public:
    explicit BatchCursor(std::string bytes) : bytes_(std::move(bytes)), room_taken_(bytes_.size()) {}
    BatchCursor(FileRegion stored, std::vector<bool> wanted) : stored_(std::move(stored)), wanted_(std::move(wanted)) {}

    const ResultBatchReader& reader() {
        if (!reader_) {
            if (stored_.file) bytes_ = stored_.read();
            reader_ = std::make_unique<ResultBatchReader>(bytes_);
            if (!advance()) throw Malformed();
        }
        return *reader_;
    }

    bool advance() {
        while (reader_->next()) {
            if (wanted_.empty() || wanted_.at(place_++)) return true;
        }
        return false;
    }

    std::size_t room_taken() const { return room_taken_; }

  private:
    std::string bytes_;
    std::size_t room_taken_ = 0;
    FileRegion stored_;
    std::vector<bool> wanted_;  // empty for all
    std::size_t place_ = 0;
    std::unique_ptr<ResultBatchReader> reader_;
};

ReorderBuffer::ReorderBuffer(Ranges indices, ResultSink sink, std::size_t room)
    : left_(merged(std::move(indices))), sink_(std::move(sink)), room_(room) {
    std::reverse(left_.begin(), left_.end());
}

ReorderBuffer::~ReorderBuffer() = default;

void ReorderBuffer::add(ResultBatch batch, FileRegion copy) {
    if (batch.bytes.size() > room_) {
        add(copy.file ? std::move(copy) : spill(batch.bytes), batch.span.begin, {});
        return;
    }
    room_ -= batch.bytes.size();
    push(batch.span.begin, std::make_unique<BatchCursor>(std::move(batch.bytes)));
}

void ReorderBuffer::add(FileRegion stored, std::uint64_t first, std::vector<bool> wanted) {
    push(first, std::make_unique<BatchCursor>(std::move(stored), std::move(wanted)));
}

void ReorderBuffer::push(std::uint64_t index, std::unique_ptr<BatchCursor> cursor) {
    heap_.push_back({index, std::move(cursor)});
    std::push_heap(heap_.begin(), heap_.end());
}

FileRegion ReorderBuffer::spill(std::string_view bytes) {
    if (!spill_file_) spill_file_ = std::make_shared<File>(File::temporary());
    FileRegion stored{spill_file_, spill_file_->size(), bytes.size()};
    spill_file_->write(bytes);
    return stored;
}

void ReorderBuffer::emit(const Result& result, std::string_view moves) {
    sink_(result, moves);
    if (++left_.back().begin == left_.back().end) left_.pop_back();
}

void ReorderBuffer::release() {
    while (!heap_.empty() && is_next(heap_.front().index)) {
        std::pop_heap(heap_.begin(), heap_.end());
        std::unique_ptr<BatchCursor> cursor = std::move(heap_.back().cursor);
        heap_.pop_back();

        const ResultBatchReader& reader = cursor->reader();
        bool more = true;
        for (; more && is_next(reader.result().index); more = cursor->advance()) emit(reader.result(), reader.moves());
        if (more) {
            push(reader.result().index, std::move(cursor));
        } else {
            room_ += cursor->room_taken();
        }
    }
}

void ReorderBuffer::fill_gap(const Result& placeholder) {
    emit(placeholder, "");
    release();
}

}  // namespace psearch::results
