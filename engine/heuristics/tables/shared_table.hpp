// A table in memory that the processes of one user share within a host. One of them fills it while the others wait.
//
// It is a System V segment that is marked for removal at once. Linux still lists such a segment and lets others attach
// it (see shmat(2)), and frees it when the last one detaches. So nothing is left behind, however a process ends, and
// neither waiting nor sharing touches a file system.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <thread>
#include <vector>

namespace psearch {

class SharedTable {
  public:
    struct Name {
        std::uint64_t identity = 0;
        std::uint64_t fingerprint = 0;
    };
    enum class BuildState {
        filling,
        ready,
        stalled,    // its maker has been suspended, or killed, for some seconds
        abandoned,  // its maker gave up
    };

    /// A new table in the state `filling`. Null if the system grants no shared memory.
    static std::unique_ptr<SharedTable> make(Name name, std::size_t bytes);
    /// The host's tables with this identity, read-only.
    static std::vector<std::unique_ptr<SharedTable>> find(std::uint64_t identity);

    SharedTable(const SharedTable&) = delete;
    SharedTable& operator=(const SharedTable&) = delete;
    ~SharedTable();

    int id() const { return id_; }
    Name name() const;
    BuildState state() const;
    /// The number of the process that made it.
    int maker() const;
    std::span<std::uint8_t> entries() const;

    /// For its maker: backs it with memory, and shows signs of life until `publish`.
    void begin_filling();
    void publish();
    /// For the others, once it is ready: makes its pages resident in this process.
    void map_pages() const;

  private:
    struct Trailer;

    SharedTable(int id, char* data, std::size_t length, bool is_maker);
    static std::unique_ptr<SharedTable> attach(int id, std::size_t length, bool is_maker);
    Trailer& trailer() const;

    int id_;
    char* data_;
    std::size_t length_;
    bool is_maker_;
    std::jthread heartbeat_;
};

}  // namespace psearch
