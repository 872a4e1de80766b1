"""Imports a .glb in Blender, and prints what arrived as one line of JSON.

Run it as: blender --background --factory-startup --python import_in_blender.py -- MODEL.glb
"""

import json
import sys

import bpy
import numpy

# Blender 3.4's importer uses an alias that NumPy 1.24 has removed.
setattr(numpy, "bool", bool)  # noqa: B010

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps = 30
bpy.ops.import_scene.gltf(filepath=sys.argv[-1])


def unlit_at(frame: int) -> int:
    scene.frame_set(frame)
    return sum(thing.scale.x > 0.5 for thing in scene.objects if thing.name.endswith(".unlit"))


last = int(max(action.frame_range[1] for action in bpy.data.actions))
report = {
    "armatures": sum(thing.type == "ARMATURE" for thing in scene.objects),
    "frames": last,
    "unlit": [unlit_at(0), unlit_at(last)],
    "lantern": list(scene.objects["lantern.000"].matrix_world.translation),
}
print("REPORT", json.dumps(report))
