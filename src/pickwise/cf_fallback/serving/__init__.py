"""What a running advisor needs of the history: the trained model, and the latest conversations."""
