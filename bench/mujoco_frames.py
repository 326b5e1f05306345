"""Times MuJoCo's own renderer: fixed-function OpenGL with shadow maps, reflections and 4 samples.

usage: MUJOCO_GL=egl|osmesa python mujoco_frames.py PICTURE_FOLDER
"""
import random
import sys
import time
from pathlib import Path

import mujoco
from OpenGL import GL

SHAPES = {"sphere": ".12", "box": ".1 .08 .12", "capsule": ".06 .14", "cylinder": ".1 .08"}


def world(bodies: int) -> str:
    pick = random.Random(1)
    parts = "".join(
        f'<body pos="{pick.uniform(-1, 1)} {pick.uniform(-1, 1)} {pick.uniform(.2, 1)}" '
        f'euler="{pick.uniform(0, 180)} {pick.uniform(0, 180)} 0"><freejoint/>'
        f'<geom type="{shape}" size="{SHAPES[shape]}" '
        f'rgba="{pick.random()} {pick.random()} .6 1"/></body>'
        for shape in pick.choices(list(SHAPES), k=bodies))
    return f"""<mujoco>
      <asset>
        <texture type="skybox" builtin="gradient" rgb1=".3 .5 .7" rgb2="0 0 0"
                 width="256" height="1536"/>
        <texture name="grid" type="2d" builtin="checker" rgb1=".1 .2 .3" rgb2=".2 .3 .4"
                 width="512" height="512"/>
        <material name="grid" texture="grid" texrepeat="4 4" reflectance=".2"/>
      </asset>
      <worldbody>
        <light pos="0 -1 4" dir="0 .25 -1"/>
        <geom type="plane" size="4 4 .1" material="grid"/>
        <camera name="eye" pos="0 -3 1.6" xyaxes="1 0 0 0 .4 1"/>
        {parts}
      </worldbody></mujoco>"""


def time_frames(name: str, width: int, height: int, effects: bool) -> None:
    model = mujoco.MjModel.from_xml_string(world(24))
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    with mujoco.Renderer(model, height, width) as renderer:
        renderer.update_scene(data, "eye")
        for flag in mujoco.mjtRndFlag.mjRND_SHADOW, mujoco.mjtRndFlag.mjRND_REFLECTION:
            renderer.scene.flags[flag] = effects
        times = []
        for _ in range(12):
            start = time.perf_counter()
            pixels = renderer.render()
            times.append(time.perf_counter() - start)
        print(f"{name} {min(times) * 1e3:.3f} ms {GL.glGetString(GL.GL_RENDERER).decode()}")
    header = f"P6\n{width} {height}\n255\n".encode()
    Path(sys.argv[1], f"{name}.ppm").write_bytes(header + pixels.tobytes())


if __name__ == "__main__":
    time_frames("640x480", 640, 480, effects=True)
    time_frames("84x84", 84, 84, effects=True)
    time_frames("84x84-plain", 84, 84, effects=False)
