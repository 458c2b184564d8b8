// Follows the solution in one file, so it uses few words that a macro may have taken.
#undef long
#undef char
#undef const
#include <new>
#include <string>

long long xgameFirstMove(const char* xgameText) {
    // Zeroed as in a fresh process, yet members that are never touched take no memory.
    auto xgameRoom = sizeof(TheXGame) + alignof(TheXGame);
    auto xgameBlock = static_cast<char*>(__builtin_calloc(1, xgameRoom));
    if (!xgameBlock) throw std::bad_alloc();
    auto xgamePadding = -reinterpret_cast<decltype(xgameRoom)>(xgameBlock) % alignof(TheXGame);
    auto xgameSolution = ::new (xgameBlock + xgamePadding) TheXGame;
    std::string xgameBoard = xgameText;
    long long xgameAnswer = xgameSolution->firstMove(xgameBoard);
    xgameSolution->~TheXGame();
    __builtin_free(xgameBlock);
    return xgameAnswer;
}
