
  union {
    int x;
  static test0 = __alignof__(x
