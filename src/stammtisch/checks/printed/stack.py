"""A slicer rounds each disc to whole layers, and a stack adds that up."""

from stammtisch.base.messages import named
from stammtisch.base.sizes import exact
from stammtisch.base.terms import Change
from stammtisch.checks.measuring.scene import Scene
from stammtisch.checks.report import Report, warns
from stammtisch.kit.assembly import Contents
from stammtisch.kit.findings import Finding
from stammtisch.printing.rules import SLICING_DOUBT

_STL_DECIMALS = 4


def check_stack(scene: Scene, contents: Contents, headroom: float) -> Finding:
    """`headroom` is what the meshes leave above the stack."""
    process = scene.manifest.process
    spans = [scene.bounds(item, contents.pose)[:, 2] for item in contents.items]
    bed = scene.bounds(contents.container[0], contents.pose)[0, 2]

    def printed(height: float, doubt: float = SLICING_DOUBT) -> float:
        return process.printed_height(height + doubt)

    deck, roof = min(low for low, _ in spans) - bed, max(high for _, high in spans) + headroom - bed
    room = printed(roof, -SLICING_DOUBT) - printed(deck) - sum(printed(high - low) for low, high in spans)
    thickness = round(float(spans[0][1] - spans[0][0]), _STL_DECIMALS)
    whole = printed(thickness)
    if contents.thickest and whole > contents.thickest:
        whole = exact(whole - process.layer_height)
    too_tall = warns(
        "too_tall",
        things=named("contents", contents.name),
        layer=process.layer_height,
        printed=printed(thickness),
        excess=-room,
        whole_layers=Change(contents.settings[0], whole),
    )
    return Report("contents", contents.name).at_least("printed stack", room, 0, "mm", too_tall)
