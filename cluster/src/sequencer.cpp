#include "psearch/cluster/sequencer.hpp"

#include <algorithm>

namespace psearch::cluster {

/// A parcel, which is fetched from its shelf when its first result is due.
class Sequencer::Source {
  public:
    explicit Source(std::string bytes) : bytes_(std::move(bytes)), room_taken_(bytes_.size()) {}
    Source(Shelf shelf, std::vector<bool> wanted) : shelf_(std::move(shelf)), wanted_(std::move(wanted)) {}

    const ParcelReader& reader() {
        if (!reader_) {
            if (shelf_.file) bytes_ = shelf_.fetch();
            reader_ = std::make_unique<ParcelReader>(bytes_);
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
    Shelf shelf_;
    std::vector<bool> wanted_;  // empty for all
    std::size_t place_ = 0;
    std::unique_ptr<ParcelReader> reader_;
};

Sequencer::Sequencer(Ranges indices, ResultSink sink, std::size_t room)
    : left_(merged(std::move(indices))), sink_(std::move(sink)), room_(room) {
    std::reverse(left_.begin(), left_.end());
}

Sequencer::~Sequencer() = default;

void Sequencer::add(Parcel parcel, Shelf shelf) {
    if (parcel.bytes.size() > room_) {
        add(shelf.file ? std::move(shelf) : spill(parcel.bytes), parcel.span.begin, {});
        return;
    }
    room_ -= parcel.bytes.size();
    wait(parcel.span.begin, std::make_unique<Source>(std::move(parcel.bytes)));
}

void Sequencer::add(Shelf shelf, std::uint64_t first, std::vector<bool> wanted) {
    wait(first, std::make_unique<Source>(std::move(shelf), std::move(wanted)));
}

void Sequencer::wait(std::uint64_t index, std::unique_ptr<Source> source) {
    heap_.push_back({index, std::move(source)});
    std::push_heap(heap_.begin(), heap_.end());
}

Shelf Sequencer::spill(std::string_view bytes) {
    if (!scratch_) scratch_ = std::make_shared<File>(File::temporary());
    Shelf shelf{scratch_, scratch_->size(), bytes.size()};
    scratch_->write(bytes);
    return shelf;
}

void Sequencer::emit(const Result& result, std::string_view moves) {
    sink_(result, moves);
    if (++left_.back().begin == left_.back().end) left_.pop_back();
}

void Sequencer::release() {
    while (!heap_.empty() && is_next(heap_.front().index)) {
        std::pop_heap(heap_.begin(), heap_.end());
        std::unique_ptr<Source> source = std::move(heap_.back().source);
        heap_.pop_back();

        const ParcelReader& reader = source->reader();
        bool more = true;
        for (; more && is_next(reader.result().index); more = source->advance()) emit(reader.result(), reader.moves());
        if (more) {
            wait(reader.result().index, std::move(source));
        } else {
            room_ += source->room_taken();
        }
    }
}

void Sequencer::fill_gap(const Result& stand_in) {
    emit(stand_in, "");
    release();
}

}  // namespace psearch::cluster
