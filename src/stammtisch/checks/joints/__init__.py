"""Each kind of joint, worked in its own frame."""
