"""What `makao doctor` finds out."""
