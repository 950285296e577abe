// REQUIRES: semacheck
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fsyntax-only -verify-ignore-unexpected=note \
// RUN:   -finclude-default-header -fdeclare-opencl-builtins -cl-std=CL2.0 -Wtautological-launch-compare -verify %s
kernel void free_size(global int *v, int d) {
  v[0] = get_local_id(1) < get_local_size(1);  // expected-warning {{always true}}
  v[1] = get_group_id(0) >= get_num_groups(0); // expected-warning {{always false}}
  v[2] = get_local_id(d) < get_local_size(0) || get_local_id(0) < 64;
  v[3] = get_global_id(0) < get_global_size(0); // A launch may have an offset.
}

__attribute__((reqd_work_group_size(64, 4, 1))) kernel void fixed_size(global int *v) {
  v[0] = get_local_id(0) < 64;     // expected-warning {{always true}}
  v[1] = 3 < get_local_id(1);      // expected-warning {{always false}}
  v[2] = get_local_size(0) == 128; // expected-warning {{always false}}
  v[3] = get_local_id(0) < 63 || get_local_id(0) == 63 || get_local_id(1) >= 3;
}
