"""The grammar that C++ adds. A file is lexed whole, so that its tokens can be read again."""
