"""The artwork, as shapes. Nothing here knows where on a picture it will be painted."""
