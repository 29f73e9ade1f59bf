"""List and group the mandarin-duck pairs."""
