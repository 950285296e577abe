// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx942 -x hip -fcuda-is-device -fsyntax-only -verify=without %s
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx9-4-generic -x hip -fcuda-is-device -fsyntax-only -verify=without %s
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx11-generic -x hip -fcuda-is-device -fsyntax-only -verify=with %s
// with-no-diagnostics

#if __HIP_NO_IMAGE_SUPPORT && __HIP_NO_IMAGE_SUPPORT__
// without-warning@+1 {{no images}}
#warning no images
#endif
