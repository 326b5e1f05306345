"""Colours, textures and transparency."""
import json
import math
import unittest
from collections.abc import Sequence
from typing import Any

from gltf import Json, Model, png
from rendering import QUARTERS, SQUARE, SQUARE_OBJ, UPRIGHT, Picture, RenderTest, square

UNLIT: Json = {"KHR_materials_unlit": {}}
CLAMP, MIRROR = 33071, 33648


def half_clear(alpha: int) -> bytes:
    """Red, and on its right half of that alpha."""
    return png([[(255, 0, 0, 255)] * 32 + [(255, 0, 0, alpha)] * 32] * 4)


class Classic(RenderTest):

    def with_material(self, lines: str, warnings: Sequence[str] = ()) -> Picture:
        """A square with that material, before a green one."""
        self.write("a.mtl", f"newmtl front\n{lines}\nnewmtl back\nKd 0 1 0\n")
        behind = "".join(f"v {x} {y} -0.01\n" for x, y, _ in SQUARE) + "usemtl back\nf 5 6 7 8\n"
        return self.render("a.obj", f"mtllib a.mtl\nusemtl front\n{SQUARE_OBJ}{behind}",
                           warnings=warnings)

    def test_colours(self) -> None:
        self.assertEqual(self.with_material("Kd 0 0 1").hue(), "blue")
        self.assertEqual(self.with_material("Kd 0 0 0\nKe 1 0 1").hue(), "magenta")
        self.assertEqual(self.with_material("Kd 1 0 0\nKs 1 1 1\nNs 1").hue(), "red")

    def test_a_texture_is_upright_whatever_grey_lies_under_it(self) -> None:
        self.write("Maps/Red brické.PNG", QUARTERS)
        for reference in "Maps/Red brické.PNG", r"C:\old\maps\red BRICKÉ.png":
            for color in "0 0 0", "0.6 0.6 0.6":
                self.assertEqual(
                    self.with_material(f"Kd {color}\nmap_Kd {reference}").quarters(), UPRIGHT)

    def test_a_map_is_scaled_and_moved(self) -> None:
        self.write("q.png", QUARTERS)
        self.assertEqual(
            self.with_material("map_Kd -s 1 0.5 1 -o 0.5 0 0 q.png").quarters(),
            "grey blue grey blue")

    def test_a_texture_that_cannot_be_read_is_a_warning(self) -> None:
        picture = self.with_material("Kd 0 0 1\nmap_Kd gone.png\nmap_d gone.png",
                                     ["texture 'gone.png': not found"])
        self.assertEqual(picture.hue(), "blue")
        self.write("bad.png", "This is not an image.")
        picture = self.with_material("Kd 0 0 0\nmap_Kd bad.png",
                                     ["texture 'bad.png': it is not an image of a known format"])
        self.assertEqual(picture.hue(), "grey")

    def test_the_material_library_is_found_like_a_texture(self) -> None:
        self.write("models/My Lib.MTL", "\ufeffnewmtl m\r\nKd 1 0 0\r\n")
        self.assertEqual(
            self.render("models/a.obj", "mtllib my lib.mtl\nusemtl m\n" + SQUARE_OBJ).hue(), "red")
        picture = self.render("models/a.obj", "mtllib gone.mtl\nusemtl m\n" + SQUARE_OBJ,
                              warnings=["material library 'gone.mtl' not found"])
        self.assertEqual(picture.hue(), "grey")

    def test_transparency(self) -> None:
        self.assertEqual(self.with_material("Kd 1 0 0\nd 0.5").hue(), "yellow")
        self.write("mask.png", png([[(255, 255, 255)] * 32 + [(0, 0, 0)] * 32]))
        self.write("cut.png", half_clear(0))
        self.write("soft.png", half_clear(128))
        for lines, right in (("map_Kd cut.png", "green"), ("Kd 1 0 0\nmap_d mask.png", "green"),
                             ("map_Kd soft.png", "yellow"), ("map_Kd soft.png\nmap_d soft.png",
                                                             "yellow")):
            self.assertEqual(
                self.with_material(lines).quarters(), f"red {right} red {right}", lines)

    def test_a_wholly_transparent_model_is_shown(self) -> None:
        self.write("a.mtl", "newmtl m\nKd 1 0 0\nd 0\n")
        picture = self.render("a.obj", "mtllib a.mtl\nusemtl m\n" + SQUARE_OBJ,
                              warnings=["every material is fully transparent; drawing them opaque"])
        self.assertEqual(picture.hue(), "red")


class Gltf(RenderTest):

    def setUp(self) -> None:
        super().setUp()
        self.model = Model()

    def show(self, **material: Any) -> Picture:
        """Replaces the scene by a square of that material."""
        self.model.document["scenes"][0]["nodes"] = []
        self.model.place(mesh=square(self.model, self.model.material(**material)))
        return self.render("a.glb", self.model)

    def test_colours_are_linear(self) -> None:
        self.assertEqual(
            self.show(color=(0.2159, 1, 0, 0.1), extensions=UNLIT).at(0.5, 0.5), (128, 255, 0))

    def test_vertex_colours_multiply(self) -> None:
        material = self.model.material((1, 1, 0, 1), extensions=UNLIT)
        self.model.place(mesh=square(self.model, material, COLOR_0=[(0.2159, 1, 1, 0)] * 4))
        self.assertEqual(self.render("a.glb", self.model).at(0.5, 0.5), (128, 255, 0))

    def test_vertex_colours_without_alpha_are_opaque(self) -> None:
        material = self.model.material(alphaMode="BLEND", extensions=UNLIT)
        self.model.place(mesh=square(self.model, material, COLOR_0=[(1, 0, 0)] * 4))
        self.assertEqual(self.render("a.glb", self.model).at(0.5, 0.5), (255, 0, 0))

    def test_metal_keeps_its_colour(self) -> None:
        for roughness in 0, 0.5, 1:
            self.assertEqual(
                self.show(color=(1, 0.8, 0.05, 1), metal=1, roughness=roughness).hue(), "yellow")

    def test_embedded_textures(self) -> None:
        texture = self.model.texture(QUARTERS)
        self.assertEqual(self.show(texture=texture).quarters(), UPRIGHT)
        self.assertEqual(
            self.show(color=(0, 0, 0, 1), emissiveTexture=texture,
                      emissiveFactor=(1, 1, 1)).quarters(), UPRIGHT)

    def test_a_second_set_of_coordinates(self) -> None:
        material = self.model.material(texture=self.model.texture(QUARTERS) | {"texCoord": 1})
        self.model.place(mesh=square(self.model, material, TEXCOORD_1=[(0.75, 0.25)] * 4))
        self.assertEqual(self.render("a.glb", self.model).quarters(), "green green green green")

    def test_transforms_and_wrapping(self) -> None:
        cases: list[tuple[Json, dict[str, int], str]] = [
            ({"offset": (0.5, 0)}, {}, "green red grey blue"),
            ({"offset": (0, 0.5), "scale": (0.5, 0.5)}, {}, "blue blue blue blue"),
            ({"offset": (1, 0)}, {"wrapS": MIRROR}, "green red grey blue"),
            ({"offset": (0, 1)}, {"wrapT": CLAMP}, "blue grey blue grey"),
            ({"rotation": math.pi / 2}, {}, "blue red grey green"),
            ({"rotation": math.pi / 2, "scale": (0.5, 1)}, {}, "blue blue grey grey"),
        ]
        for transform, sampler, expected in cases:
            texture = self.model.texture(QUARTERS, **sampler)
            texture["extensions"] = {"KHR_texture_transform": transform}
            self.assertEqual(self.show(texture=texture).quarters(), expected, transform)

    def test_alpha_modes(self) -> None:
        texture = self.model.texture(half_clear(100))
        self.assertEqual(self.show(texture=texture, extensions=UNLIT).at(0.8, 0.5), (255, 0, 0))
        wide = len(self.show(texture=texture, alphaMode="MASK", alphaCutoff=0.3).drawn)
        self.assertAlmostEqual(
            len(self.show(texture=texture, alphaMode="MASK").drawn) / wide, 0.5, delta=0.08)
        picture = self.show(texture=texture, alphaMode="BLEND", extensions=UNLIT)
        self.assertAlmostEqual(
            picture.at(0.8, 0.5)[0], 100 + picture.background[0] * 155 / 255, delta=1)

    def test_translucent_triangles_of_all_meshes_are_sorted(self) -> None:
        red, green = (self.model.material(color, alphaMode="BLEND", extensions=UNLIT)
                      for color in ((1, 0, 0, 0.5), (0, 1, 0, 0.5)))
        layers = [(x, y, z) for z in (0.05, -0.05) for x, y, _ in SQUARE]
        self.model.place(
            mesh=self.model.mesh(red, [0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7], POSITION=layers))
        self.model.place(mesh=square(self.model, green))
        picture = self.render("a.glb", self.model)
        for place in (0.3, 0.3), (0.7, 0.7), (0.5, 0.5):
            for value, share, behind in zip(picture.at(*place), (5 / 8, 1 / 4, 0),
                                            picture.background):
                self.assertAlmostEqual(value, 255 * share + behind / 8, delta=2)

    def test_external_files_with_escapes_and_another_case(self) -> None:
        self.show(texture=self.model.texture(QUARTERS))
        self.write("My Data.BIN", self.model.binary)
        self.write("textures/Wall é.png", QUARTERS)
        document = self.model.document | {
            "buffers": [{"uri": "my%20data.bin", "byteLength": len(self.model.binary)}], "images":
            [{"uri": "textures/wall%20%C3%A9.png"}]
        }
        self.assertEqual(self.render("a.gltf", json.dumps(document)).quarters(), UPRIGHT)


if __name__ == "__main__":
    unittest.main()
