"""Do the things in a container have their room, stay in, and come out?"""
