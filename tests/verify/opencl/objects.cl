// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -cl-std=CL2.0 -finclude-default-header -fdeclare-opencl-builtins -fsyntax-only -verify %s

sampler_t mutable_sampler = 0x10; // expected-error {{global sampler requires a const or constant address space qualifier}}
struct Pictures { image2d_t first; }; // expected-error {{the '__read_only image2d_t' type cannot be used to declare a structure or union field}}
void images(read_only image2d_t in, read_only write_only image2d_t both) { // expected-error {{multiple access qualifiers}}
  image2d_t copy; // expected-error {{type '__private __read_only image2d_t' can only be used as a function parameter in OpenCL}}
  in + 1; // expected-error {{invalid operands to binary expression ('__private __read_only image2d_t' and 'int')}}
}
void pipes(read_only pipe int in, write_only pipe int out, pipe int *indirect) { // expected-error {{pipes packet types cannot be of reference type}}
  int value;
  float other;
  read_pipe(in, &value);
  read_pipe(out, &value); // expected-error {{invalid pipe access modifier (expecting read_only)}}
  write_pipe(out, &other); // expected-error {{invalid argument type to function 'write_pipe' (expecting 'int *' having '__private float *')}}
}
void atomics(global atomic_int *counter) {
  atomic_fetch_add_explicit(counter, 1, memory_order_relaxed, memory_scope_device);
  *counter = 1; // expected-error {{atomic variable can be assigned to a variable only in global address space}}
  __opencl_atomic_load(counter, memory_order_release, memory_scope_device); // expected-warning {{memory order argument to atomic operation is invalid}}
}
kernel void blocks(global int *out) {
  int (^twice)(int) = ^(int value) { return 2 * value; };
  twice = twice; // expected-error {{invalid operands to binary expression ('int (__generic ^const __private)(__private int)' and 'int (__generic ^const __private)(__private int)')}}
  enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ out[0] = 1; });
  enqueue_kernel(get_default_queue(), 0, 1, ^{ out[0] = 1; }); // expected-error {{illegal call to 'enqueue_kernel', expected 'ndrange_t' argument type}}
}
