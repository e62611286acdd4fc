"""Reading, running and explaining Python."""
