// REQUIRES: semacheck
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fsyntax-only -verify-ignore-unexpected=note \
// RUN:   -finclude-default-header -fdeclare-opencl-builtins -cl-std=CL2.0 -Wdivergent-barrier -Wbarrier-after-return -verify %s
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)
#define ID get_local_id(0)
typedef struct { int group, thread; } Where;

kernel void uniform_sources(global int *v, local int *s, int n) {
  if (get_group_id(0) < get_num_groups(1) + get_global_size(0)) SYNC;
  if (v[n] + s[get_group_id(0)]) SYNC;
  if (get_global_id(0) / get_local_size(0) == 3) SYNC;
  if (get_global_id(0) - ID == 64) SYNC;
  if (work_group_any(v[ID])) SYNC;
  if (__builtin_amdgcn_readfirstlane(n)) SYNC;
}

kernel void divergent_sources(global int *v, int n) {
  if (v[ID]) SYNC;                               // expected-warning {{only part}}
  if (atomic_inc(v)) SYNC;                       // expected-warning {{only part}}
  if (get_sub_group_id()) SYNC;                  // expected-warning {{only part}}
  if (sub_group_any(v[ID])) SYNC;                // expected-warning {{only part}}
  if (get_local_id(n)) SYNC;                     // expected-warning {{only part}}
  if (ID) v[0] = work_group_reduce_add(n);       // expected-warning {{'work_group_reduce_add'}}
  v[1] = ID > 1 && work_group_all(n);            // expected-warning {{'work_group_all'}}
  v[2] = ID ? 0 : work_group_broadcast(n, 0);    // expected-warning {{'work_group_broadcast'}}
}

kernel void overwritten(global int *v, int n) {
  int a = ID;
  a = n;
  if (a) SYNC;
  int b = 0;
  if (ID) b = 1;
  if (b) SYNC; // expected-warning {{only part}}
  int c = 2;
  if (ID) v[0] = 1; else v[1] = 1;
  if (c + n) SYNC;
  int d;
  if (n) { if (ID) v[0] = 0; d = 1; } else d = 2;
  if (d == 1) SYNC;
}

kernel void loops(global int *v, int n) {
  for (int i = ID; i < n; i += 64) SYNC; // expected-warning {{only part}}
  for (int i = 0; i < n; i++) { SYNC; if (v[ID] == i) break; } // expected-warning {{only part}}
  for (int i = 0; i < n; i++) { if (ID) continue; SYNC; } // expected-warning {{only part}}
  for (int i = 0; i < n; i++) { SYNC; if (ID) continue; v[i] = 0; }
  for (int i = 0; i < n; i++) { for (int j = 0; j < ID; j++) v[j]++; SYNC; }
  int steps = 0;
  do steps++; while (steps < ID);
  if (steps > 2) SYNC; // expected-warning {{only part}}
  int late = 0, later = 0;
  for (int i = 0; i < n; i++) { if (later) SYNC; later = late; late = ID; } // expected-warning {{only part}}
  int found = 0;
  for (int i = 0; i < n; i++) if (v[ID] == i) { found = 1; break; }
  if (found) SYNC; // expected-warning {{only part}}
}

kernel void whole_rounds(global int *v, int n) {
  int size = get_local_size(0), padded = (n + size - 1) & ~(size - 1);
  for (int i = ID; i < padded; i += 2 * size) SYNC;
  for (int i = get_global_id(0); i < n * size; i += get_global_size(0)) SYNC;
  for (int i = ID; i < 1024; i += 256) SYNC;
  for (int i = ID; i < 1000; i += 256) SYNC;          // expected-warning {{only part}}
  for (int i = ID; i < v[ID] * size; i += size) SYNC; // expected-warning {{only part}}
}

kernel void one_thread(global int *v) {
  int a = get_local_size(0) == 1 ? v[ID] : v[0], b = 0;
  if (get_local_size(0) == 1) b = v[ID];
  if (a + b) SYNC;
}

kernel void jumps(int n) {
  switch (ID) { case 0: SYNC; } // expected-warning {{only part}}
  switch (n) { case 0: SYNC; default: SYNC; }
  if (ID) goto end;
  SYNC; // expected-warning {{only part}}
end:
  SYNC;
}

static Where where(void) { return (Where){get_group_id(0), ID}; }
static void locate(Where *w) { w->group = get_group_id(0); w->thread = ID; }
static int second(int a, int b) { return b; }
static int sign_of(int a) { if (a < 0) return -1; return 1; }

kernel void fields(int n) {
  Where a = where(), b;
  locate(&b);
  if (a.group + b.group) SYNC;
  if (a.thread) SYNC; // expected-warning {{only part}}
  if (b.thread) SYNC; // expected-warning {{only part}}
  int2 pair = (int2)(n, ID);
  if (pair.x) SYNC;
  if (pair.y) SYNC; // expected-warning {{only part}}
  int own[2] = {0, 0}, *p = &n;
  if (own[n]) SYNC;
  own[1] = ID;
  if (own[n]) SYNC; // expected-warning {{only part}}
  if (second(ID, n)) SYNC;
  if (sign_of(ID) > 0) SYNC; // expected-warning {{only part}}
  *p = ID;
  if (n) SYNC; // expected-warning {{only part}}
}

static void meet(void) { SYNC; }
static void meet_if(int c) { if (c) SYNC; } // expected-warning {{only part}}
static void meet_unless(int c) { if (c) return; SYNC; } // expected-warning {{only part}}
static void meet_often(int n) { while (n--) meet(); }
static void publish(int *flag) { *flag = ID; SYNC; if (*flag) SYNC; }

kernel void helpers(local int *s, int n) {
  if (ID) meet(); // expected-warning {{the 'barrier' in 'meet'}}
  meet_if(n);
  meet_if(ID);
  meet_unless(ID);
  meet_often(n);
  publish(s);
}

kernel void returns(global int *v, int n) {
  if (n < 0) return;
  SYNC;
  if (!v[ID]) __builtin_trap();
  SYNC;
  if (ID >= n) { v[0] = 0; return; }
  for (int i = 0; i < n; i++) SYNC; // expected-warning {{may return before}}
  if (ID) SYNC; // expected-warning {{only part}}
}

kernel void last_statement(void) {
  if (ID) SYNC; // expected-warning {{only part}}
  return;
}

kernel void endless(global int *v) {
  while (1) { SYNC; if (v[0]) return; }
}

__attribute__((reqd_work_group_size(64, 1, 1))) kernel void flat(void) {
  if (get_global_id(1)) SYNC;
}

kernel void silenced(void) {
  if (ID) SYNC; // semacheck: ignore -Wdivergent-barrier
  // semacheck: ignore -Wwave-size, -Wdivergent-barrier
  if (ID) SYNC;
  /* semacheck: ignore -Wwave-size */ if (ID) SYNC; // expected-warning {{only part}}
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdivergent-barrier"
  if (ID) SYNC;
#pragma clang diagnostic pop
}

kernel void broken(void) {
  if (ID) SYNC;
  nowhere = 1; // expected-error {{undeclared}}
}

// An offset that both sides of a comparison have doesn't make it divergent.
kernel void equally_often(global int *v, int n, int step) {
  int id = get_local_id(0);
  for (int t = n + id; t < 2 * n + id; t += step) barrier(CLK_LOCAL_MEM_FENCE);
  int start = id * 8, stop = start + 8;
  for (int m = start; m != stop; m++) barrier(CLK_LOCAL_MEM_FENCE);
  if ((get_local_id(0) + n) - get_local_id(0) > 2) barrier(CLK_LOCAL_MEM_FENCE);
}
kernel void unequally_often(global int *v, int n) {
  int id = get_local_id(0);
  for (int t = id; t < n + id; t += id + 1) barrier(CLK_LOCAL_MEM_FENCE); // expected-warning {{only part}}
  for (int t = id; t < n + id; t *= 2) barrier(CLK_LOCAL_MEM_FENCE); // expected-warning {{only part}}
  for (int t = id; t < n - id; t++) barrier(CLK_LOCAL_MEM_FENCE); // expected-warning {{only part}}
  for (int t = id; t < n + id + id; t++) barrier(CLK_LOCAL_MEM_FENCE); // expected-warning {{only part}}
  if (get_local_id(0) < get_local_id(1)) barrier(CLK_LOCAL_MEM_FENCE); // expected-warning {{only part}}
  for (int t = id; t < n + id; t++) {
    if (v[id]) t++;
    barrier(CLK_LOCAL_MEM_FENCE); // expected-warning {{only part}}
  }
}
