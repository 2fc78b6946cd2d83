"""Refuse settings that are each in range but give no kit, and suggest changes that would."""
