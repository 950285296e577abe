"""Made-up kernels of a given length."""

from __future__ import annotations

import random

_STATEMENTS = (
    "{f} = mad({f}, {s}, native_divide({f}, (float4)({n}.0f)));",
    "{s} = fmax(dot({f}, {f}), {s}) + sqrt(fabs({f}.y));",
    "{f}.xy = clamp({f}.zw * {s}, 0.0f, {n}.0f);",
    "{i} = min({i} + {n}, (int)get_global_size(0) - 1);",
    "{f} = read_imagef(image, sampler, (int2)({i}, {i} + {n}));",
    "if ({s} > {n}.5f) {f} = mix({f}, normalize({f}), exp(-{s}));",
    "for (int k = 0; k < {n}; k++) {s} += length(vload4({i} + k, data));",
    "{i} = convert_int_sat(floor({s} * {n})) ^ rotate(as_int({s}), {i});",
    "{f} = select(pow({f}, {f}), log({f}), isgreater({f}, (float4)({s})));",
    "vstore4({f}, mad24({i}, {n}, {i}), data);",
)
_HEAD = """kernel void step{number}(global float *data, image2d_t image, sampler_t sampler) {{
  int i0 = get_global_id(0), i1 = get_local_id(0), i2 = get_group_id(0);
  float s0 = data[i0], s1 = data[i1], s2 = data[i2];
  float4 f0 = s0, f1 = s1, f2 = s2;"""
_LINES_PER_KERNEL = 40


class _Names(dict[str, str]):
    def __init__(self, chance: random.Random) -> None:
        self._chance = chance

    def __missing__(self, kind: str) -> str:
        number = self._chance.randrange
        return str(number(1, 99)) if kind == "n" else f"{kind}{number(3)}"


def opencl(lines: int) -> str:
    chance = random.Random(lines)
    text: list[str] = []
    for number in range(lines // _LINES_PER_KERNEL):
        text.append(_HEAD.format(number=number))
        for _ in range(_LINES_PER_KERNEL - 5):
            text.append("  " + chance.choice(_STATEMENTS).format_map(_Names(chance)))
        text.append("}")
    return "\n".join(text) + "\n"
