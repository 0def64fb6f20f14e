"""What a person does in a turn, or in answer to another's."""
