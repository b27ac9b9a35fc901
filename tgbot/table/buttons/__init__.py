"""What the buttons of a table mean. Screens draw them, and handlers take them."""
