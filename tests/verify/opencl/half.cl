// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fsyntax-only -verify %s

void without(global half *data) {
  half value; // expected-error {{declaring variable of type '__private half' is not allowed}}
  float loaded = *data; // expected-error {{loading directly from pointer to type '__global half' requires cl_khr_fp16. Use vector data load builtin functions instead}}
  *data = 1.0f; // expected-error {{assigning directly to pointer to type 'half' requires cl_khr_fp16. Use vector data store builtin functions instead}}
}
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
half with(global half *data) { return *data + 1.0h; }
#pragma OPENCL EXTENSION cl_nothing : enable // expected-warning {{OpenCL extension 'cl_nothing' unknown or does not require pragma - ignoring}}
