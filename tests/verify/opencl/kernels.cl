// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -finclude-default-header -fdeclare-opencl-builtins -fsyntax-only -verify %s

typedef struct { global int *data; } Holder; // expected-note {{within field of type '' declared here}} expected-note {{field of illegal pointer type '__global int *' declared here}}
kernel int returns(void) { return 0; } // expected-error {{kernel must have void return type}}
kernel void sized(size_t n, bool flag, event_t event) {} // expected-error {{'__private size_t' (aka '__private unsigned long') cannot be used as the type of a kernel parameter}} expected-error {{'__private bool' cannot be used as the type of a kernel parameter}} expected-error {{'__private event_t' cannot be used as the type of a kernel parameter}}
kernel void holds(Holder holder) {} // expected-error {{struct kernel parameters may not contain pointers}}
static kernel void hidden(void) {} // expected-error {{kernel functions cannot be declared static}}
kernel void main(void) {} // expected-error {{kernel cannot be called 'main'}}
void variadic(int first, ...); // expected-error {{invalid prototype, variadic arguments are not allowed in OpenCL}}
void (*pointer)(void); // expected-error {{pointers to functions are not allowed}}
__attribute__((reqd_work_group_size(8, 0, 1))) kernel void empty_group(void) {} // expected-error {{'reqd_work_group_size' attribute must be greater than 0}}
__attribute__((reqd_work_group_size(8, 8, 1))) void not_a_kernel(void) {} // expected-error {{attribute 'reqd_work_group_size' can only be applied to an OpenCL kernel function}}
kernel void indexed(global int *out) { out[0] = indexed[0]; out[1] = get_global_id[0]; } // expected-error {{subscript of pointer to function type 'void (__global int *__private) __attribute__((device_kernel))'}} expected-error {{subscript of pointer to function type '__size_t (unsigned int)' (aka 'unsigned long (unsigned int)')}}
// expected-note@*:* {{'__private size_t' (aka '__private unsigned long') declared here}}
