"""What a kit is: its plan, placements, joints, findings and kit.json."""
