// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fsyntax-only -verify %s

__attribute__((amdgpu_flat_work_group_size(256, 64))) kernel void reversed(void) {} // expected-error {{'amdgpu_flat_work_group_size' attribute argument is invalid: min must not be greater than max}}
__attribute__((amdgpu_waves_per_eu(1, 2, 3))) kernel void three(void) {} // expected-error {{'amdgpu_waves_per_eu' attribute takes no more than 2 arguments}}
__attribute__((amdgpu_num_vgpr(64))) void plain(void) {} // expected-error {{'amdgpu_num_vgpr' attribute only applies to kernel functions}}
__attribute__((amdgpu_num_sgpr("many"))) kernel void text(void) {} // expected-error {{'amdgpu_num_sgpr' attribute requires an integer constant}}
__attribute__((no_such_attribute)) void unknown(void); // expected-warning {{unknown attribute 'no_such_attribute' ignored}}
