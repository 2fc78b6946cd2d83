"""From meshes and kit.json's records to files. Nothing here names a game."""
