"""The data model of a kit: its plan, placements, joints, findings and kit.json."""
