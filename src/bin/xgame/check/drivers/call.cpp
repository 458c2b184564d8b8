// This is appended to the solution and compiled with its flags, so it must be valid C++98. Its own
// names start with `__`. Any other word here could be a macro of the solution's, so it is undefined
// first.
#undef char
#undef const
#undef cout
#undef flush
#undef if
#undef long
#undef new
#undef return
#undef size_t
#undef sizeof
#undef std
#undef string
#undef void
#include <new>
#include <string>

// In driver.cpp.
void __xgame_end_if_only_loading();

// With room to align it.
::std::size_t __xgame_object_size() { return sizeof(TheXGame) + __alignof__(TheXGame); }

long long __xgame_first_move(char* __memory, const char* __text) {
    ::std::size_t __padding = -reinterpret_cast<std::size_t>(__memory) % __alignof__(TheXGame);
    TheXGame* __solution = ::new (__memory + __padding) TheXGame;
    ::std::string __board = __text;
    __xgame_end_if_only_loading();
    long long __answer = __solution->firstMove(__board);
    __solution->~TheXGame();
    return __answer;
}

void __xgame_flush_cout() {
#if defined(_GLIBCXX_IOSTREAM) || defined(_LIBCPP_IOSTREAM)
    // A crash may come before the stream is built.
    if (*reinterpret_cast<void* volatile*>(&::std::cout)) ::std::cout.flush();
#endif
}
