"""What a course is: its format, how it is read and shown, and the bundled one."""
