// Must not compile. Each marked domain makes one mistake, and the text after `error:` is part of its one message.
#include "psearch/domain/diagnostics.hpp"

using namespace psearch;

struct Sound {
    using State = int;
    using Move = char;
    bool is_goal(State) const;
    void successors(State state, auto&& visit) const { visit('+', state + 1); }
    std::string name(Move) const;
    State read(Reader&) const;
    std::string write(State) const;
};

#define DOMAIN_WITH(NAME, ...) \
    struct NAME : Sound {      \
        __VA_ARGS__            \
    };                         \
    template void psearch::require_domain<NAME>()

// Sound, though unusual: static members, and data that shares the name of an optional function.
DOMAIN_WITH(Statics, static int heuristic(State); static State goal(); static constexpr bool sparse = false;);
DOMAIN_WITH(Data, State goal; int cost;);

// clang-format off
struct NoState {};                                                   // error: domain needs a type `State`
template void psearch::require_domain<NoState>();
struct NoMove { using State = int; };                                // error: a type `Move`
template void psearch::require_domain<NoMove>();
struct NoSpace { using Instance = int; using Space = NoState; };     // error: `Space` needs a type `State`
template void psearch::require_domain<NoSpace>();

struct Padded { char a; int b; operator int() const; Padded(int); };
DOMAIN_WITH(A, using State = Padded;);                               // error: `State` must be trivially copyable
DOMAIN_WITH(B, using Move = double;);                                // error: `Move` must be trivially copyable
DOMAIN_WITH(C, void is_goal(););                                     // error: needs `bool is_goal(
DOMAIN_WITH(D, void successors(State, auto&&) {});                   // error: needs `void successors(
DOMAIN_WITH(E, int name(Move) const;);                               // error: needs `std::string name(
DOMAIN_WITH(F, State read(Reader&););                                // error: needs `State read(
DOMAIN_WITH(G, void write(State) const;);                            // error: needs `std::string write(

DOMAIN_WITH(H, Cost heuristic(State););                              // error: `heuristic` must be
DOMAIN_WITH(I, Cost cost(Move) const;);                              // error: `cost` must be
DOMAIN_WITH(J, double cost(State, Move) const;);                     // error: `cost` must be
DOMAIN_WITH(K, Move inverse(State, Move) const;);                    // error: `inverse` must be
DOMAIN_WITH(L, State goal(););                                       // error: `goal` must be
DOMAIN_WITH(M, void play(State&, Move) const;);                      // error: `play` must be
DOMAIN_WITH(N, bool solvable(State&) const;);                        // error: `solvable` must be
DOMAIN_WITH(O, std::string draw(State) const;);                      // error: `draw` must be
DOMAIN_WITH(Q, using Memo = int; Memo memo(State) const;);           // error: `Memo` needs
DOMAIN_WITH(R, using Trail = int;);                                  // error: `Trail` needs
DOMAIN_WITH(S, void options(Options&, int););                        // error: `options` must be
DOMAIN_WITH(T, State random(int) const;);                            // error: `random` must be
DOMAIN_WITH(U, State scramble(Random&, int) const;);                 // error: `scramble` must be
DOMAIN_WITH(V, bool counted = true;);                                // error: `counted` must be
DOMAIN_WITH(W, std::string summary;);                                // error: `summary` must be
// clang-format on
