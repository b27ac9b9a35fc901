"""Pictures drawn with Pillow: pure functions from frozen values to image bytes."""
