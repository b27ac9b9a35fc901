"""What everything runs on: settings, the store, time and background tasks."""
