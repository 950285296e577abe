// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -finclude-default-header -fdeclare-opencl-builtins -fsyntax-only -verify %s

kernel void calls(global uint *counts, global long *sums, global float *out, read_only image2d_t in,
                  write_only image2d_t to, sampler_t sampler) {
  atomic_add(counts, 1);
  atom_max(sums, 1);
  out[0] = sqrt(2); // expected-error {{call to 'sqrt' is ambiguous}}
  out[1] = max(1.0f, 2); // expected-error {{call to 'max' is ambiguous}}
  out[2] = clamp(out[0], 0.0f); // expected-error {{no matching function for call to 'clamp'}}
  out[3] = read_imagef(in, sampler, (int2)(0)).x;
  out[4] = read_imagef(to, sampler, (int2)(0)).x; // expected-error {{no matching function for call to 'read_imagef'}} expected-note 2 {{candidate function not viable: no known conversion from '__private __write_only image2d_t' to '__read_only image2d_t' for 1st argument}} expected-note 2 {{candidate function not viable: no known conversion from '__private __write_only image2d_t' to '__read_only image1d_array_t' for 1st argument}} expected-note 2 {{candidate function not viable: no known conversion from '__private __write_only image2d_t' to '__read_only image1d_t' for 1st argument}} expected-note 2 {{candidate function not viable: no known conversion from '__private __write_only image2d_t' to '__read_only image3d_t' for 1st argument}} expected-note 2 {{candidate function not viable: no known conversion from '__private __write_only image2d_t' to '__read_only image2d_array_t' for 1st argument}}
  write_imagef(to, (int2)(0), write_imagef); // expected-error {{no matching function for call to 'write_imagef'}} expected-note {{candidate function not viable: no known conversion from '__private __write_only image2d_t' to '__write_only image1d_array_t' for 1st argument}} expected-note {{candidate function not viable: no known conversion from '__private __write_only image2d_t' to '__write_only image2d_array_t' for 1st argument}} expected-note {{candidate function not viable: no known conversion from '__private __write_only image2d_t' to '__write_only image1d_t' for 1st argument}} expected-note {{candidate function not viable: no known conversion from '__private __write_only image2d_t' to '__write_only image3d_t' for 1st argument}} expected-note {{candidate function not viable: no known conversion from '__private __write_only image2d_t' to '__write_only image1d_buffer_t' for 1st argument}} expected-note {{candidate function not viable: no overload of 'write_imagef' matching 'float __attribute__((ext_vector_type(4)))' (vector of 4 'float' values) for 3rd argument}}
  counts[0] = amd_bitalign(counts[1], counts[2], 8u);
  vstore4(vload4(0, out), 1, out);
  out[5] = select((int8)(0), (int8)(1), 2u); // expected-error {{call to 'select' is ambiguous}} expected-error {{assigning to '__global float' from incompatible type 'int __attribute__((ext_vector_type(8)))' (vector of 8 'int' values)}}
}
__attribute__((overloadable)) int only(int value); // expected-note {{'only' declared here}}
int one_candidate(void) { return only(1, 2); } // expected-error {{too many arguments to function call, expected single argument 'value', have 2 arguments}}

// A fix is offered where any conversion would then do, and not only where the types would be equal.
typedef struct { int x; } Pair;
__attribute__((overloadable)) void take(float4 value); // expected-note {{for 1st argument; dereference the argument with *}}
__attribute__((overloadable)) void take(Pair value); // expected-note-re {{to '__private Pair' for 1st argument{{$}}}}
void fixes(global int *v) { take(v); } // expected-error {{no matching function for call to 'take'}}
