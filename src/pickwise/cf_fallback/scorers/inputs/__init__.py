"""What scorers fit on and score from: events, products and answers as arrays."""
