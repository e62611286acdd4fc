"""What is open and due when."""
