// The macros of the OpenCL C standard and its extensions.
// Made by `python -m tools.tables`.
#if 1
#define CHAR_BIT 8
#define CHAR_MAX SCHAR_MAX
#define CHAR_MIN SCHAR_MIN
#define CLK_A 0x10B1
#define CLK_ADDRESS_CLAMP 4
#define CLK_ADDRESS_CLAMP_TO_EDGE 2
#define CLK_ADDRESS_MIRRORED_REPEAT 8
#define CLK_ADDRESS_NONE 0
#define CLK_ADDRESS_REPEAT 6
#define CLK_ARGB 0x10B7
#define CLK_BGRA 0x10B6
#define CLK_DEPTH 0x10BD
#define CLK_DEPTH_STENCIL 0x10BE
#define CLK_FILTER_LINEAR 0x20
#define CLK_FILTER_NEAREST 0x10
#define CLK_FLOAT 0x10DE
#define CLK_GLOBAL_MEM_FENCE 0x02
#define CLK_HALF_FLOAT 0x10DD
#define CLK_INTENSITY 0x10B8
#define CLK_LOCAL_MEM_FENCE 0x01
#define CLK_LUMINANCE 0x10B9
#define CLK_NORMALIZED_COORDS_FALSE 0
#define CLK_NORMALIZED_COORDS_TRUE 1
#define CLK_R 0x10B0
#define CLK_RA 0x10B3
#define CLK_RG 0x10B2
#define CLK_RGB 0x10B4
#define CLK_RGBA 0x10B5
#define CLK_RGBx 0x10BC
#define CLK_RGx 0x10BB
#define CLK_Rx 0x10BA
#define CLK_SIGNED_INT16 0x10D8
#define CLK_SIGNED_INT32 0x10D9
#define CLK_SIGNED_INT8 0x10D7
#define CLK_SNORM_INT16 0x10D1
#define CLK_SNORM_INT8 0x10D0
#define CLK_UNORM_INT16 0x10D3
#define CLK_UNORM_INT24 0x10DF
#define CLK_UNORM_INT8 0x10D2
#define CLK_UNORM_INT_101010 0x10D6
#define CLK_UNORM_SHORT_555 0x10D5
#define CLK_UNORM_SHORT_565 0x10D4
#define CLK_UNSIGNED_INT16 0x10DB
#define CLK_UNSIGNED_INT32 0x10DC
#define CLK_UNSIGNED_INT8 0x10DA
#define DBL_DIG 15
#define DBL_EPSILON 0x1.0p-52
#define DBL_MANT_DIG 53
#define DBL_MAX 0x1.fffffffffffffp1023
#define DBL_MAX_10_EXP +308
#define DBL_MAX_EXP +1024
#define DBL_MIN 0x1.0p-1022
#define DBL_MIN_10_EXP -307
#define DBL_MIN_EXP -1021
#define DBL_RADIX 2
#define FLT_DIG 6
#define FLT_EPSILON 0x1.0p-23f
#define FLT_MANT_DIG 24
#define FLT_MAX 0x1.fffffep127f
#define FLT_MAX_10_EXP +38
#define FLT_MAX_EXP +128
#define FLT_MIN 0x1.0p-126f
#define FLT_MIN_10_EXP -37
#define FLT_MIN_EXP -125
#define FLT_RADIX 2
#define FP_ILOGB0 INT_MIN
#define FP_ILOGBNAN INT_MAX
#define HUGE_VAL (__builtin_huge_val())
#define HUGE_VALF (__builtin_huge_valf())
#define INFINITY (__builtin_inff())
#define INT_MAX 2147483647
#define INT_MIN (-2147483647-1)
#define LONG_MAX 0x7fffffffffffffffL
#define LONG_MIN (-0x7fffffffffffffffL-1)
#define MAXFLOAT 0x1.fffffep127f
#define M_1_PI 0x1.45f306dc9c883p-2
#define M_1_PI_F 0.318309886183790671537767526745028724f
#define M_2_PI 0x1.45f306dc9c883p-1
#define M_2_PI_F 0.636619772367581343075535053490057448f
#define M_2_SQRTPI 0x1.20dd750429b6dp+0
#define M_2_SQRTPI_F 1.12837916709551257389615890312154517f
#define M_E 0x1.5bf0a8b145769p+1
#define M_E_F 2.71828182845904523536028747135266250f
#define M_LN10 0x1.26bb1bbb55516p+1
#define M_LN10_F 2.30258509299404568401799145468436421f
#define M_LN2 0x1.62e42fefa39efp-1
#define M_LN2_F 0.693147180559945309417232121458176568f
#define M_LOG10E 0x1.bcb7b1526e50ep-2
#define M_LOG10E_F 0.434294481903251827651128918916605082f
#define M_LOG2E 0x1.71547652b82fep+0
#define M_LOG2E_F 1.44269504088896340735992468100189214f
#define M_PI 0x1.921fb54442d18p+1
#define M_PI_2 0x1.921fb54442d18p+0
#define M_PI_2_F 1.57079632679489661923132169163975144f
#define M_PI_4 0x1.921fb54442d18p-1
#define M_PI_4_F 0.785398163397448309615660845819875721f
#define M_PI_F 3.14159265358979323846264338327950288f
#define M_SQRT1_2 0x1.6a09e667f3bcdp-1
#define M_SQRT1_2_F 0.707106781186547524400844362104849039f
#define M_SQRT2 0x1.6a09e667f3bcdp+0
#define M_SQRT2_F 1.41421356237309504880168872420969808f
#define NAN as_float(INT_MAX)
#define NULL ((void*)0)
#define SCHAR_MAX 127
#define SCHAR_MIN (-128)
#define SHRT_MAX 32767
#define SHRT_MIN (-32768)
#define UCHAR_MAX 255
#define UINT_MAX 0xffffffff
#define ULONG_MAX 0xffffffffffffffffUL
#define USHRT_MAX 65535
#define __half half
#define __kernel_exec(X,typen) __kernel __attribute__((work_group_size_hint(X, 1, 1))) __attribute__((vec_type_hint(typen)))
#define as_char(x) __builtin_astype((x), char)
#define as_char16(x) __builtin_astype((x), char16)
#define as_char2(x) __builtin_astype((x), char2)
#define as_char3(x) __builtin_astype((x), char3)
#define as_char4(x) __builtin_astype((x), char4)
#define as_char8(x) __builtin_astype((x), char8)
#define as_float(x) __builtin_astype((x), float)
#define as_float16(x) __builtin_astype((x), float16)
#define as_float2(x) __builtin_astype((x), float2)
#define as_float3(x) __builtin_astype((x), float3)
#define as_float4(x) __builtin_astype((x), float4)
#define as_float8(x) __builtin_astype((x), float8)
#define as_int(x) __builtin_astype((x), int)
#define as_int16(x) __builtin_astype((x), int16)
#define as_int2(x) __builtin_astype((x), int2)
#define as_int3(x) __builtin_astype((x), int3)
#define as_int4(x) __builtin_astype((x), int4)
#define as_int8(x) __builtin_astype((x), int8)
#define as_intptr_t(x) __builtin_astype((x), intptr_t)
#define as_long(x) __builtin_astype((x), long)
#define as_long16(x) __builtin_astype((x), long16)
#define as_long2(x) __builtin_astype((x), long2)
#define as_long3(x) __builtin_astype((x), long3)
#define as_long4(x) __builtin_astype((x), long4)
#define as_long8(x) __builtin_astype((x), long8)
#define as_ptrdiff_t(x) __builtin_astype((x), ptrdiff_t)
#define as_short(x) __builtin_astype((x), short)
#define as_short16(x) __builtin_astype((x), short16)
#define as_short2(x) __builtin_astype((x), short2)
#define as_short3(x) __builtin_astype((x), short3)
#define as_short4(x) __builtin_astype((x), short4)
#define as_short8(x) __builtin_astype((x), short8)
#define as_size_t(x) __builtin_astype((x), size_t)
#define as_uchar(x) __builtin_astype((x), uchar)
#define as_uchar16(x) __builtin_astype((x), uchar16)
#define as_uchar2(x) __builtin_astype((x), uchar2)
#define as_uchar3(x) __builtin_astype((x), uchar3)
#define as_uchar4(x) __builtin_astype((x), uchar4)
#define as_uchar8(x) __builtin_astype((x), uchar8)
#define as_uint(x) __builtin_astype((x), uint)
#define as_uint16(x) __builtin_astype((x), uint16)
#define as_uint2(x) __builtin_astype((x), uint2)
#define as_uint3(x) __builtin_astype((x), uint3)
#define as_uint4(x) __builtin_astype((x), uint4)
#define as_uint8(x) __builtin_astype((x), uint8)
#define as_uintptr_t(x) __builtin_astype((x), uintptr_t)
#define as_ulong(x) __builtin_astype((x), ulong)
#define as_ulong16(x) __builtin_astype((x), ulong16)
#define as_ulong2(x) __builtin_astype((x), ulong2)
#define as_ulong3(x) __builtin_astype((x), ulong3)
#define as_ulong4(x) __builtin_astype((x), ulong4)
#define as_ulong8(x) __builtin_astype((x), ulong8)
#define as_ushort(x) __builtin_astype((x), ushort)
#define as_ushort16(x) __builtin_astype((x), ushort16)
#define as_ushort2(x) __builtin_astype((x), ushort2)
#define as_ushort3(x) __builtin_astype((x), ushort3)
#define as_ushort4(x) __builtin_astype((x), ushort4)
#define as_ushort8(x) __builtin_astype((x), ushort8)
#define kernel_exec(X,typen) __kernel __attribute__((work_group_size_hint(X, 1, 1))) __attribute__((vec_type_hint(typen)))
#endif
#if __OPENCL_C_VERSION__ >= 200
#define ATOMIC_FLAG_INIT 0
#define ATOMIC_VAR_INIT(x) (x)
#define CLK_ABGR 0x10C3
#define CLK_DEVICE_QUEUE_FULL -161
#define CLK_ENQUEUE_FAILURE -101
#define CLK_ENQUEUE_FLAGS_NO_WAIT 0x0
#define CLK_ENQUEUE_FLAGS_WAIT_KERNEL 0x1
#define CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP 0x2
#define CLK_EVENT_ALLOCATION_FAILURE -100
#define CLK_IMAGE_MEM_FENCE 0x04
#define CLK_INVALID_ARG_SIZE -51
#define CLK_INVALID_EVENT_WAIT_LIST -57
#define CLK_INVALID_NDRANGE -160
#define CLK_INVALID_QUEUE -102
#define CLK_NULL_EVENT (__builtin_astype(((__SIZE_MAX__)), clk_event_t))
#define CLK_NULL_QUEUE 0
#define CLK_NULL_RESERVE_ID (__builtin_astype(((void*)(__SIZE_MAX__)), reserve_id_t))
#define CLK_OUT_OF_RESOURCES -5
#define CLK_PROFILING_COMMAND_EXEC_TIME 0x1
#define CLK_SUCCESS 0
#define CLK_sBGRA 0x10C2
#define CLK_sRGB 0x10BF
#define CLK_sRGBA 0x10C1
#define CLK_sRGBx 0x10C0
#define CL_COMPLETE 0x0
#define CL_QUEUED 0x3
#define CL_RUNNING 0x1
#define CL_SUBMITTED 0x2
#define MAX_WORK_DIM 3
#endif
#if __OPENCL_C_VERSION__ >= 300
#define CLK_UNORM_INT_101010_2 0x10E0
#endif
#if defined(__opencl_c_ext_image_raw10_raw12) && __OPENCL_C_VERSION__ >= 200
#define CLK_UNSIGNED_INT_RAW10_EXT 0x10E3
#define CLK_UNSIGNED_INT_RAW12_EXT 0x10E4
#endif
#if defined(__opencl_c_ext_image_unorm_int_2_101010) && __OPENCL_C_VERSION__ >= 200
#define CLK_UNORM_INT_2_101010_EXT 0x10E5
#endif
#if defined(__opencl_c_ext_image_unsigned_10x6_12x4_14x2) && __OPENCL_C_VERSION__ >= 200
#define CLK_UNORM_10X6_EXT 0x10E1
#define CLK_UNORM_12X4_EXT 0x10E9
#define CLK_UNORM_14X2_EXT 0x10EA
#define CLK_UNSIGNED_INT10X6_EXT 0x10E6
#define CLK_UNSIGNED_INT12X4_EXT 0x10E7
#define CLK_UNSIGNED_INT14X2_EXT 0x10E8
#endif
#if defined(cl_intel_device_side_avc_motion_estimation) && __OPENCL_C_VERSION__ >= 120
#define CLK_AVC_IME_PAYLOAD_INITIALIZE_INTEL 0x0
#define CLK_AVC_IME_RESULT_DUAL_REFERENCE_STREAMIN_INITIALIZE_INTEL 0x0
#define CLK_AVC_IME_RESULT_DUAL_REFERENCE_STREAMOUT_INITIALIZE_INTEL 0x0
#define CLK_AVC_IME_RESULT_INITIALIZE_INTEL 0x0
#define CLK_AVC_IME_RESULT_SINGLE_REFERENCE_STREAMIN_INITIALIZE_INTEL 0x0
#define CLK_AVC_IME_RESULT_SINGLE_REFERENCE_STREAMOUT_INITIALIZE_INTEL 0x0
#define CLK_AVC_ME_BIDIR_WEIGHT_HALF_INTEL 0x20
#define CLK_AVC_ME_BIDIR_WEIGHT_QUARTER_INTEL 0x10
#define CLK_AVC_ME_BIDIR_WEIGHT_THIRD_INTEL 0x15
#define CLK_AVC_ME_BIDIR_WEIGHT_THREE_QUARTER_INTEL 0x30
#define CLK_AVC_ME_BIDIR_WEIGHT_TWO_THIRD_INTEL 0x2B
#define CLK_AVC_ME_BLOCK_BASED_SKIP_4x4_INTEL 0x00
#define CLK_AVC_ME_BLOCK_BASED_SKIP_8x8_INTEL 0x80
#define CLK_AVC_ME_BORDER_REACHED_BOTTOM_INTEL 0x8
#define CLK_AVC_ME_BORDER_REACHED_LEFT_INTEL 0x0
#define CLK_AVC_ME_BORDER_REACHED_RIGHT_INTEL 0x2
#define CLK_AVC_ME_BORDER_REACHED_TOP_INTEL 0x4
#define CLK_AVC_ME_CHROMA_PREDICTOR_MODE_DC_INTEL 0x0
#define CLK_AVC_ME_CHROMA_PREDICTOR_MODE_HORIZONTAL_INTEL 0x1
#define CLK_AVC_ME_CHROMA_PREDICTOR_MODE_PLANE_INTEL 0x3
#define CLK_AVC_ME_CHROMA_PREDICTOR_MODE_VERTICAL_INTEL 0x2
#define CLK_AVC_ME_COST_PRECISION_DPEL_INTEL 0x3
#define CLK_AVC_ME_COST_PRECISION_HPEL_INTEL 0x1
#define CLK_AVC_ME_COST_PRECISION_PEL_INTEL 0x2
#define CLK_AVC_ME_COST_PRECISION_QPEL_INTEL 0x0
#define CLK_AVC_ME_FRAME_BACKWARD_INTEL 0x2
#define CLK_AVC_ME_FRAME_DUAL_INTEL 0x3
#define CLK_AVC_ME_FRAME_FORWARD_INTEL 0x1
#define CLK_AVC_ME_INITIALIZE_INTEL 0x0
#define CLK_AVC_ME_INTERLACED_SCAN_BOTTOM_FIELD_INTEL 0x1
#define CLK_AVC_ME_INTERLACED_SCAN_TOP_FIELD_INTEL 0x0
#define CLK_AVC_ME_INTRA_16x16_INTEL 0x0
#define CLK_AVC_ME_INTRA_4x4_INTEL 0x2
#define CLK_AVC_ME_INTRA_8x8_INTEL 0x1
#define CLK_AVC_ME_INTRA_LUMA_PARTITION_MASK_16x16_INTEL 0x6
#define CLK_AVC_ME_INTRA_LUMA_PARTITION_MASK_4x4_INTEL 0x3
#define CLK_AVC_ME_INTRA_LUMA_PARTITION_MASK_8x8_INTEL 0x5
#define CLK_AVC_ME_INTRA_LUMA_PARTITION_MASK_ALL_INTEL 0x0
#define CLK_AVC_ME_INTRA_NEIGHBOR_LEFT_MASK_ENABLE_INTEL 0x60
#define CLK_AVC_ME_INTRA_NEIGHBOR_UPPER_LEFT_MASK_ENABLE_INTEL 0x4
#define CLK_AVC_ME_INTRA_NEIGHBOR_UPPER_MASK_ENABLE_INTEL 0x10
#define CLK_AVC_ME_INTRA_NEIGHBOR_UPPER_RIGHT_MASK_ENABLE_INTEL 0x8
#define CLK_AVC_ME_LUMA_PREDICTOR_MODE_DC_INTEL 0x2
#define CLK_AVC_ME_LUMA_PREDICTOR_MODE_DIAGONAL_DOWN_LEFT_INTEL 0x3
#define CLK_AVC_ME_LUMA_PREDICTOR_MODE_DIAGONAL_DOWN_RIGHT_INTEL 0x4
#define CLK_AVC_ME_LUMA_PREDICTOR_MODE_HORIZONTAL_DOWN_INTEL 0x6
#define CLK_AVC_ME_LUMA_PREDICTOR_MODE_HORIZONTAL_INTEL 0x1
#define CLK_AVC_ME_LUMA_PREDICTOR_MODE_HORIZONTAL_UP_INTEL 0x8
#define CLK_AVC_ME_LUMA_PREDICTOR_MODE_PLANE_INTEL 0x4
#define CLK_AVC_ME_LUMA_PREDICTOR_MODE_VERTICAL_INTEL 0x0
#define CLK_AVC_ME_LUMA_PREDICTOR_MODE_VERTICAL_LEFT_INTEL 0x7
#define CLK_AVC_ME_LUMA_PREDICTOR_MODE_VERTICAL_RIGHT_INTEL 0x5
#define CLK_AVC_ME_MAJOR_16x16_INTEL 0x0
#define CLK_AVC_ME_MAJOR_16x8_INTEL 0x1
#define CLK_AVC_ME_MAJOR_8x16_INTEL 0x2
#define CLK_AVC_ME_MAJOR_8x8_INTEL 0x3
#define CLK_AVC_ME_MAJOR_BACKWARD_INTEL 0x1
#define CLK_AVC_ME_MAJOR_BIDIRECTIONAL_INTEL 0x2
#define CLK_AVC_ME_MAJOR_FORWARD_INTEL 0x0
#define CLK_AVC_ME_MINOR_4x4_INTEL 0x3
#define CLK_AVC_ME_MINOR_4x8_INTEL 0x2
#define CLK_AVC_ME_MINOR_8x4_INTEL 0x1
#define CLK_AVC_ME_MINOR_8x8_INTEL 0x0
#define CLK_AVC_ME_PARTITION_MASK_16x16_INTEL 0x7E
#define CLK_AVC_ME_PARTITION_MASK_16x8_INTEL 0x7D
#define CLK_AVC_ME_PARTITION_MASK_4x4_INTEL 0x3F
#define CLK_AVC_ME_PARTITION_MASK_4x8_INTEL 0x5F
#define CLK_AVC_ME_PARTITION_MASK_8x16_INTEL 0x7B
#define CLK_AVC_ME_PARTITION_MASK_8x4_INTEL 0x6F
#define CLK_AVC_ME_PARTITION_MASK_8x8_INTEL 0x77
#define CLK_AVC_ME_PARTITION_MASK_ALL_INTEL 0x0
#define CLK_AVC_ME_SAD_ADJUST_MODE_HAAR_INTEL 0x2
#define CLK_AVC_ME_SAD_ADJUST_MODE_NONE_INTEL 0x0
#define CLK_AVC_ME_SEARCH_WINDOW_CUSTOM_INTEL 0x8
#define CLK_AVC_ME_SEARCH_WINDOW_DIAMOND_INTEL 0x4
#define CLK_AVC_ME_SEARCH_WINDOW_EXHAUSTIVE_INTEL 0x0
#define CLK_AVC_ME_SEARCH_WINDOW_EXTRA_TINY_INTEL 0x3
#define CLK_AVC_ME_SEARCH_WINDOW_LARGE_DIAMOND_INTEL 0x5
#define CLK_AVC_ME_SEARCH_WINDOW_RESERVED0_INTEL 0x6
#define CLK_AVC_ME_SEARCH_WINDOW_RESERVED1_INTEL 0x7
#define CLK_AVC_ME_SEARCH_WINDOW_SMALL_INTEL 0x1
#define CLK_AVC_ME_SEARCH_WINDOW_TINY_INTEL 0x2
#define CLK_AVC_ME_SKIP_BLOCK_16x16_BACKWARD_ENABLE_INTEL (0x2 << 24)
#define CLK_AVC_ME_SKIP_BLOCK_16x16_DUAL_ENABLE_INTEL (0x3 << 24)
#define CLK_AVC_ME_SKIP_BLOCK_16x16_FORWARD_ENABLE_INTEL (0x1 << 24)
#define CLK_AVC_ME_SKIP_BLOCK_8x8_0_BACKWARD_ENABLE_INTEL (0x2 << 24)
#define CLK_AVC_ME_SKIP_BLOCK_8x8_0_FORWARD_ENABLE_INTEL (0x1 << 24)
#define CLK_AVC_ME_SKIP_BLOCK_8x8_1_BACKWARD_ENABLE_INTEL (0x2 << 26)
#define CLK_AVC_ME_SKIP_BLOCK_8x8_1_FORWARD_ENABLE_INTEL (0x1 << 26)
#define CLK_AVC_ME_SKIP_BLOCK_8x8_2_BACKWARD_ENABLE_INTEL (0x2 << 28)
#define CLK_AVC_ME_SKIP_BLOCK_8x8_2_FORWARD_ENABLE_INTEL (0x1 << 28)
#define CLK_AVC_ME_SKIP_BLOCK_8x8_3_BACKWARD_ENABLE_INTEL (0x2 << 30)
#define CLK_AVC_ME_SKIP_BLOCK_8x8_3_FORWARD_ENABLE_INTEL (0x1 << 30)
#define CLK_AVC_ME_SKIP_BLOCK_8x8_BACKWARD_ENABLE_INTEL (0xAA << 24)
#define CLK_AVC_ME_SKIP_BLOCK_8x8_DUAL_ENABLE_INTEL (0xFF << 24)
#define CLK_AVC_ME_SKIP_BLOCK_8x8_FORWARD_ENABLE_INTEL (0x55 << 24)
#define CLK_AVC_ME_SKIP_BLOCK_PARTITION_16x16_INTEL 0x0
#define CLK_AVC_ME_SKIP_BLOCK_PARTITION_8x8_INTEL 0x4000
#define CLK_AVC_ME_SLICE_TYPE_BPRED_INTEL 0x1
#define CLK_AVC_ME_SLICE_TYPE_INTRA_INTEL 0x2
#define CLK_AVC_ME_SLICE_TYPE_PRED_INTEL 0x0
#define CLK_AVC_ME_SUBPIXEL_MODE_HPEL_INTEL 0x1
#define CLK_AVC_ME_SUBPIXEL_MODE_INTEGER_INTEL 0x0
#define CLK_AVC_ME_SUBPIXEL_MODE_QPEL_INTEL 0x3
#define CLK_AVC_REF_PAYLOAD_INITIALIZE_INTEL 0x0
#define CLK_AVC_REF_RESULT_INITIALIZE_INTEL 0x0
#define CLK_AVC_SIC_PAYLOAD_INITIALIZE_INTEL 0x0
#define CLK_AVC_SIC_RESULT_INITIALIZE_INTEL 0x0
#endif
#if defined(cl_khr_fp16)
#define HALF_DIG 3
#define HALF_EPSILON ((0x1.0p-10h))
#define HALF_MANT_DIG 11
#define HALF_MAX ((0x1.ffcp15h))
#define HALF_MAX_10_EXP +4
#define HALF_MAX_EXP +16
#define HALF_MIN ((0x1.0p-14h))
#define HALF_MIN_10_EXP -4
#define HALF_MIN_EXP -13
#define HALF_RADIX 2
#define M_1_PI_H 0.318309886183790671537767526745028724h
#define M_2_PI_H 0.636619772367581343075535053490057448h
#define M_2_SQRTPI_H 1.12837916709551257389615890312154517h
#define M_E_H 2.71828182845904523536028747135266250h
#define M_LN10_H 2.30258509299404568401799145468436421h
#define M_LN2_H 0.693147180559945309417232121458176568h
#define M_LOG10E_H 0.434294481903251827651128918916605082h
#define M_LOG2E_H 1.44269504088896340735992468100189214h
#define M_PI_2_H 1.57079632679489661923132169163975144h
#define M_PI_4_H 0.785398163397448309615660845819875721h
#define M_PI_H 3.14159265358979323846264338327950288h
#define M_SQRT1_2_H 0.707106781186547524400844362104849039h
#define M_SQRT2_H 1.41421356237309504880168872420969808h
#define as_half(x) __builtin_astype((x), half)
#define as_half16(x) __builtin_astype((x), half16)
#define as_half2(x) __builtin_astype((x), half2)
#define as_half3(x) __builtin_astype((x), half3)
#define as_half4(x) __builtin_astype((x), half4)
#define as_half8(x) __builtin_astype((x), half8)
#endif
#if defined(cl_khr_fp64)
#define as_double(x) __builtin_astype((x), double)
#define as_double16(x) __builtin_astype((x), double16)
#define as_double2(x) __builtin_astype((x), double2)
#define as_double3(x) __builtin_astype((x), double3)
#define as_double4(x) __builtin_astype((x), double4)
#define as_double8(x) __builtin_astype((x), double8)
#endif
