import json
import random
from pathlib import Path

import pytest

from semacheck.targets.gpus import expand_family

PORTABILITY = Path(__file__).parents[1] / "examples/portability.hip"
PIECES = [
    "#ifdef __GFX9__\n  v[0] = nowhere;\n#endif",
    "#if __has_builtin(__builtin_amdgcn_permlane16)\n  int unused;\n#endif",
    "#if __gfx1100__ || __gfx942__\n  return;\n#endif",
    "  v[1] = __builtin_amdgcn_sdot4(v[0], v[1], 0, false);",
    "  v[2] = __builtin_amdgcn_mov_dpp(v[2], 0x142, 15, 15, false);",
    "  v[3] = __builtin_amdgcn_global_atomic_fadd_f32((global float *)v, 1);",
    "  __builtin_amdgcn_buffer_wbinvl1();",
    "  __builtin_amdgcn_global_load_lds(v, s, 16, 0, 0);",
    "  v[4] = __builtin_amdgcn_ballot_w64(v[4]);",
    "  if (__builtin_amdgcn_wavefrontsize() == 32) __builtin_amdgcn_s_waitcnt(0);",
    "  s[get_local_id(0)] = v[5]; barrier(CLK_LOCAL_MEM_FENCE); v[5] = s[v[6]];",
    "#if __AMDGCN_WAVEFRONT_SIZE == 64\n#endif",
]


def said_of(report, target):
    return sorted(
        json.dumps(found | {"targets": None})
        for found in report["diagnostics"]
        if target in found["targets"]
    )


@pytest.mark.parametrize("seed", range(20))
def test_a_target_is_judged_alike_in_any_company(check, seed):
    chance = random.Random(seed)
    body = "\n".join(chance.sample(PIECES, 5))
    text = f"kernel void k(global int *v) {{\n  local int s[20000];\n{body}\n}}\n"
    targets = chance.sample([*expand_family("all"), "gfx908:xnack-", "gfx950"], 7)
    together = check(text, "-Wall", f"--offload-arch={','.join(targets)}")
    assert together["diagnostics"]
    for target in targets:
        alone = check(text, "-Wall", f"--offload-arch={target}")
        assert said_of(together, target) == said_of(alone, target)


def errors(check, text, *flags, name="k.cl"):
    found = check(text, *flags, name=name)["diagnostics"]
    return [one for one in found if one["severity"] == "error"]


GAP = "__builtin_amdgcn_buffer_wbinvl1()"


@pytest.mark.parametrize(
    ("body", "count"),
    [
        (f"{GAP};", 1),
        (f"if (n) {GAP};", 1),
        ("flush(1);", 1),
        ("flush(n);", 1),
        ("flush(0);", 0),
        (f"while (0) {GAP};", 0),
        (f"int off = 0; if (off && n) {GAP};", 0),
        (f"for (int i = 0; i < 0; i++) {GAP};", 0),
        (f"for (int i = 0; i < 4; i++) if (i == 2) {GAP};", 1),
        (f"if (__builtin_amdgcn_wavefrontsize() == 32) {GAP};", 0),
        (f"if (__builtin_amdgcn_wavefrontsize() == 64) {GAP};", 1),
        ("*v = __builtin_amdgcn_log_clampf(*v);", 1),
        ("float dropped = __builtin_amdgcn_log_clampf(*v);", 0),
    ],
)
def test_a_gap_counts_only_where_the_call_stays(check, body, count):
    text = f"""static void flush(int on) {{ if (on) {GAP}; }}
kernel void k(global float *v, int n) {{ {body} }}"""
    assert len(errors(check, text, "-mcpu=gfx942")) == count


@pytest.mark.parametrize(
    ("body", "count"),
    [
        ("*v = scaled(*v, n);", 1),
        ("*v = scaled(*v, v[1] > 0);", 1),
        ("*v = scaled(*v, 1);", 0),
        ("for (int i = 0; i < 2; i++) v[i] = scaled(*v, i);", 0),
    ],
)
def test_late_constants(check, body, count):
    text = f"""static float scaled(float x, bool first) {{
  bool flag;
  return __builtin_amdgcn_div_scalef(x, 2, first, &flag);
}}
kernel void k(global float *v, int n) {{ {body} }}"""
    assert len(errors(check, text, "-mcpu=gfx90a", "-cl-std=CL2.0")) == count


@pytest.mark.parametrize(
    ("body", "count"),
    [
        ("a[t] = v[t]; SYNC; v[t] = a[t ^ 1];", 0),
        ("a[t] = b[t] = v[t]; SYNC; v[t] = a[t ^ 1] + b[t ^ 1];", 1),
        ("a[t] = b[t] = v[t]; SYNC; v[t] = a[t ^ 1];", 0),
        ("a[t] = v[t]; SYNC; v[t] = a[t ^ 1] + b[t];", 0),
        ("a[t] = b[0] = v[t]; SYNC; v[t] = a[t ^ 1] + b[0];", 0),
        ("a[t] = b[t] = v[t]; v[t] = a[t ^ 1] + b[t];", 0),
        ("swap(a, v); swap(b + 1, v);", 1),
        ("swap(a, v); if (0) swap(b, v);", 0),
    ],
)
def test_local_memory_counts_what_cannot_be_dropped(check, body, count):
    text = f"""#define SYNC barrier(CLK_LOCAL_MEM_FENCE)
static void swap(local int *s, global int *v) {{ int t = get_local_id(0); s[t] = v[t]; SYNC; v[t] = s[t ^ 1]; }}
kernel void k(global int *v) {{ local int a[10000], b[10000]; int t = get_local_id(0); {body} }}"""  # noqa: E501
    assert len(errors(check, text, "-mcpu=gfx90a")) == count


def test_local_memory_of_callees_and_instances(check):
    text = """#include <hip/hip_runtime.h>
template <int N> __device__ int swapped(int x) {
  __shared__ int s[N];
  s[threadIdx.x] = x;
  __syncthreads();
  return s[threadIdx.x ^ 1];
}
template <int N> __global__ void k(int *v) { *v = swapped<N>(swapped<N>(swapped<9000>(*v))); }
void host(int *v) { k<7000><<<1, 1>>>(v); k<8000><<<1, 1>>>(v); }"""
    [error] = errors(check, text, name="k.hip")
    assert error["message"] == "local memory (68000) exceeds limit (65536) in 'k<8000>'"
    assert "gfx950" not in error["targets"]


def test_help_gives_gpus_guard_and_counterpart(check):
    found = errors(check, PORTABILITY.read_text(), "-mcpu=gfx1201", name="k.hip")
    missing, gap = found[0]["help"], found[1]["help"]
    assert "#if __has_builtin(__builtin_amdgcn_mfma_f32_16x16x16f16)" in missing
    assert "is on gfx908, gfx90a" in missing
    assert "'#if defined(__GFX11__)'" in gap
    assert "'__builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12' on gfx1200, gfx1201" in gap


def test_wave_size_flag_changes_what_builds(check):
    text = "kernel void k(global uint *v) { *v = __builtin_amdgcn_ballot_w32(*v); }"
    assert not errors(check, text, "-mcpu=gfx1100")
    assert errors(check, text, "-mcpu=gfx1100", "-mwavefrontsize64")


def test_matrix(semacheck):
    command = ["matrix", "--offload-arch=gfx908,gfx950,gfx1100", PORTABILITY]
    outcome = semacheck(*command, "--format=json")
    statuses = {
        kernel["name"]: "".join(cell["status"][0] for cell in kernel["targets"].values())
        for kernel in json.loads(outcome.out)["kernels"]
    }
    assert outcome.status == 1
    assert statuses == {
        "scale": "bbb",
        "mfma_half": "bbf",
        "mfma_double": "fbb",
        "wmma_half": "ffb",
        "transpose<64>": "bbb",
        "transpose<160>": "fbf",
    }
    assert "| transpose\\<64\\> | ✓ | ✓ | ✓ |" in semacheck(*command, "--format=markdown").out
    assert "exceeds limit" in " ".join(semacheck(*command).out.split())


def test_matrix_blames_a_fault_outside_kernels_on_all(write, semacheck):
    write("k.cl", '#ifdef __GFX11__\n#include "absent.h"\n#endif\nkernel void k(void) {}\n')
    outcome = semacheck("matrix", "--offload-arch=gfx908,gfx1100", "--format=markdown", "k.cl")
    assert "| k | ✓ | ✗ 1 |" in outcome.out


def test_builtins(semacheck):
    def listed(*words):
        return json.loads(semacheck("builtins", "--format=json", *words).out)

    names = [entry["name"] for entry in listed("mfma*", "--offload-arch=gfx908")]
    assert "__builtin_amdgcn_mfma_f32_4x4x1f32" in names
    assert "__builtin_amdgcn_mfma_f64_16x16x4f64" not in names
    assert listed("div_scalef")[0]["constant_operands"] == [3]
    assert listed("global_atomic_fadd_f32", "-mcpu=gfx908")[0]["signature"].startswith("void ")
    assert "did you mean 'readlane'" in semacheck("builtins", "readlain").err


def test_targets(semacheck):
    shown = semacheck("targets", "gfx908").out
    assert all(fact in shown for fact in ("cdna1", "MI100", "64 KiB", "mai-insts"))
    assert len(json.loads(semacheck("targets", "rdna4", "--format=json").out)) == 2


@pytest.mark.parametrize(
    ("generic", "lacked"),
    [
        ("gfx9-generic", "s_barrier_signal"),
        ("gfx9-4-generic", "buffer_wbinvl1"),
        ("gfx10-1-generic", "s_barrier_signal"),
        ("gfx10-3-generic", "s_barrier_signal"),
        ("gfx11-generic", "buffer_wbinvl1"),
        ("gfx12-generic", "buffer_wbinvl1"),
    ],
)
def test_generic_targets(check, generic, lacked):
    macro = f"__{generic.replace('-', '_')}__"
    call = f"__builtin_amdgcn_{lacked}({'-1' * ('signal' in lacked)});"
    text = f"#ifdef {macro}\nkernel void k(void) {{ {call} }}\n#endif\n"
    [found] = check(text, f"--offload-arch={generic},gfx90a")["diagnostics"]
    assert (found["severity"], found["line"], found["targets"]) == ("error", 2, [generic])
