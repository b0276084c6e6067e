"""What a user asks for, for any kind of puzzle."""
