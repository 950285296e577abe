// On gfx908 this atomic returns nothing, so its result cannot be used there.
kernel void histogram(global float *bins, global float *before, global const int *keys) {
  size_t i = get_global_id(0);
  before[i] = __builtin_amdgcn_global_atomic_fadd_f32(&bins[keys[i]], 1.0f);
}
