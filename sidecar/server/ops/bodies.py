"""Bodies, things and acts."""
