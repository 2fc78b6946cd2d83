"""Load plates with Cura's own reader, and print where it puts each object, as JSON.

It runs in the Python of Debian's `cura`. What needs Cura's window is a mock, and no printer is chosen,
so places count from the bed's front left corner.
"""

import importlib.util
import json
import sys
from unittest import mock

import UM.Application
from cura.CuraApplication import CuraApplication
from UM.Mesh.MeshFileHandler import MeshFileHandler
from UM.Scene.SceneNode import SceneNode

READER = "/usr/lib/cura/plugins/3MFReader/ThreeMFReader.py"


class Node(SceneNode):
    def callDecoration(self, *_):  # noqa: N802
        return mock.MagicMock()


def new_reader():
    application = mock.MagicMock()
    application.getGlobalContainerStack.return_value = None
    UM.Application.Application.getInstance = CuraApplication.getInstance = lambda: application
    specification = importlib.util.spec_from_file_location("reader", READER)
    module = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(module)
    module.ExtruderManager, module.ConvexHullDecorator, module.CuraSceneNode = mock.MagicMock(), None, Node
    return module.ThreeMFReader(), module.ExtruderManager.getInstance().getExtruderStack


def objects_of(path):
    reader, asked_for_extruder = new_reader()
    objects = []
    for node in MeshFileHandler.readerRead(None, reader, path):
        node.setParent(SceneNode())
        bodies = [each for each in (node, *node.getChildren()) if each.getMeshData()]
        boxes = [body.getBoundingBox() for body in bodies]
        corners = [[[box.left, -box.front, box.bottom], [box.right, -box.back, box.top]] for box in boxes]
        objects.append({"bodies": corners})
    return {"objects": objects, "extruders": [call.args[0] for call in asked_for_extruder.call_args_list]}


print(json.dumps([objects_of(path) for path in sys.argv[1:]], default=float))
