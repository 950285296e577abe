// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -cl-std=CL1.2 -fsyntax-only -verify=old %s
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -cl-std=CL3.0 -cl-ext=-all -fsyntax-only -verify=bare %s
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -cl-std=CL3.0 -fsyntax-only -verify=full %s

global int counter; // old-error {{program scope variable must reside in constant address space}} bare-error {{program scope variable must reside in constant address space}}
void takes(generic int *any); // old-error {{OpenCL C version 1.2 does not support the 'generic' type qualifier}} bare-error {{OpenCL C version 3.0 does not support the 'generic' type qualifier}}
double wide(void); // bare-error {{use of type 'double' requires cl_khr_fp64 and __opencl_c_fp64 support}}
// full-no-diagnostics
