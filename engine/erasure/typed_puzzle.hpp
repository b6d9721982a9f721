// Wraps a domain as a Puzzle.
#pragma once

#include <limits>
#include <memory>

#include "psearch/domain/diagnostics.hpp"
#include "psearch/erasure/describe.hpp"
#include "psearch/erasure/puzzle.hpp"
#include "psearch/erasure/typed_problem.hpp"

namespace psearch {

/// An instance as the bytes that batches hold.
template <class T>
std::string_view pack(const T& instance) {
    return bytes_of(instance);
}
template <class T>
std::string_view pack(const std::vector<T>& instance) {
    return bytes_of(instance.data(), instance.size());
}

template <class T>
void unpack(std::string_view bytes, T& instance) {
    instance = load<T>(bytes.data());
}
template <class T>
void unpack(std::string_view bytes, std::vector<T>& instance) {
    instance.resize(bytes.size() / sizeof(T));
    if (!bytes.empty()) std::memcpy(static_cast<void*>(instance.data()), bytes.data(), bytes.size());
}

template <class D>
InstanceOf<D> unpacked(std::string_view bytes) {
    InstanceOf<D> instance{};
    unpack(bytes, instance);
    return instance;
}

template <class D>
class TypedStage final : public Stage {
  public:
    TypedStage(const D& domain, Memory& memory) : domain_(domain), memory_(memory) {}

    Problem& pose(std::string_view instance) override {
        unpack(instance, instance_);
        if constexpr (Family<D>) {
            domain_.pose(instance_, *this);
        } else {
            start(domain_, instance_);
        }
        return *posed_;
    }

    // For a family's `pose`.
    Memory& memory() const { return memory_; }
    template <class S>
    S& scratch() {
        return problems_.get<TypedProblem<S>>().scratch();
    }
    template <class S>
    void start(const S& space, const typename S::State& state) {
        auto& problem = problems_.get<TypedProblem<S>>();
        problem.pose(space, state);
        posed_ = &problem;
    }

  private:
    const D& domain_;
    Memory& memory_;
    InstanceOf<D> instance_{};
    OneOfEach<Problem> problems_;
    Problem* posed_ = nullptr;
};

/// Reads a file's instances, each with `read_one`, and its count first if it is `counted`.
void read_instances(Reader& reader, bool counted, Batch& batch, const std::function<void()>& read_one);

template <class D>
class TypedPuzzle final : public Puzzle {
  public:
    explicit TypedPuzzle(std::string_view name) : description_(describe<D>(name)) {
        if constexpr (Configurable<D>) domain_.options(options_);
    }

    const Description& description() const override { return description_; }
    const Options& options() const override { return options_; }
    void prepare() override {
        if constexpr (Prepared<D>) domain_.prepare();
    }

    Cost default_max_cost() const override {
        if constexpr (Limited<D>) return domain_.default_max_cost();
        return infinite;
    }

    void read(Reader& reader, Batch& batch) const override {
        read_instances(reader, Counted<D>, batch,
                       [&] { batch.instances.add(pack<>(InstanceOf<D>(domain_.read(reader)))); });
    }

    std::string warning([[maybe_unused]] const Batch& batch) const override {
        std::string_view sign;
        if constexpr (WarnsOfMistakes<D>) {
            for (std::size_t i = 0; i < batch.size() && (i == 0 || !sign.empty()); ++i) {
                sign = domain_.suspicion(unpacked<D>(batch.instances[i]));
            }
        }
        return std::string(sign);
    }

    std::string heading(std::uint64_t count) const override { return Counted<D> ? std::to_string(count) + "\n" : ""; }
    std::string write(std::string_view instance) const override { return domain_.write(unpacked<D>(instance)); }

    std::string generate([[maybe_unused]] Random& random, std::optional<int> moves) const override {
        if (!moves) {
            if constexpr (Sampled<D>) return kept(domain_.random(random));
            throw UsageError(description_.name + " has no random instances" + (TwoEnded<D> ? "; use --scramble" : ""));
        }
        if constexpr (Scrambled<D>) return kept(domain_.scramble(random, *moves));
        if constexpr (TwoEnded<D>) return kept(scramble(domain_, random, *moves));
        throw UsageError(description_.name + " has no single goal state to scramble");
    }

    std::string solved() const override {
        if constexpr (Scrambled<D>) return kept(domain_.solved());
        if constexpr (!Family<D> && requires { domain_.goal(); }) return kept(domain_.goal());
        throw UsageError(description_.name + " has no single goal state");
    }

    std::optional<std::string> relaxation([[maybe_unused]] std::string_view instance,
                                          [[maybe_unused]] std::uint64_t& cursor) const override {
        if constexpr (Relaxable<D>) {
            if (const auto smaller = domain_.relaxation(unpacked<D>(instance), cursor)) return kept(*smaller);
        }
        return std::nullopt;
    }

    std::unique_ptr<Stage> stage(Memory& memory) const override {
        return std::make_unique<TypedStage<D>>(domain_, memory);
    }

  private:
    static std::string kept(const InstanceOf<D>& instance) { return std::string(pack(instance)); }

    D domain_{};
    Description description_;
    Options options_;
};

template <class D>
std::unique_ptr<Puzzle> make_puzzle(std::string_view name) {
    require_domain<D>();
    if constexpr (Domain<D>) {
        return std::make_unique<TypedPuzzle<D>>(name);
    } else {
        return nullptr;  // keeps the compiler's message to the one above
    }
}

}  // namespace psearch
