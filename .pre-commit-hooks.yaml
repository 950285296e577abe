- id: semacheck
  name: semacheck
  description: Check OpenCL C and HIP kernels for AMD GPUs
  entry: semacheck check
  language: python
  files: \.(cl|opencl|ocl|hip|cu)$
  require_serial: true
