#!/usr/bin/env python3
"""Writes a still life as a GLB file: brass, wax, glass, fruit and books on a wooden tray.

It has textures, vertex colours, metal, transparency and instances, and no normals.
usage: candlestick.py OUT.glb
"""
import sys
from collections.abc import Callable, Sequence
from math import cos, exp, hypot, pi, sin
from pathlib import Path

from gltf import Json, Model, Rows, png

Vector = Sequence[float]
Paint = Callable[[float, float, float], Vector]

CANDLE, GLASS, BOOKS = (-0.35, 0, -0.15), (-1.2, 0, 1.05), (1.2, 0, -0.95)
APPLES = (0.35, 0, 1.35), (1.2, 0, 0.8)


def rounded(profile: Rows, passes: int = 2) -> Rows:
    """Cuts each corner of a list of (radius, height) off, again and again."""
    for _ in range(passes):
        profile = [profile[0], *([a + (b - a) * share for a, b in zip(start, end)]
                                 for start, end in zip(profile, profile[1:])
                                 for share in (0.25, 0.75)), profile[-1]]
    return profile


def lathe(model: Model, material: int, profile: Rows, paint: Paint | None = None,
          swell: Callable[[float, float], float] = lambda angle, height: 1) -> int:
    """Turns a profile, given from the bottom up, about the y axis."""
    sides = 96
    angles = [2 * pi * side / sides for side in range(sides)]
    points = [(radius * swell(angle, y) * sin(angle), y, radius * swell(angle, y) * cos(angle))
              for radius, y in profile for angle in angles]
    indices = [(ring + up) * sides + (side + on) % sides
               for ring in range(len(profile) - 1) for side in range(sides)
               for on, up in ((0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1))]
    attributes: dict[str, Rows] = {
        "POSITION": points,
        "TEXCOORD_0": [(0.5 + x / 5.4, 0.5 + z / 5.4) for x, _, z in points]}
    if paint:
        attributes["COLOR_0"] = [paint(*point) for point in points]
    return model.mesh(material, indices, **attributes)


def box(model: Model, material: int) -> int:
    corners = [(x, y, z) for x in (-0.5, 0.5) for y in (0, 1) for z in (-0.5, 0.5)]
    faces = "0132", "4675", "0451", "2376", "0264", "1573"
    return model.mesh(material, [int(face[k]) for face in faces for k in (0, 1, 2, 0, 2, 3)],
                      POSITION=corners)


def wood(u: float, v: float) -> list[int]:
    plank = int(v * 7 + 0.5)
    rings = 150 * v + 2.5 * sin(7 * u + 5 * plank) + 0.8 * sin(19 * u + 23 * v) + 9 * plank
    shade = 0.88 + 0.05 * sin(plank * 2.4) + 0.06 * sin(rings) + 0.04 * sin(3.7 * rings + 9 * u)
    if (v * 7 + 0.5) % 1 < 0.025:
        shade *= 0.55
    return [int(channel * shade) for channel in (205, 146, 92)]


def shadows(x: float, _: float, z: float) -> Vector:
    light = 1.0
    for (at_x, _, at_z), radius in (CANDLE, 0.95), (GLASS, 0.42), (BOOKS, 1.05), *(
            (apple, 0.42) for apple in APPLES):
        light *= 1 - 0.85 * exp(-(hypot(x - at_x - 0.1, z - at_z + 0.05) / radius) ** 4)
    return light, light, light, 1


def add_tray(model: Model) -> None:
    size = 384
    grain = model.texture(png([[wood(x / size, y / size) for x in range(size)]
                               for y in range(size)]))
    rim = rounded([(0, -0.16), (2.55, -0.16), (2.72, -0.1), (2.78, 0.14), (2.64, 0.16), (2.6, 0)])
    floor = [(2.55 * (1 - ring / 50), 0) for ring in range(51)]
    model.place(mesh=lathe(model, model.material(texture=grain, roughness=0.75), [*rim, *floor],
                           shadows))


def add_candle(model: Model) -> None:
    brass = model.material((0.85, 0.55, 0.16, 1), metal=1, roughness=0.22)
    holder = [(0.8, 0), (0.84, 0.07), (0.74, 0.12), (0.66, 0.12), (0.6, 0.22), (0.3, 0.3),
              (0.12, 0.46), (0.12, 0.56), (0.26, 0.6), (0.12, 0.68), (0.1, 0.76), (0.3, 0.98),
              (0.26, 1.2), (0.09, 1.42), (0.09, 1.5), (0.2, 1.55), (0.1, 1.62), (0.4, 1.68),
              (0.54, 1.78), (0.44, 1.78), (0.24, 1.74), (0.22, 1.9), (0.29, 1.98), (0.16, 2)]
    model.place(mesh=lathe(model, brass, rounded(holder)), translation=CANDLE)

    def drips(angle: float, y: float) -> float:
        length = 0.08 + 0.6 * max(0, sin(4 * angle + 1)) ** 6 * (0.6 + 0.4 * sin(angle + 2))
        return 1 + 0.13 / (1 + exp(min(50, (3.1 - y - length) * 45)))

    shaft = [(0.18, 1.9 + step * 0.015) for step in range(80)]
    top = rounded([(0.18, 3.1), (0.17, 3.15), (0.12, 3.09), (0, 3.07)])
    wax = model.material(roughness=0.55, emissiveFactor=(0.03, 0.015, 0.002))
    model.place(translation=CANDLE, mesh=lathe(
        model, wax, [*shaft, *top], lambda x, y, z: (0.9, 1 - 0.1 * y, 1.3 - 0.32 * y, 1), drips))
    model.place(translation=CANDLE, mesh=lathe(model, model.material((0.01, 0.01, 0.01, 1)),
                                               [(0.014, 3.05), (0.014, 3.26), (0, 3.27)]))
    unlit: Json = {"KHR_materials_unlit": {}}
    flame = rounded([(0, 0), (0.14, 0.1), (0.11, 0.32), (0.03, 0.55), (0, 0.66)], 3)
    for scale, color in (0.68, (1, 0.95, 0.6, 1)), (1, (1, 0.5, 0.06, 0.6)):
        fire = model.material(color, alphaMode="BLEND", extensions=unlit)
        model.place(mesh=lathe(model, fire, flame), scale=[scale] * 3,
                    translation=(CANDLE[0], 3.2 - 0.04 * scale, CANDLE[2]))


def add_glass(model: Model) -> None:
    glass = model.material((0.7, 0.85, 0.95, 0.22), metal=0.7, roughness=0.12, alphaMode="BLEND",
                           doubleSided=True)
    outline = [(0.38, 0.01), (0.38, 0.04), (0.06, 0.09), (0.04, 0.3), (0.04, 0.68), (0.3, 0.8),
               (0.47, 1.1), (0.43, 1.45), (0.35, 1.72)]
    model.place(mesh=lathe(model, glass, rounded(outline)), translation=GLASS)
    wine = rounded([(0, 0.74), (0.27, 0.82), (0.41, 1.06), (0.415, 1.18)])
    model.place(translation=GLASS, mesh=lathe(
        model, model.material((0.28, 0.005, 0.03, 1), roughness=0.2), [*wine, (0, 1.18)]))


def add_apples(model: Model) -> None:
    def blush(x: float, y: float, z: float) -> Vector:
        green = min(1, max(0, 0.1 - 1.3 * x + 0.5 * (y - 0.4) + 0.05 * sin(45 * z + 30 * x)))
        return 0.62, 0.02 + 0.45 * green ** 2, 0.02, 1

    outline = [(0, 0.08), (0.12, -0.02), (0.3, 0.05), (0.44, 0.4), (0.34, 0.72), (0.14, 0.74),
               (0, 0.58)]
    apple = lathe(model, model.material(roughness=0.35), rounded(outline, 3), blush,
                  lambda angle, y: 1 + 0.02 * sin(5 * angle))
    stalk = lathe(model, model.material((0.08, 0.04, 0.01, 1)),
                  [(0.012, 0.55), (0.024, 0.86), (0, 0.86)])
    for place, turn in zip(APPLES, (0.3, -0.5)):
        for mesh in apple, stalk:
            model.place(mesh=mesh, translation=place, rotation=(0, sin(turn), 0, cos(turn)))


def add_books(model: Model) -> None:
    pages = box(model, model.material((0.85, 0.78, 0.6, 1)))
    covers = (0.02, 0.09, 0.25, 1), (0.3, 0.03, 0.02, 1), (0.03, 0.2, 0.1, 1)
    for level, (color, turn) in enumerate(zip(covers, (0.2, 0.07, 0.3))):
        cover = box(model, model.material(color, roughness=0.6))
        parts = [(pages, (0, 0.03, 0), (1.24, 0.22, 1.52)), (cover, (0, 0, 0), (1.3, 0.03, 1.6)),
                 (cover, (0, 0.25, 0), (1.3, 0.03, 1.6)), (cover, (-0.66, 0, 0), (0.04, 0.28, 1.6))]
        size = 1 - 0.1 * level
        model.place(translation=(BOOKS[0], 0.28 * level, BOOKS[2]), scale=(size, 1, size),
                    rotation=(0, sin(turn), 0, cos(turn)),
                    children=[model.add("nodes", {"mesh": mesh, "translation": at, "scale": scale})
                              for mesh, at, scale in parts])


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    model = Model()
    for add in add_tray, add_candle, add_glass, add_apples, add_books:
        add(model)
    model.save(Path(sys.argv[1]))


if __name__ == "__main__":
    main()
