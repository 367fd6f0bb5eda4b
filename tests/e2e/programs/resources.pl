depth(0, 0) :- !.
depth(N, D) :- M is N - 1, depth(M, E), D is E + 1.

grow(Held) :- functor(Block, block, 131072), grow([Block|Held]), length(Held, _).

answer(0'1, D) :- depth(1000000, D).
answer(0'2, Megabytes) :- functor(Block, block, 25000000), functor(Block, _, Size), Megabytes is Size // 125000.
answer(0'3, _) :- grow([]).

main :- get_code(Mode), answer(Mode, Answer), write(Answer), nl.
